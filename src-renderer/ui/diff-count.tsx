import type { TextDiff } from '@shared/changes'
import type { ReactNode } from 'react'

export type LineCount = Pick<TextDiff, 'added' | 'removed' | 'approximate'>

export function DiffCount({ added, removed, approximate }: LineCount): ReactNode {
  return (
    <span
      className="diff-count"
      title={approximate ? 'The texts are too different to count exactly.' : undefined}
    >
      {approximate && <span className="hint">up to </span>}
      <span className="good">+{added}</span> <span className="bad">−{removed}</span>
    </span>
  )
}
