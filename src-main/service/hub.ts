import type { Output } from '@shared/contract'
import type { LoomEvent, SessionEvent } from '@shared/events'
import { applyEvent, IDLE, type Live } from '@shared/live'
import type { Session } from '@shared/sessions'
import { hideKeysIn } from '../known-keys'
import type { Log } from '../log'

export type Listener = (event: LoomEvent) => void

/** Numbers the events, hands them to the listeners, and keeps the state of each running turn for a late one. */
export class Hub {
  private readonly listeners = new Set<Listener>()
  private readonly lives = new Map<string, Live>()
  private readonly log: Log
  /** It starts at the time in microseconds, so a number from an earlier run is never taken for one of this run. */
  private seq = Date.now() * 1000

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

  /** The sessions in which a turn or a task is under way. */
  get running(): string[] {
    return [...this.lives].flatMap(([id, { running }]) => (running ? id : []))
  }

  /** Whether anything runs that does not wait for the user. */
  get isAtWork(): boolean {
    return [...this.lives.values()].some(({ running, prompts }) => running && prompts.length === 0)
  }

  get lastSeq(): number {
    return this.seq
  }

  /** A prompt is open in each session above its own. It is given once, with the session that began first: the top one. */
  openPrompts(): Output<'approvals.list'>['items'] {
    return [...this.lives]
      .flatMap(([session_id, { prompts }]) =>
        prompts.map((prompt) => ({ id: prompt.id, session_id, prompt })),
      )
      .filter(({ id }, index, all) => all.findIndex((each) => each.id === id) === index)
  }

  withStatus(session: Session): Session {
    const live = this.lives.get(session.id)
    return live?.running ? { ...session, status: live.prompts.length > 0 ? 'waiting' : 'running' } : session
  }
}
