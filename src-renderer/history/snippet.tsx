import type { ReactNode } from 'react'
import type { Match } from './jump'

export function Snippet({ pieces }: { pieces: Match['snippet'] }): ReactNode {
  return pieces.map(({ text, match }, index) => (match ? <mark key={index}>{text}</mark> : text))
}

export function BranchBadge({ branch }: { branch: number | null }): ReactNode {
  return branch !== null && <span className="badge warn">Rewound branch</span>
}
