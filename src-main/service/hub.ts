import type { LoomEvent, SessionEvent } from '@shared/events'
import { applyEvent, IDLE, type Live } from '@shared/live'
import type { Session } from '@shared/sessions'
import { hideKeysIn } from '../known-keys'
import type { Log } from '../log'

export type Listener = (event: LoomEvent) => void

/** Numbers the events, hands them to the listeners, and keeps what a late listener has missed. */
export class Hub {
  private readonly listeners = new Set<Listener>()
  private readonly lives = new Map<string, Live>()
  private readonly log: Log
  private seq = 0

  constructor(log: Log) {
    this.log = log
  }

  subscribe(listener: Listener): () => void {
    this.listeners.add(listener)
    return () => void this.listeners.delete(listener)
  }

  emit(sessionId: string, given: SessionEvent): void {
    // A message has been through the store. An approval must show exactly what will be written.
    const event = given.type === 'message' || given.type === 'prompt' ? given : hideKeysIn(given)
    const live = applyEvent(this.snapshot(sessionId).live, event)
    if (live.running || live.failure) this.lives.set(sessionId, live)
    else this.lives.delete(sessionId)

    const numbered = { ...event, seq: ++this.seq, session_id: sessionId }
    for (const listener of this.listeners) {
      try {
        listener(numbered)
      } catch (error) {
        this.log.error('A client failed on an event', error)
      }
    }
  }

  announce(session: Session): void {
    this.emit(session.id, { type: 'session', session: this.withStatus(session) })
  }

  snapshot(sessionId: string): { live: Live; event_seq: number } {
    return { live: this.lives.get(sessionId) ?? IDLE, event_seq: this.seq }
  }

  withStatus(session: Session): Session {
    const live = this.lives.get(session.id)
    return live?.running ? { ...session, status: live.prompts.length > 0 ? 'waiting' : 'running' } : session
  }
}
