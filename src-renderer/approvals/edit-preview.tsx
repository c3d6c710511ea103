import type { Hunk } from '@shared/hunks'
import { type ReactNode, useMemo, useRef, useState } from 'react'
import { announce } from '../ui/announce'
import { DiffCount } from '../ui/diff-count'
import type { DiffHandle } from '../ui/monaco/diff-editor'
import { DiffView } from '../ui/monaco/diff-view'
import { afterChanges, choicesAmong, countOf, type LineChange } from '../ui/monaco/hunks'
import { RevealedPath } from '../ui/revealed'
import { HunkControls } from './hunk-controls'
import { PreviewBar } from './preview-bar'
import type { EditApproval } from './review-rows'
import { choiceOf, choose, isAllRejected, keepEdit, useChoices } from './store'

const LOADING_HEIGHT = 120
/** However low the window, this much of a diff stays in view. */
const LEAST_HEIGHT = 76
const LARGE_LINES = 600
const NONE: Hunk[] = []

interface EditPreviewProps {
  approval: EditApproval
  onShown(): void
}

export function EditPreview({ approval, onShown }: EditPreviewProps): ReactNode {
  const { id, editable, divisible, preview } = approval
  const { path, before, after } = preview
  const editor = useRef<DiffHandle>(null)
  const [start] = useState(() => choiceOf(id)?.edited ?? after)
  const [height, setHeight] = useState(LOADING_HEIGHT)
  const [compared, setCompared] = useState(NONE)
  const [place, setPlace] = useState(0)
  const rejected = useChoices((choices) => choices[id]?.rejected) ?? NONE
  const count = useChoices((choices) => choices[id]?.count) ?? approval.count
  const hunks = useMemo(() => choicesAmong(compared, rejected), [compared, rejected])
  const hasChoice = divisible === true && compared.length > 0 && (hunks.length > 1 || rejected.length > 0)
  const choice = { hunks, rejected, current: Math.min(place, hunks.length - 1), onToggle: toggle }

  function onCompared(found: Hunk[]): void {
    setCompared(found)
    choose(id, { count: countOf(found, choiceOf(id)?.rejected) })
    onShown()
  }

  /** The comparison follows only later, and an answer may come before it. */
  function onEdit(text: string, changes: LineChange[]): void {
    const moved = afterChanges(rejected, changes)
    if (moved.length < rejected.length) announce('You typed into a rejected hunk, so it is accepted again.')
    keepEdit(id, after, text, { rejected: moved, ...(isAllRejected(choiceOf(id)) && { count: undefined }) })
    setCompared(afterChanges(compared, changes))
  }

  function toggle(index: number): void {
    const hunk = hunks[index]
    if (!hunk) return
    const wasRejected = rejected.includes(hunk)
    const next = wasRejected ? rejected.filter((each) => each !== hunk) : [...rejected, hunk]
    choose(id, { rejected: next, count: countOf(compared, next) })
    setPlace(index)
    announce(`Hunk ${index + 1} ${wasRejected ? 'accepted' : 'rejected'}.`)
  }

  function goTo(index: number): void {
    const hunk = hunks[index]
    if (!hunk) return
    setPlace(index)
    editor.current?.reveal?.(hunk)
    const size = `${hunk.new_lines} added, ${hunk.old_lines} removed${rejected.includes(hunk) ? ', rejected' : ''}`
    if (index !== choice.current)
      announce(`Hunk ${index + 1} of ${hunks.length}, line ${hunk.new_start}: ${size}.`)
  }

  return (
    <>
      <PreviewBar
        subject={<RevealedPath path={path} />}
        onEdit={editable ? () => editor.current?.focus() : undefined}
      >
        {before === null ? <span className="badge">New file</span> : count && <DiffCount {...count} />}
        {hasChoice && <HunkControls choice={choice} onGoTo={goTo} />}
      </PreviewBar>
      <div
        className="preview-diff"
        data-hunks={divisible === true && Boolean(before)}
        style={{ height, minHeight: Math.min(height, LEAST_HEIGHT) }}
      >
        <DiffView
          ref={editor}
          path={path}
          before={before ?? ''}
          after={start}
          isLarge={approval.count && approval.count.added + approval.count.removed > LARGE_LINES}
          choice={hasChoice ? choice : undefined}
          onEdit={editable ? onEdit : undefined}
          onCompared={onCompared}
          onContentHeight={setHeight}
        />
      </div>
    </>
  )
}
