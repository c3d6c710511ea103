import type { Snippet } from '@shared/history'
import type { ReactNode } from 'react'

export function Marked({ pieces }: { pieces: Snippet }): ReactNode {
  return pieces.map(({ text, match }, index) => (match ? <mark key={index}>{text}</mark> : text))
}

export function BranchBadge({ branch }: { branch: number | null }): ReactNode {
  return branch !== null && <span className="badge warn">Rewound branch</span>
}
