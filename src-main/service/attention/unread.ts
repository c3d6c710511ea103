import type { Session, TurnStatus } from '@shared/sessions'
import type { Engine } from '../engine'

/**
 * Only the window knows whether the user is looking, so every end is unread until it says so. A terminal has shown
 * the end, and an interruption is the user's own doing. Never rejects: the turn's result stands.
 */
export async function noteEnd(engine: Engine, session: Session, status: TurnStatus): Promise<void> {
  const isForWindow = engine.audience === 'window' && engine.interactive
  const unread = isForWindow && status !== 'interrupted' ? status : null
  if (unread === null && session.unread === null) return
  await engine.store.sessions
    .setUnread(session.id, unread)
    .catch((error: unknown) => engine.log.error('Cannot store whether a session is unread', error))
}
