import type { CallPreview } from '@shared/call-preview'
import { counted } from '@shared/words'
import { memo, type ReactNode } from 'react'
import { Card } from './card'
import { DiffFrame, Hunk } from './inline-diff'
import { CommandText, isShort } from './output'
import { lineCount, previewHunks } from './preview-lines'
import { lookOf } from './tools'

interface PendingCardProps {
  tool: string
  preview: CallPreview
  /** The engine's, once it has the whole call. */
  title?: string
  actions?: ReactNode
  state: ReactNode
  folded?: boolean
  children?: ReactNode
}

/** A call from its first word until its result. It looks the same throughout, so nothing jumps when it is stored. */
export function PendingCard({
  tool,
  preview,
  title,
  actions,
  state,
  folded = false,
  children,
}: PendingCardProps): ReactNode {
  const { icon, title: standIn } = lookOf(tool)
  const [first] = preview.texts
  const command = first?.field === 'command' ? first.tail : undefined
  const shown =
    command === undefined
      ? first && <GrowingDiff preview={preview} />
      : !isShort(command) && <CommandText command={command} tail />
  const note = first?.field === 'content' && (
    <span className="card-note">{counted(lineCount(first), 'line')}</span>
  )
  return (
    <Card
      icon={icon}
      title={title ?? titleOf(tool, preview) ?? standIn}
      note={note}
      actions={actions}
      state={state}
      unfolded={!folded}
    >
      {(shown || children) && (
        <>
          {shown}
          {children}
        </>
      )}
    </Card>
  )
}

function titleOf(tool: string, { path, texts: [first] }: CallPreview): string | undefined {
  if (first?.field === 'command')
    return `Run ${first.tail
      .trim()
      .replace(/\r?\n.*/s, ' …')
      .slice(0, 120)}`
  if (path === undefined) return undefined
  return tool === 'write_file' ? `Write ${path}` : tool === 'edit_file' ? `Edit ${path}` : undefined
}

const GrowingDiff = memo(function GrowingDiff({ preview }: { preview: CallPreview }): ReactNode {
  const { hunks, isCut } = previewHunks(preview.texts)
  return (
    <DiffFrame tail>
      {isCut && <p className="card-prose hint">Only the latest lines show here.</p>}
      {hunks.map(({ edit, lines }) => (
        <Hunk key={edit} lines={lines} />
      ))}
    </DiffFrame>
  )
})
