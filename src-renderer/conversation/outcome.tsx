import type { Outcome } from '@shared/messages'
import { Ban, Check, CircleStop, CircleX, Minus } from 'lucide-react'
import type { ReactNode } from 'react'

const OUTCOMES = {
  ok: { icon: <Check className="good" />, label: 'Done' },
  error: { icon: <CircleX className="bad" />, label: 'Failed' },
  denied: { icon: <Ban className="warn" />, label: 'Denied' },
  not_run: { icon: <Minus />, label: 'Not run' },
  interrupted: { icon: <CircleStop className="warn" />, label: 'Stopped' },
}

export function OutcomeMark({ outcome }: { outcome: Outcome }): ReactNode {
  const { icon, label } = OUTCOMES[outcome]
  return (
    <>
      <span className={outcome === 'ok' ? 'offscreen' : undefined}>{label}</span>
      {icon}
    </>
  )
}
