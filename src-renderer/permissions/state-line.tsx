import type { ReactNode } from 'react'
import './permissions.css'

interface StateLineProps {
  icon: ReactNode
  label: string
  detail: string
}

export function StateLine({ icon, label, detail }: StateLineProps): ReactNode {
  return (
    <div className="state-line grow">
      {icon}
      <div className="grow">
        <p>{label}</p>
        <p className="hint verbatim">{detail}</p>
      </div>
    </div>
  )
}
