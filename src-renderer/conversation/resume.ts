import { call } from '../client/call'
import { useConversation } from './store'

export async function compactSession(sessionId: string, focus = ''): Promise<void> {
  await call('sessions.compact', { session_id: sessionId, focus: focus || undefined })
}

export async function retryTurn(): Promise<void> {
  const { sessionId } = useConversation.getState()
  if (sessionId !== null) await call('sessions.retry', { session_id: sessionId })
}
