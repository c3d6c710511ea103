import type { Approval, Preview } from '@shared/prompts'
import { type ReactNode, useRef, useState } from 'react'
import { DiffCount, type LineCount } from '../ui/diff-count'
import { DiffView } from '../ui/monaco/diff-view'
import { RevealedPath } from '../ui/revealed'
import { PreviewBar } from './preview-bar'
import { keepEdit, useEdits } from './store'

const LOADING_HEIGHT = 120
/** However low the window, this much of a diff stays in view. */
const LEAST_HEIGHT = 76

interface EditPreviewProps {
  approval: Approval
  preview: Extract<Preview, { type: 'edit' }>
  onShown(): void
}

export function EditPreview({ approval: { id, editable }, preview, onShown }: EditPreviewProps): ReactNode {
  const { path, before, after } = preview
  const editor = useRef<{ focus(): void }>(null)
  const [start] = useState(() => useEdits.getState()[id] ?? after)
  const [height, setHeight] = useState(LOADING_HEIGHT)
  const [count, setCount] = useState<LineCount | null>(null)

  function onCompared(count: LineCount): void {
    setCount(count)
    onShown()
  }

  return (
    <>
      <PreviewBar
        subject={<RevealedPath path={path} />}
        onEdit={editable ? () => editor.current?.focus() : undefined}
      >
        {before === null ? <span className="badge">New file</span> : count && <DiffCount {...count} />}
      </PreviewBar>
      <div className="preview-diff" style={{ height, minHeight: Math.min(height, LEAST_HEIGHT) }}>
        <DiffView
          ref={editor}
          path={path}
          before={before ?? ''}
          after={start}
          onEdit={editable ? (text) => keepEdit(id, after, text) : undefined}
          onCompared={onCompared}
          onContentHeight={setHeight}
        />
      </div>
    </>
  )
}
