import { NO_PREVIEW } from '@shared/call-preview'
import type { Retry } from '@shared/events'
import type { DraftPart, Failure, Live } from '@shared/live'
import type { ReactNode } from 'react'
import { call } from '../client/call'
import { focusComposer } from '../composer/focus'
import { Callout, Spinner } from '../ui/feedback'
import { duration } from '../ui/format'
import { Markdown, StreamingMarkdown } from '../ui/markdown/markdown'
import { FailureView } from './notice'
import { PendingCard } from './pending-card'
import { useIsReadOnly, useShown } from './shown'
import { SwitchModel } from './switch-model'
import { Thinking } from './thinking'

/** What is happening now and is not stored yet. */
export function LiveTurn(): ReactNode {
  const live = useShown(({ view }) => view?.live)
  const lastSeq = useShown(({ view }) => view?.messages.items.at(-1)?.seq)
  const elsewhere = useShown(({ view }) => view?.session.status === 'elsewhere')
  if (elsewhere) {
    return (
      <Callout tone="info">
        Another Loom process is running this session. Its steps appear here as they finish.
      </Callout>
    )
  }
  if (!live?.running) return live?.failure && <Unsaved draft={live.draft} failure={live.failure} />
  return (
    <>
      {live.draft.map((part, index) => (
        <Draft key={`${lastSeq}.${index}`} part={part} isLast={index === live.draft.length - 1} />
      ))}
      <Waiting live={live} />
    </>
  )
}

function Unsaved({ draft, failure }: { draft: DraftPart[]; failure: Failure }): ReactNode {
  return (
    <>
      {draft.length > 0 && (
        <section className="unsaved stack" aria-label="Unsaved reply">
          <p className="hint">
            <span className="badge warn">Not saved</span> Copy what you need: this goes when the next turn
            starts.
          </p>
          {draft.map(({ type, text }, index) =>
            type === 'thinking' ? <Thinking key={index} text={text} /> : <Markdown key={index} text={text} />,
          )}
        </section>
      )}
      {!failure.stored && <FailureView text={failure.error.message} error={failure.error} canRetry />}
    </>
  )
}

function Draft({ part, isLast }: { part: DraftPart; isLast: boolean }): ReactNode {
  if (part.type === 'text') return <StreamingMarkdown text={part.text} />
  if (part.type === 'thinking') return <Thinking text={part.text} streaming={isLast} />
  const state = (
    <>
      {part.preview ? 'Writing' : 'Preparing'} <Spinner />
    </>
  )
  return <PendingCard tool={part.text} preview={part.preview ?? NO_PREVIEW} state={state} />
}

function Waiting({ live: { retry, activity, draft, calls } }: { live: Live }): ReactNode {
  if (retry) return <Retrying retry={retry} />
  if (activity === null && (draft.length > 0 || calls.length > 0)) return null
  return (
    <p className="remark" role="status">
      <Spinner />
      {activity ?? 'Waiting for the model…'}
    </p>
  )
}

function Retrying({ retry: { reason, delay_ms, attempt } }: { retry: Retry }): ReactNode {
  const session = useShown(({ view }) => view?.session)
  // After a whole reply the request is for a summary, which a retry of the turn would not repeat.
  const isReplyDue = useShown(
    ({ view }) =>
      view?.messages.items.findLast(({ body }) => body.role !== 'notice')?.body.role !== 'assistant',
  )
  const maySwitch = !useIsReadOnly() && isReplyDue && delay_ms > 0

  /** The request that is being retried keeps its model, so it has to end. */
  async function restart(session_id: string): Promise<void> {
    await call('sessions.stop', { session_id })
    await call('sessions.retry', { session_id })
    focusComposer()
  }

  const actions = maySwitch && session && (
    <SwitchModel failed={session.model} onRetry={() => restart(session.id)} />
  )
  return (
    <Callout tone="warn" actions={actions}>
      {reason}
      <p className="hint">
        Trying again{delay_ms > 0 && ` after ${duration(delay_ms)}`} (retry {attempt}).
      </p>
    </Callout>
  )
}
