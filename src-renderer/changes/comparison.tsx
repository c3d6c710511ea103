import type { Content } from '@shared/changes'
import { ArrowRight } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { DiffView } from '../ui/monaco/diff-view'

interface Side {
  label: string
  content: Content
}

interface ComparisonProps {
  path: string
  from: Side
  to: Side
  /** Such as "644 → 755". */
  mode?: string | null
  /** Makes the new side editable. It keeps the user's edits by itself, so `to` only starts it. */
  onEdit?(text: string): void
}

export function Comparison({ path, from, to, mode, onEdit }: ComparisonProps): ReactNode {
  const [start] = useState(textOf(to.content))
  const remark = onEdit ? null : remarkOn(from.content, to.content, mode)
  return (
    <div className="comparison">
      <p className="row hint">
        <span className="bad">− {describe(from)}</span>
        <ArrowRight />
        <span className="good">+ {describe(to)}</span>
        {mode && <span className="badge">Permissions {mode}</span>}
      </p>
      <div className="comparison-diff">
        {remark ? (
          <p className="placeholder hint">{remark}</p>
        ) : (
          <DiffView
            path={path}
            before={textOf(from.content)}
            after={onEdit ? start : textOf(to.content)}
            onEdit={onEdit}
            sideBySide={onEdit !== undefined}
          />
        )}
      </div>
    </div>
  )
}

/** Stands in for a diff that would show nothing. */
function remarkOn(from: Content, to: Content, mode: ComparisonProps['mode']): string | null {
  if ([from, to].every((side) => side.type === 'other' && side.description === 'Folder'))
    return 'Only the folder’s permissions differ.'
  if (from.type === 'other' || to.type === 'other')
    return 'This is not text, so there are no lines to compare.'
  if (textOf(from) !== textOf(to)) return null
  if (from.type !== to.type) return 'The file is empty.'
  if (mode === null) return 'No lines differ.'
  return `Only the ${mode ? 'permissions' : 'permissions or the encoding'} differ, not the text.`
}

function describe({ label, content }: Side): string {
  if (content.type === 'text') return label
  return `${label}: ${content.type === 'absent' ? 'does not exist' : content.description}`
}

function textOf(content: Content): string {
  return content.type === 'text' ? content.text : ''
}
