import type { DraftPart, Failure, Live } from '@shared/live'
import type { ReactNode } from 'react'
import { Callout, Spinner } from '../ui/feedback'
import { duration } from '../ui/format'
import { Markdown, StreamingMarkdown } from '../ui/markdown/markdown'
import { Card } from './card'
import { FailureView } from './notice'
import { useShown } from './shown'
import { Thinking } from './thinking'
import { lookOf } from './tools'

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
      Preparing <Spinner />
    </>
  )
  return <Card {...lookOf(part.text)} state={state} />
}

function Waiting({ live: { retry, activity, draft, calls } }: { live: Live }): ReactNode {
  if (retry) {
    return (
      <Callout tone="warn">
        {retry.reason}
        <p className="hint">
          Trying again after {duration(retry.delay_ms)} (retry {retry.attempt}).
        </p>
      </Callout>
    )
  }
  if (activity === null && (draft.length > 0 || calls.length > 0)) return null
  return (
    <p className="remark" role="status">
      <Spinner />
      {activity ?? 'Waiting for the model…'}
    </p>
  )
}
