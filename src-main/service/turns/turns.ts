import type { TurnResult } from '@shared/events'
import type { UserBody } from '@shared/messages'
import { hasContent } from '@shared/outgoing'
import type { Session } from '@shared/sessions'
import { readWhole, type Transcript } from '../../agent/transcript'
import { LoomError, shuttingDown } from '../../errors'
import { oneAtATime } from '../../one-at-a-time'
import type { ChildResult } from '../../tasks/host'
import { withCommand } from '../composer/commands'
import { withEnclosures } from '../composer/enclose'
import type { Engine } from '../engine'
import { promptIsGone, type Prompts } from '../prompts'
import type { Assignment, Work } from '../work'
import { tooLate } from './inbox'
import { withLease } from './lease'
import { TurnModels } from './models'
import type { Opening } from './opening'
import { readerFor } from './reader'
import { Turn } from './turn'

/** Notices, such as of undos, may have followed a failure. */
const RECENT_MESSAGES = 50

interface Running {
  work: Work
  /** Neither rejects. */
  opened: Promise<unknown>
  ended: Promise<unknown>
}

export interface Started {
  /** Both reject where it could not begin. */
  stored: Promise<void>
  result: Promise<TurnResult>
}

/** The turns and tasks that this process runs: one at most for each session. */
export class Turns {
  private readonly running = new Map<string, Running>()
  private readonly engine: Engine

  constructor(engine: Engine) {
    this.engine = engine
  }

  /** Starts a turn or joins the running one. Resolves once the message is stored. */
  async send(sessionId: string, typed: UserBody): Promise<void> {
    const { session, message } = await this.inOrder(sessionId, async () => {
      const session = await this.conversation(sessionId)
      return { session, message: await this.expand(session, typed) }
    })
    for (let active = this.running.get(sessionId); active; active = this.running.get(sessionId)) {
      await active.opened
      if (active.work.accepting && (await active.work.steer(message))) return
      await active.ended
    }
    return this.start(sessionId, new Turn(this.engine, session, { message })).stored
  }

  /** Gives a waiting message this text, or else withdraws it. Resolves to the message as it was. */
  revise(sessionId: string, id: number, text?: string): Promise<UserBody> {
    return oneAtATime(`revising ${this.engine.id} ${sessionId}`, async () => {
      const session = await this.conversation(sessionId)
      const before = (await this.engine.store.messages.inbox(sessionId)).find((item) => item.id === id)?.body
      if (before?.role !== 'user') throw tooLate()
      const work = this.running.get(sessionId)?.work
      if (!work?.revise) throw new LoomError('busy', 'Another Loom has that message. Change it there.')
      const { command: _command, enclosed: _enclosed, ...typed } = { ...before, text: text ?? '' }
      if (text !== undefined && !hasContent(typed))
        throw new LoomError('invalid_input', 'The message is empty. Withdraw it instead.')
      await work.revise(id, text === undefined ? undefined : await this.expand(session, typed))
      return before
    })
  }

  /** Starts a turn with no new message: a retry, or a compaction. */
  async resume(sessionId: string, compact?: Opening['compact']): Promise<void> {
    await this.ending(sessionId)
    const session = await this.conversation(sessionId)
    const { turn } = await this.engine.store.messages.tip(sessionId)
    const opening = { compact: compact ?? (await this.failedCompaction(sessionId)) }
    if (this.running.has(sessionId)) throw alreadyWorking()
    if (turn === 0)
      throw new LoomError(
        'invalid_input',
        `There is no turn to ${compact ? 'compact' : 'retry'}. Send a message.`,
      )
    return this.start(sessionId, new Turn(this.engine, session, opening)).stored
  }

  start(sessionId: string, work: Work): Started {
    if (this.engine.closing.aborted) throw shuttingDown()
    if (this.running.has(sessionId)) throw alreadyWorking()
    let onStored = (): void => {}
    let isStored = false
    const begun = new Promise<void>((resolve) => (onStored = resolve))
    const result = work
      .run(() => {
        isStored = true
        onStored()
      })
      .catch((error: unknown) => {
        work.stop()
        if (isStored) this.engine.log.error('A turn did not end cleanly', error)
        throw error
      })
      .finally(() => this.running.delete(sessionId))
    const stored = Promise.race([begun, result.then(() => {})])
    this.running.set(sessionId, {
      work,
      opened: Promise.allSettled([stored]),
      ended: Promise.allSettled([result]),
    })
    return { stored, result }
  }

  /** Runs one turn of a child session to its end. */
  async runChild(session: Session, text: string, assignment: Assignment): Promise<ChildResult> {
    const turn = new Turn(this.engine, session, { message: { role: 'user', text, images: [] }, assignment })
    const result = await this.start(session.id, turn).result
    return { ...result, messages: await readWhole(this.engine.store, session.id, turn.messages) }
  }

  /** Passes a message to what runs in a session here. False where nothing takes it. */
  async steer(sessionId: string, message: UserBody): Promise<boolean> {
    const active = this.running.get(sessionId)
    await active?.opened
    return active !== undefined && active.work.accepting && active.work.steer(message)
  }

  /** Waits for work that is only storing its end. */
  async ending(sessionId: string): Promise<void> {
    const active = this.running.get(sessionId)
    if (active && !active.work.accepting) await active.ended
  }

  async stop(sessionId: string): Promise<void> {
    this.running.get(sessionId)?.work.stop()
    // Again behind the queues, where a message sent just before may still be on its way to a turn.
    await this.inOrder(sessionId, () => this.engine.store.sessions.get(sessionId))
    const active = this.running.get(sessionId)
    active?.work.stop()
    await (active ? active.ended : this.engine.store.leases.requestStop(sessionId))
  }

  async stopAll(): Promise<void> {
    const all = [...this.running.values()]
    for (const { work } of all) work.stop()
    await Promise.all(all.map(({ ended }) => ended))
  }

  promptsOf(sessionId: string): Prompts {
    const active = this.running.get(sessionId)
    if (!active) throw promptIsGone()
    return active.work.prompts
  }

  update(session: Session): void {
    this.running.get(session.id)?.work.adopt(session)
  }

  /** Brings waiting notices into the history now, unless a turn is about to. */
  async tidy(sessionId: string): Promise<void> {
    if (this.running.get(sessionId)?.work.accepting) return
    await withLease(this.engine, sessionId, () => Promise.resolve())
  }

  /** Runs `work` as the session's only writer, or refuses if a turn runs. `action` ends that message. */
  async whileIdle<Result>(
    sessionId: string,
    action: string,
    work: (transcript: Transcript) => Promise<Result>,
  ): Promise<Result> {
    await this.recover()
    await this.ending(sessionId)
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

  /** Adds what the model gets for a command, and for files. */
  private async expand(session: Session, typed: UserBody): Promise<UserBody> {
    const { engine } = this
    const reader = readerFor(engine, session, {
      models: new TurnModels(engine, engine.closing),
      setup: () => engine.configs.load(session.workspace),
    })
    return withEnclosures(engine, session.id, reader, await withCommand(engine, reader, typed))
  }

  /** A command's files take a while to read, and what is sent after it must not overtake it. */
  private inOrder<Result>(sessionId: string, job: () => Promise<Result>): Promise<Result> {
    return oneAtATime(`sending ${this.engine.id} ${sessionId}`, job)
  }

  private async failedCompaction(sessionId: string): Promise<Opening['compact']> {
    const { items } = await this.engine.store.messages.page(sessionId, { limit: RECENT_MESSAGES })
    const last = items.findLast(({ body }) => body.role !== 'notice' || body.error || body.compaction)?.body
    return last?.role === 'notice' ? last.failed_compaction : undefined
  }

  private async conversation(sessionId: string): Promise<Session> {
    const session = await this.engine.store.sessions.get(sessionId)
    if (session.kind === 'conversation') return session
    const wayOut =
      session.kind === 'task'
        ? `It is a task: go on with "loom run --resume ${sessionId}", or steer it.`
        : `It works for ${session.parent?.id}, so write there.`
    throw new LoomError('invalid_input', `Session ${sessionId} is no conversation. ${wayOut}`)
  }
}

function alreadyWorking(): LoomError {
  return new LoomError('busy', 'This session is already working. Wait for it, or stop it.')
}
