import { randomUUID } from 'node:crypto'
import { type MessageBody, NO_USAGE, type Reply, type ReplyPart } from '@shared/messages'
import { nextStage, stageAskedBy, TOUR_LINES, TOUR_MODEL, wasStopped } from '@shared/tour'
import { LoomError } from '../../errors'
import type { Model } from '../../models/model'
import { type Move, sceneOf } from './scene'
import { STAGES } from './stages'

/** It keeps no state: each reply follows from the history, so a restart, a rewind or a fork cannot mislead it. */
export const tourScript: Model = {
  facts: async () => ({ reported: [] }),

  async stream({ history, purpose }, { signal, onEvent }) {
    if (purpose !== undefined)
      throw new LoomError('bad_request', 'The tour is a script, and this needs a model. Choose one first.')
    if (signal.aborted) return replyOf([], 'interrupted')
    const { text, calls = [] } = moveAfter(history)
    onEvent({ type: 'text', delta: text })
    const parts = calls.map((call): ReplyPart => ({
      type: 'tool_call',
      id: `tour_${randomUUID().slice(0, 8)}`,
      name: call.name,
      arguments: JSON.stringify(call.arguments),
    }))
    return replyOf([{ type: 'text', text }, ...parts], 'end')
  },
}

function moveAfter(history: readonly MessageBody[]): Move {
  const spoke = history.findLastIndex(({ role }) => role === 'user')
  const stage = stageAskedBy(history[spoke])
  const since = history.slice(spoke + 1)
  if (stage === undefined) {
    const next = nextStage(history)
    const wayOn = next ? ` To go on with the tour, send “${TOUR_LINES[next]}”` : ''
    return { text: `I am a script, so I cannot understand that. Choose a model, and it can.${wayOn}` }
  }
  if (since.some((message) => message.role === 'tool' && wasStopped(message)))
    return { text: 'That step was stopped before its end. Ask again, and I will look at the folder afresh.' }
  return STAGES[stage](sceneOf(since))
}

function replyOf(parts: ReplyPart[], stop: Reply['stop']): Reply {
  return { role: 'assistant', parts, model: TOUR_MODEL, origin: 'tour script', stop, usage: NO_USAGE }
}
