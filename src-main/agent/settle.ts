import { callsOf, type MessageBody, type ToolCall } from '@shared/messages'
import type { Store } from '../store/store'
import { MAY_HAVE_RUN, NEVER_RAN } from '../tools/run-call'
import type { Tool } from '../tools/tool'
import { validateCall } from '../tools/validate-call'
import type { Transcript } from './transcript'

/** Gives a result to each call that a crash or a failed write left without one, so the history is valid. */
export async function settleOpenCalls(
  store: Store,
  transcript: Transcript,
  tools: readonly Tool[],
): Promise<void> {
  for (const call of openCalls(transcript.history)) {
    const started = await store.calls.wasStarted(transcript.sessionId, call.id)
    const checked = validateCall(call, tools)
    await transcript.append({
      role: 'tool',
      call_id: call.id,
      name: checked.call.name,
      outcome: started ? 'interrupted' : 'not_run',
      text: `The turn was cut off. ${started ? MAY_HAVE_RUN : NEVER_RAN}`,
      summary: checked.title,
    })
  }
}

export function openCalls(history: readonly MessageBody[]): ToolCall[] {
  const at = history.findLastIndex(({ role }) => role !== 'tool')
  const reply = history[at]
  if (reply?.role !== 'assistant') return []
  const answered = new Set(history.slice(at + 1).map((body) => body.role === 'tool' && body.call_id))
  return callsOf(reply).filter(({ id }) => !answered.has(id))
}
