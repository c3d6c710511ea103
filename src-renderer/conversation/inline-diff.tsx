import type { TextDiff } from '@shared/changes'
import type { ReactNode } from 'react'
import { type DiffLine, linesOf } from './diff-lines'
import './card.css'

const SIGNS = { added: '+', removed: '−', same: ' ' }

export function InlineDiff({ diff }: { diff: TextDiff }): ReactNode {
  return (
    <DiffFrame>
      {diff.hunks.map((hunk, index) => (
        <Hunk key={index} lines={linesOf(hunk)} />
      ))}
      {diff.truncated && (
        <p className="card-prose hint">This diff is cut short. See all of it under Changes.</p>
      )}
      {!diff.truncated && diff.hunks.length === 0 && <p className="card-prose hint">No lines differ.</p>}
    </DiffFrame>
  )
}

/** `tail` starts at the end and follows it. */
export function DiffFrame({ tail = false, children }: { tail?: boolean; children: ReactNode }): ReactNode {
  return (
    <div className="inline-diff" data-tail={tail} role="group" aria-label="The diff" tabIndex={0}>
      <div>{children}</div>
    </div>
  )
}

export function Hunk({ lines }: { lines: DiffLine[] }): ReactNode {
  return (
    <div className="hunk mono">
      {lines.map(({ kind, number, text }, index) => (
        <div key={number === undefined ? index : `${kind} ${number}`} className="diff-line" data-kind={kind}>
          <span>{number}</span>
          <span>{SIGNS[kind]}</span>
          <span className="verbatim">{text}</span>
        </div>
      ))}
    </div>
  )
}
