import { NO_PREVIEW, previewOf, TAIL_CHARS } from '@shared/call-preview'
import type { ToolCall } from '@shared/messages'
import type { Prompt } from '@shared/prompts'
import { CircleDashed, Hand } from 'lucide-react'
import { type ReactNode, useMemo, useState } from 'react'
import { CommandInput } from '../terminal/command-input'
import { CopyButton } from '../ui/copy-button'
import { Spinner } from '../ui/feedback'
import { AgentWork } from './helpers/agent-work'
import { TaskProgress } from './helpers/task-progress'
import { useChild } from './helpers/use-child'
import { Output } from './output'
import { PendingCard } from './pending-card'
import { useShown } from './shown'
import { COMMAND_TOOLS, DELEGATE_TASK, SPAWN_AGENT } from './tools'

const STATES = {
  approval: { icon: <Hand className="warn" />, label: 'Waiting for approval' },
  question: { icon: <Hand className="warn" />, label: 'Waiting for your answer' },
  running: { icon: <Spinner />, label: 'Running' },
  queued: { icon: <CircleDashed />, label: 'Queued' },
  unknown: { icon: <CircleDashed />, label: 'No result yet' },
}

/** A call that has no result yet. */
export function OpenCall({ call }: { call: ToolCall }): ReactNode {
  return call.name === SPAWN_AGENT || call.name === DELEGATE_TASK ? (
    <HelperCall call={call} />
  ) : (
    <PlainCall call={call} />
  )
}

function PlainCall({ call }: { call: ToolCall }): ReactNode {
  const output = useShown(({ view }) => {
    const live = view?.live.calls.find(({ id }) => id === call.id)
    return live ? live.output + live.partial : ''
  })
  const sessionId = useShown((state) => state.sessionId)
  const isRunning = useShown(
    ({ view }) => view?.live.calls.find(({ id }) => id === call.id)?.state === 'running',
  )
  const input = isRunning && sessionId !== null && COMMAND_TOOLS.has(call.name) && (
    <CommandInput sessionId={sessionId} callId={call.id} />
  )
  return (
    <OpenCard call={call}>
      {(output !== '' || input) && (
        <>
          {output !== '' && <Output text={output} tail />}
          {input}
        </>
      )}
    </OpenCard>
  )
}

function HelperCall({ call }: { call: ToolCall }): ReactNode {
  const childId = useChild(call.id)
  return (
    <OpenCard call={call} childId={childId}>
      {childId &&
        (call.name === SPAWN_AGENT ? <AgentWork sessionId={childId} /> : <TaskProgress taskId={childId} />)}
    </OpenCard>
  )
}

interface OpenCardProps {
  call: ToolCall
  /** The session that it has started. */
  childId?: string | null
  children: ReactNode
}

function OpenCard({ call, childId, children }: OpenCardProps): ReactNode {
  const sessionId = useShown((state) => state.sessionId)
  const live = useShown(({ view }) => view?.live.calls.find(({ id }) => id === call.id))

  function holdsItUp({ call_id, source }: Prompt): boolean {
    // A task runs alone in its step, so whoever asks meanwhile works for it.
    if (call.name === DELEGATE_TASK && live?.state === 'running') return true
    // A prompt from below has the id of a call in its own session, which may be the same as this one.
    const asker = source?.session_id ?? sessionId
    return asker === childId || (asker === sessionId && call_id === call.id)
  }

  const prompt = useShown(({ view }) => view?.live.prompts.find(holdsItUp))
  const { icon, label } = STATES[prompt?.type ?? live?.state ?? 'unknown']
  // An approval shows the same text, and needs the room. The card stays folded from one approval to the next.
  const isReviewed = useShown(({ view }) => view?.live.prompts.some(({ type }) => type === 'approval'))
  const [wasReviewed, setWasReviewed] = useState(false)
  if (isReviewed && !wasReviewed) setWasReviewed(true)
  const isAmended = live?.amended === true
  const preview = useMemo(
    () => (isAmended ? NO_PREVIEW : previewOf(call.name, call.arguments)),
    [call.name, call.arguments, isAmended],
  )
  // Of a very long one, only the end is at hand.
  const command = preview.texts.find(({ field, tail }) => field === 'command' && tail.length < TAIL_CHARS)
  const actions = command && <CopyButton label="Copy the command" text={command.tail} />
  const state = (
    <>
      {label} {icon}
    </>
  )
  return (
    <PendingCard
      tool={call.name}
      preview={preview}
      title={live?.title}
      actions={actions}
      state={state}
      folded={wasReviewed && live?.state === 'queued'}
    >
      {children}
    </PendingCard>
  )
}
