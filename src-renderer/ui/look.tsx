import { LoaderCircle, type LucideIcon } from 'lucide-react'
import type { ReactNode } from 'react'

/** How a state is drawn. */
export interface Look {
  icon: LucideIcon
  label: string
  tone?: 'good' | 'bad' | 'warn' | 'accent'
}

export function LookIcon({ look: { icon: Icon, tone } }: { look: Look }): ReactNode {
  return <Icon className={Icon === LoaderCircle ? 'spin accent' : tone} />
}

export function StatusBadge({ look }: { look: Look }): ReactNode {
  return (
    <span className={`badge row ${look.tone ?? ''}`}>
      <LookIcon look={look} />
      {look.label}
    </span>
  )
}
