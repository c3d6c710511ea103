import type { TextDiff } from '@shared/changes'
import type { ReactNode } from 'react'
import { linesOf } from './diff-lines'

const SIGNS = { added: '+', removed: '−', same: ' ' }

export function InlineDiff({ diff }: { diff: TextDiff }): ReactNode {
  return (
    <div className="inline-diff">
      {diff.hunks.map((hunk, hunkIndex) => (
        <div key={hunkIndex} className="hunk mono">
          {linesOf(hunk).map(({ kind, number, text }, index) => (
            <div key={index} className="diff-line" data-kind={kind}>
              <span>{number}</span>
              <span>{SIGNS[kind]}</span>
              <span className="verbatim">{text}</span>
            </div>
          ))}
        </div>
      ))}
      {diff.truncated && (
        <p className="card-prose hint">This diff is cut short. See all of it under Changes.</p>
      )}
      {!diff.truncated && diff.hunks.length === 0 && <p className="card-prose hint">No lines differ.</p>}
    </div>
  )
}
