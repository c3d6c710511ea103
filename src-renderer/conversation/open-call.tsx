import type { ToolCall } from '@shared/messages'
import { CircleDashed, Hand } from 'lucide-react'
import type { ReactNode } from 'react'
import { Spinner } from '../ui/feedback'
import { Card } from './card'
import { Output } from './output'
import { useConversation } from './store'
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
  const live = useConversation(({ view }) => view?.live.calls.find(({ id }) => id === call.id))
  const prompt = useConversation(({ view }) => view?.live.prompts.find(({ call_id }) => call_id === call.id))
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
