import type { UserBody } from '@shared/messages'
import type { Session } from '@shared/sessions'
import type { Transcript } from '../agent/transcript'
import { LoomError } from '../errors'
import type { Engine } from './engine'
import { withLease } from './lease'
import { promptIsGone, type Prompts } from './prompts'
import { type Opening, Turn } from './turn'

/** Notices, such as of undos, may have followed a failure. */
const RECENT_MESSAGES = 50

interface Running {
  turn: Turn
  /** Neither rejects. */
  opened: Promise<unknown>
  ended: Promise<void>
}

/** The turns that this process runs: one at most for each session. */
export class Turns {
  private readonly running = new Map<string, Running>()
  private readonly engine: Engine

  constructor(engine: Engine) {
    this.engine = engine
  }

  /** Starts a turn or joins the running one. Resolves once the message is stored. */
  async send(sessionId: string, message: UserBody): Promise<void> {
    const session = await this.engine.store.sessions.get(sessionId)
    for (let active = this.running.get(sessionId); active; active = this.running.get(sessionId)) {
      await active.opened
      if (active.turn.accepting && (await active.turn.steer(message))) return
      await active.ended
    }
    return this.start(session, { message })
  }

  /** Starts a turn with no new message: a retry, or a compaction. */
  async resume(sessionId: string, compact?: Opening['compact']): Promise<void> {
    const active = this.running.get(sessionId)
    if (active && !active.turn.accepting) await active.ended
    const session = await this.engine.store.sessions.get(sessionId)
    const { turn } = await this.engine.store.messages.tip(sessionId)
    const opening = { compact: compact ?? (await this.failedCompaction(sessionId)) }
    if (this.running.has(sessionId))
      throw new LoomError('busy', 'This session is already working. Wait for it, or stop it.')
    if (turn === 0)
      throw new LoomError(
        'invalid_input',
        `There is no turn to ${compact ? 'compact' : 'retry'}. Send a message.`,
      )
    return this.start(session, opening)
  }

  async stop(sessionId: string): Promise<void> {
    this.running.get(sessionId)?.turn.stop()
    // Again behind the store's queue, where a message sent just before may still be on its way to a turn.
    await this.engine.store.sessions.get(sessionId)
    const active = this.running.get(sessionId)
    active?.turn.stop()
    await (active ? active.ended : this.engine.store.leases.requestStop(sessionId))
  }

  async stopAll(): Promise<void> {
    const all = [...this.running.values()]
    for (const { turn } of all) turn.stop()
    await Promise.all(all.map(({ ended }) => ended))
  }

  promptsOf(sessionId: string): Prompts {
    const active = this.running.get(sessionId)
    if (!active) throw promptIsGone()
    return active.turn.prompts
  }

  update(session: Session): void {
    this.running.get(session.id)?.turn.adopt(session)
  }

  /** Brings waiting notices into the history now, unless a turn is about to. */
  async tidy(sessionId: string): Promise<void> {
    if (this.running.get(sessionId)?.turn.accepting) return
    await withLease(this.engine, sessionId, () => Promise.resolve())
  }

  /** Runs `work` as the session's only writer, or refuses if a turn runs. `action` ends that message. */
  async whileIdle<Result>(
    sessionId: string,
    action: string,
    work: (transcript: Transcript) => Promise<Result>,
  ): Promise<Result> {
    await this.recover()
    const active = this.running.get(sessionId)
    if (active && !active.turn.accepting) await active.ended
    if (this.running.has(sessionId))
      throw new LoomError('busy', `This session is working. Stop it, then ${action}.`)
    const done = await withLease(this.engine, sessionId, async (transcript) => ({
      result: await work(transcript),
    }))
    if (done) return done.result
    throw new LoomError('busy', `Another Loom is working in this session. Stop it there, then ${action}.`)
  }

  /** Settles what dead processes left behind. */
  async recover(): Promise<void> {
    const { changelog, store } = this.engine
    await changelog.recover()
    for (const sessionId of await store.leases.abandoned()) await this.tidy(sessionId)
  }

  private async failedCompaction(sessionId: string): Promise<Opening['compact']> {
    const { items } = await this.engine.store.messages.page(sessionId, { limit: RECENT_MESSAGES })
    const last = items.findLast(({ body }) => body.role !== 'notice' || body.error || body.compaction)?.body
    return last?.role === 'notice' ? last.failed_compaction : undefined
  }

  private start(session: Session, opening: Opening): Promise<void> {
    if (this.engine.closing.aborted) throw new LoomError('busy', 'Loom is shutting down.')
    const turn = new Turn(this.engine, session)
    let isStored = false
    let ended = Promise.resolve()
    const stored = new Promise<void>((resolve, reject) => {
      const onStored = (): void => {
        isStored = true
        resolve()
      }
      ended = turn
        .run(opening, onStored)
        .catch((error: unknown) => {
          turn.stop()
          if (isStored) this.engine.log.error('A turn did not end cleanly', error)
          else reject(error)
        })
        .finally(() => this.running.delete(session.id))
    })
    this.running.set(session.id, { turn, opened: Promise.allSettled([stored]), ended })
    return stored
  }
}
