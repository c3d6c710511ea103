import type { Content } from '@shared/changes'
import { ArrowRight } from 'lucide-react'
import type { ReactNode } from 'react'
import { DiffView } from '../ui/monaco/diff-view'

interface Side {
  label: string
  content: Content
}

export function Comparison({ path, from, to }: { path: string; from: Side; to: Side }): ReactNode {
  const isText = from.content.type !== 'other' && to.content.type !== 'other'
  return (
    <div className="comparison">
      <p className="row hint">
        <span className="bad">− {describe(from)}</span>
        <ArrowRight />
        <span className="good">+ {describe(to)}</span>
      </p>
      <div className="comparison-diff">
        {isText ? (
          <DiffView path={path} before={textOf(from.content)} after={textOf(to.content)} />
        ) : (
          <p className="placeholder hint">This is not text, so there are no lines to compare.</p>
        )}
      </div>
    </div>
  )
}

function describe({ label, content }: Side): string {
  if (content.type === 'text') return label
  return `${label}: ${content.type === 'absent' ? 'does not exist' : content.description}`
}

function textOf(content: Content): string {
  return content.type === 'text' ? content.text : ''
}
