import type { Approval, Preview } from '@shared/prompts'
import { TriangleAlert } from 'lucide-react'
import { type ReactNode, useRef, useState } from 'react'
import { flushSync } from 'react-dom'
import { counted } from '@shared/words'
import { hasHiddenCharacters } from '../ui/hidden-characters'
import { Revealed } from '../ui/revealed'
import { tabStopIfScrolling } from '../ui/tab-stop'
import { useShortPath } from '../workspaces/store'
import { PreviewBar } from './preview-bar'
import { keepEdit, useChoices } from './store'

const SANDBOX_BADGES = {
  inside: <span className="badge">In the sandbox</span>,
  outside: (
    <span className="badge warn row">
      <TriangleAlert /> Leaves the sandbox
    </span>
  ),
  none: <span className="badge">No sandbox</span>,
}

interface CommandPreviewProps {
  approval: Approval
  preview: Extract<Preview, { type: 'command' }>
}

export function CommandPreview({ approval: { id, editable }, preview }: CommandPreviewProps): ReactNode {
  const command = useChoices((choices) => choices[id]?.edited) ?? preview.command
  const [editing, setEditing] = useState(false)
  const box = useRef<HTMLTextAreaElement>(null)
  const shortPath = useShortPath()
  const lines = command.split('\n').length
  const hasHidden = hasHiddenCharacters(command)

  function edit(): void {
    flushSync(() => setEditing(true))
    box.current?.focus()
    box.current?.setSelectionRange(command.length, command.length)
  }

  return (
    <>
      <PreviewBar subject={`Runs in ${shortPath(preview.cwd)}`} onEdit={editable ? edit : undefined}>
        {preview.sandbox && SANDBOX_BADGES[preview.sandbox]}
        {preview.background && <span className="badge warn">Keeps running after this turn</span>}
        {lines > 1 && <span className="badge">{counted(lines, 'line')}</span>}
        {hasHidden && <span className="badge warn">Has invisible characters</span>}
      </PreviewBar>
      {editing && (
        <textarea
          ref={box}
          className="preview-text mono"
          aria-label="Command"
          spellCheck={false}
          value={command}
          onChange={(event) => keepEdit(id, preview.command, event.target.value)}
        />
      )}
      {(!editing || hasHidden) && (
        <pre ref={tabStopIfScrolling} className="preview-text verbatim">
          <Revealed text={command} />
        </pre>
      )}
    </>
  )
}
