import type { ToolResult } from '@shared/messages'
import { Ban, Check, CircleStop, CircleX, Minus } from 'lucide-react'
import { memo, type ReactNode } from 'react'
import { CallChanges } from '../changes/call-changes'
import { TodoList } from '../todos/todo-list'
import { DiffCount } from '../ui/diff-count'
import { duration } from '../ui/format'
import { Markdown } from '../ui/markdown/markdown'
import { Revealed } from '../ui/revealed'
import { Card } from './card'
import { InlineDiff } from './inline-diff'
import { Output } from './output'
import { lookOf } from './tools'

const OUTCOMES = {
  ok: { icon: <Check className="good" />, label: 'Done' },
  error: { icon: <CircleX className="bad" />, label: 'Failed' },
  denied: { icon: <Ban className="warn" />, label: 'Denied' },
  not_run: { icon: <Minus />, label: 'Not run' },
  interrupted: { icon: <CircleStop className="warn" />, label: 'Stopped' },
}

interface ResultCardProps {
  result: ToolResult
  turn: number
  featured: boolean
}

export const ResultCard = memo(function ResultCard({ result, turn, featured }: ResultCardProps): ReactNode {
  const { details } = result
  const note = (
    <>
      {details?.type === 'diff' && <DiffCount {...details.diff} />}
      {result.amended && <span className="badge">Edited by you</span>}
    </>
  )
  return (
    <>
      <Card
        icon={lookOf(result.name).icon}
        title={result.summary}
        note={note}
        state={<Outcome result={result} />}
        unfolded={featured || details?.type === 'question'}
      >
        <Details result={result} />
      </Card>
      <CallChanges turn={turn} callId={result.call_id} recorded={result.recorded} />
    </>
  )
})

function Outcome({ result: { outcome, details } }: { result: ToolResult }): ReactNode {
  const { icon, label } = OUTCOMES[outcome]
  return (
    <>
      {details?.type === 'command' && <span className="card-duration">{duration(details.duration_ms)}</span>}
      <span className={outcome === 'ok' ? 'offscreen' : undefined}>{label}</span>
      {icon}
    </>
  )
}

function Details({ result: { details, text, summary } }: { result: ToolResult }): ReactNode {
  switch (details?.type) {
    case 'diff':
      return <InlineDiff diff={details.diff} />
    case 'command':
      return (
        <>
          {(details.command.length > 40 || !summary.includes(details.command)) && (
            <pre className="card-command verbatim">
              $ <Revealed text={details.command} />
            </pre>
          )}
          <Output text={details.output.trim() === '' ? '(no output)' : details.output} tail />
        </>
      )
    case 'todos':
      return (
        <div className="card-prose">
          {details.items.length > 0 ? <TodoList todos={details.items} /> : 'The list is empty.'}
        </div>
      )
    case 'question':
      return (
        <div className="card-prose soft-prose">
          <Markdown text={details.question} />
          <p className="verbatim">{details.answer}</p>
        </div>
      )
    default:
      return <Output text={text} />
  }
}
