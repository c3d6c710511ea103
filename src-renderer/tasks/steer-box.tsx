import { isUnderWay, type TaskView } from '@shared/tasks'
import { ArrowUp, CornerDownRight } from 'lucide-react'
import type { ReactNode } from 'react'
import { messageOf } from '@shared/words'
import { call } from '../client/call'
import { COMPOSER_ID, forgetComposing, noteComposing, sendOnEnter } from '../composer/focus'
import { editDraft, EMPTY_DRAFT, returnToDraft, useDrafts } from '../composer/store'
import { IconButton } from '../ui/button'
import { Callout } from '../ui/feedback'
import { loadTask } from './store'

export function SteerBox({ task: { id, status, steering } }: { task: TaskView }): ReactNode {
  const { text, error } = useDrafts(({ drafts }) => drafts[id] ?? EMPTY_DRAFT)
  const canSend = text.trim() !== ''

  function send(): void {
    if (!canSend) return
    editDraft(id, { text: '', error: null })
    call('tasks.steer', { task_id: id, message: text }).then(loadTask, (error) =>
      returnToDraft(id, { text, images: [] }, messageOf(error)),
    )
  }

  return (
    <div className="composer">
      {steering.length > 0 && (
        <ol className="steering" aria-label="What you said">
          {steering.toReversed().map((said, index) => (
            <li key={steering.length - index} className="row">
              <CornerDownRight />
              <span className="grow verbatim">
                <span className="hint">You said </span>
                {said}
              </span>
            </li>
          ))}
        </ol>
      )}
      {error && <Callout tone="bad">{error}</Callout>}
      {/* Text that was being typed as the task ended stays in reach. */}
      {(status !== 'completed' || text !== '') && (
        <div className="steer-box composer-box">
          <textarea
            id={COMPOSER_ID}
            aria-label="Steer the task"
            placeholder={
              isUnderWay(status)
                ? 'Steer: subtasks hear it at their next step…'
                : 'Tell it something for when you resume it…'
            }
            data-default-focus
            dir="auto"
            value={text}
            onChange={(event) => editDraft(id, { text: event.target.value, error: null })}
            onKeyDown={(event) => sendOnEnter(event, send)}
            onPointerDown={noteComposing}
            onBlur={forgetComposing}
          />
          <IconButton look="primary" icon={ArrowUp} label="Send" disabled={!canSend} onClick={send} />
        </div>
      )}
    </div>
  )
}
