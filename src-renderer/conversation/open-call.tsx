import type { ToolCall } from '@shared/messages'
import { CircleDashed, Hand } from 'lucide-react'
import type { ReactNode } from 'react'
import { Spinner } from '../ui/feedback'
import { Card } from './card'
import { Output } from './output'
import { useShown } from './shown'
import { lookOf } from './tools'

const STATES = {
  approval: { icon: <Hand className="warn" />, label: 'Waiting for approval' },
  question: { icon: <Hand className="warn" />, label: 'Waiting for your answer' },
  running: { icon: <Spinner />, label: 'Running' },
  queued: { icon: <CircleDashed />, label: 'Queued' },
  unknown: { icon: <CircleDashed />, label: 'No result yet' },
}

/** A call that has no result yet. */
export function OpenCall({ call }: { call: ToolCall }): ReactNode {
  const live = useShown(({ view }) => view?.live.calls.find(({ id }) => id === call.id))
  // A prompt from below has the id of a call in its own session, which may be the same.
  const prompt = useShown(({ view, sessionId }) =>
    view?.live.prompts.find(
      ({ call_id, source }) => call_id === call.id && (source?.session_id ?? sessionId) === sessionId,
    ),
  )
  const { icon, label } = STATES[prompt?.type ?? live?.state ?? 'unknown']
  const look = lookOf(call.name)
  const output = live ? live.output + live.partial : ''
  const state = (
    <>
      {label} {icon}
    </>
  )
  return (
    <Card icon={look.icon} title={live?.title ?? look.title} state={state} unfolded>
      {output !== '' && <Output text={output} tail />}
    </Card>
  )
}
