import type { TextDiff } from '@shared/changes'
import type { ReactNode } from 'react'

export type LineCount = Pick<TextDiff, 'added' | 'removed'>

export function DiffCount({ added, removed }: LineCount): ReactNode {
  return (
    <span className="diff-count">
      <span className="good">+{added}</span> <span className="bad">−{removed}</span>
    </span>
  )
}
