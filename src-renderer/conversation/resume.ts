import { callsOf, type Message } from '@shared/messages'
import { call } from '../client/call'
import { useConversation } from './store'

/** By session: the latest compaction asked for in this window, and the last message before it. */
const asked = new Map<string, { focus: string; after: number | undefined }>()

export async function compactSession(sessionId: string, focus = ''): Promise<void> {
  const after = useConversation.getState().view?.messages.items.at(-1)?.seq
  await call('sessions.compact', { session_id: sessionId, focus: focus || undefined })
  asked.set(sessionId, { focus, after })
}

/** Does again what failed: the turn, or a compaction with its focus. */
export async function retryTurn(): Promise<void> {
  const { sessionId, view } = useConversation.getState()
  if (sessionId === null) return
  const { focus, after } = asked.get(sessionId) ?? {}
  const messages = view?.messages.items ?? []
  const start = messages.findLastIndex(({ seq }) => seq === after)
  const since = messages.slice(start + 1).map(({ body }) => body)
  const failed =
    start >= 0 &&
    since.every((body) => body.role === 'notice' && !body.compaction) &&
    since.some((body) => body.role === 'notice' && body.error)
  if (failed) return compactSession(sessionId, focus)
  asked.delete(sessionId)
  if (failedAfterAnswer(messages)) return compactSession(sessionId)
  await call('sessions.retry', { session_id: sessionId })
}

/** With nothing left to answer, a request that failed was for a summary: one asked for before a reload, or elsewhere. */
function failedAfterAnswer(messages: Message[]): boolean {
  const bodies = messages.map(({ body }) => body)
  const said = bodies.findLast((body) => body.role !== 'notice' || body.for_model !== undefined)
  const last = bodies.at(-1)
  const error = last?.role === 'notice' ? last.error : undefined
  const isAnswered = said?.role === 'assistant' && said.stop === 'end' && callsOf(said).length === 0
  return isAnswered && (error?.kind === 'model' || error?.code === 'spending_limit')
}
