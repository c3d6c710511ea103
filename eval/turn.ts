import type { TurnResult } from '@shared/events'
import type { MessageBody } from '@shared/messages'
import type { Prompt } from '@shared/prompts'
import { counted } from '@shared/words'
import type { ServedLoom } from './served-loom'

export interface Bounds {
  steps: number
  seconds: number
}

export interface Turn extends TurnResult {
  messages: MessageBody[]
  steps: number
  /** The bound that it was stopped at. */
  stopped?: string
}

/** Follows the turn that `begin` starts to its end, and refuses all that needs approval. */
export async function followTurn(
  loom: ServedLoom,
  session_id: string,
  bounds: Bounds,
  begin: () => Promise<unknown>,
): Promise<Turn> {
  const messages: MessageBody[] = []
  let steps = 0
  let stopped: string | undefined
  let timer: NodeJS.Timeout | undefined
  const late = new Promise<'late'>((resolve) => (timer = setTimeout(resolve, bounds.seconds * 1000, 'late')))
  async function stop(bound: string): Promise<void> {
    stopped = `Stopped after ${bound}.`
    await loom.call('sessions.stop', { session_id })
  }

  try {
    await begin()
    for (;;) {
      const next = loom.nextEvent()
      if (!stopped && (await Promise.race([next, late])) === 'late')
        await stop(counted(bounds.seconds, 'second'))
      const event = await next
      if (event.session_id !== session_id) continue
      if (event.type === 'turn_ended') return { ...event, messages, steps, stopped }
      if (event.type === 'prompt' && !stopped) await turnDown(loom, session_id, event.prompt)
      if (event.type !== 'message') continue
      const { body } = event.message
      messages.push(body)
      if (body.role !== 'assistant' || stopped) continue
      const goesOn = body.parts.some(({ type }) => type === 'tool_call')
      if (++steps >= bounds.steps && goesOn) await stop(counted(steps, 'step'))
    }
  } finally {
    clearTimeout(timer)
  }
}

function turnDown(loom: ServedLoom, session_id: string, { type, id }: Prompt): Promise<unknown> {
  if (type === 'question') {
    return loom.call('sessions.answer', { session_id, id, answer: 'I cannot say more. Decide yourself.' })
  }
  const reason = 'Stay in the workspace. Use the file tools, or run node or npm test.'
  return loom.call('sessions.approve', { session_id, id, approved: false, reason })
}
