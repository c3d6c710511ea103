import { setMaxListeners } from 'node:events'
import type { SessionEvent, TurnResult } from '@shared/events'
import { type Message, type Notice, textOf, type UserBody } from '@shared/messages'
import { NO_GRANTS } from '@shared/permissions'
import type { Session, TurnStatus } from '@shared/sessions'
import { compactOnRequest } from '../../agent/context/compact'
import type { ReplyHost } from '../../agent/context/next-reply'
import { runLoop } from '../../agent/loop'
import type { Transcript } from '../../agent/transcript'
import type { Config } from '../../config/config'
import { LoomError, toLoomError } from '../../errors'
import { ownLedger } from '../../store/ledger'
import { HeldFolder } from '../../workspace/held-folder'
import { noteEnd } from '../attention/unread'
import type { WorkspaceConfig } from '../configs'
import type { Engine } from '../engine'
import { existingFolder } from '../folders'
import { createEquipment } from '../mcp/turn-equipment'
import { sessionModel } from '../model-access'
import { Prompts } from '../prompts'
import { POLL_MS, stopWith, type Work } from '../work'
import { authorityOf, Supervisor } from './assignment'
import { type CallScope, createCallHost } from './call-host'
import { type ContextScope, createReplyHost } from './context'
import { onlyIn } from './folder-guard'
import { TurnHooks } from './hooks'
import { TurnInbox } from './inbox'
import { closeTurn, withLease } from './lease'
import { TurnModels } from './models'
import { turnEnd, userMessage } from './notices'
import { type Opening, openTurn } from './opening'
import { TurnProcess } from './process'
import { recordBackgroundChanges, scheduleSnapshot } from './snapshots'
import { Tally } from './tally'

/** One running turn: it owns the session's lease, the abort signal and the open prompts. */
export class Turn implements Work {
  accepting = true
  readonly prompts: Prompts
  /** The session's whole branch, once the turn has begun. */
  messages: readonly Message[] = []
  private session: Session
  private readonly engine: Engine
  private readonly opening: Opening
  private readonly controller = new AbortController()
  private readonly setup: () => Promise<WorkspaceConfig>
  private readonly folder: HeldFolder
  private readonly hooks: TurnHooks
  private readonly inbox: TurnInbox
  private readonly models: TurnModels
  private readonly tally: Tally
  private readonly bound: TurnProcess

  constructor(engine: Engine, session: Session, opening: Opening) {
    const { assignment } = opening
    const { signal } = this.controller
    this.engine = engine
    this.session = session
    this.opening = opening
    this.folder = new HeldFolder(session.workspace)
    // Not 0: Node 20 then throws when fetch asks this signal for its limit.
    setMaxListeners(Infinity, signal)
    const onPrompt = (event: SessionEvent): void => {
      this.emit(event)
      engine.hub.announce(this.session)
    }
    const subtask = session.parent?.subtask ?? undefined
    const source = assignment && { session_id: session.id, label: assignment.label, subtask }
    this.prompts = new Prompts(signal, onPrompt, { source, parent: assignment?.parent.prompts })
    this.setup = engine.configs.follow(session.workspace)
    const follow = assignment?.parent.process ?? engine.processes.follow(session, this.setup, signal)
    this.bound = new TurnProcess(engine, {
      ...{ kind: session.kind, workspace: session.workspace, assignment, follow, signal },
      setup: this.setup,
      emit: (event) => this.emit(event),
    })
    this.inbox = new TurnInbox(engine, session.id)
    this.models = new TurnModels(engine, signal, assignment?.script)
    this.tally = new Tally(assignment?.parent.tally)
    this.hooks = new TurnHooks(engine, {
      session,
      signal,
      setup: this.setup,
      warn: (text) => this.inbox.warn(text),
    })
  }

  async run(onStored: () => void): Promise<TurnResult> {
    const { engine, session, opening, hooks, models, bound } = this
    await existingFolder(session.workspace)
    const setup = await this.setup()
    const { config } = setup
    sessionModel(config, session.model)
    await bound.rebind().catch((error: unknown) => this.failToBegin(error))

    const release = stopWith(opening.assignment?.parent, () => this.stop())
    const result = await withLease(engine, session.id, async (transcript) => {
      const system = await openTurn(
        engine,
        { session, setup, hooks, models, process: bound.runtime, skills: bound.skills.found },
        transcript,
        opening,
      ).catch((error: unknown) => this.failToBegin(error))
      this.messages = transcript.messages
      transcript.onAdded = (body) => 'usage' in body && body.usage && this.tally.add(body.usage, body.cost)
      this.emit({ type: 'turn_started' })
      onStored()
      if (!opening.compact && this.session.permission_mode !== 'read-only')
        scheduleSnapshot(engine, this.session, config)
      const ended = await this.folder.during(() => this.drive(transcript, system, config))
      if (!opening.assignment) await noteEnd(engine, this.session, ended.status)
      return ended
    }).finally(release)
    if (!result) {
      throw new LoomError('busy', 'Another Loom is working in this session. Wait for it, or stop it there.')
    }
    this.emit({ type: 'turn_ended', ...result })
    await this.refresh()
    return result
  }

  async steer(message: UserBody): Promise<boolean> {
    const hooked = this.opening.assignment ? Promise.resolve([]) : userMessage(this.hooks, message)
    const notices = await hooked.catch((error: unknown) => {
      if (this.accepting) throw error
      return []
    })
    if (!this.accepting) return false
    await this.inbox.add(message, notices)
    return true
  }

  async revise(id: number, message?: UserBody): Promise<void> {
    if (!message) return this.inbox.withdraw(id)
    return this.inbox.replace(id, message, await userMessage(this.hooks, message))
  }

  adopt(session: Session): void {
    if (session.permission_mode !== this.session.permission_mode) this.prompts.noteModeSwitch()
    this.session = session
    if (session.permission_mode === 'read-only' && !this.opening.assignment)
      this.prompts.denyChanges('They switched to read-only mode.')
  }

  stop(): void {
    this.accepting = false
    this.controller.abort()
  }

  /** A hook or the import of a package's tools may be stopped before the message is stored. */
  private failToBegin(error: unknown): never {
    if (error !== this.controller.signal.reason) throw error
    throw new LoomError('blocked', 'The turn was stopped before it began.')
  }

  private async drive(transcript: Transcript, system: string, config: Config): Promise<TurnResult> {
    const { engine } = this
    const { compact } = this.opening
    const { signal } = this.controller
    const start = transcript.history.length
    const host = createReplyHost(engine, this.scope(transcript, config), transcript, system)
    const poll = setInterval(() => void this.heedOtherProcesses(), POLL_MS)
    let status: TurnResult['status'] = 'failed'
    let failure: LoomError | undefined
    let unfinished = compact
    try {
      await this.refresh()
      if (compact) await compactOnRequest(host, await host.model(), compact.focus)
      unfinished = undefined
      const isOver = compact && this.tryToEnd()
      // A message that was sent during the summary is a turn of its own.
      if (compact && !isOver) {
        this.inbox.handOver()
        await transcript.deliverInbox(true)
      }
      status = isOver ? 'completed' : await this.converse(host, this.scope(transcript, config), start)
    } catch (error) {
      if (signal.aborted && error === signal.reason) status = 'interrupted'
      else failure = this.report(error)
    }
    this.accepting = false
    // The failure may be the one that keeps the hook from running, and is the one to report.
    if (failure && !unfinished) await Promise.allSettled([this.runEndHooks(transcript, start, 'failed')])
    clearInterval(poll)
    this.stop()
    const { hasNews } = this.inbox
    this.inbox.handOver()
    // A retry answers a message that came meanwhile, and does not compact.
    await closeTurn(engine, transcript, failure, hasNews ? undefined : unfinished).catch(
      (error: unknown) => (failure = this.report(error)),
    )
    await recordBackgroundChanges(engine, this.session.workspace)

    return {
      status: failure ? 'failed' : status,
      text: lastWords(transcript, start),
      ...this.tally.spent,
      error: failure?.info,
    }
  }

  private converse(host: ReplyHost, scope: CallScope, start: number): Promise<'completed' | 'interrupted'> {
    const { transcript } = host
    const { assignment } = this.opening
    const supervisor = assignment && new Supervisor(assignment)
    const equipment = createEquipment(this.engine, scope, host)
    const { folder } = this
    return runLoop({
      ...host,
      async beforeStep() {
        // Where its parent has stopped, it is interrupted, whatever the parent's reason.
        await supervisor?.beforeStep().finally(() => host.signal.throwIfAborted())
        await folder.confirm()
      },
      ...equipment,
      rebind: () =>
        this.bound.rebind().catch((error: unknown) => {
          host.signal.throwIfAborted()
          throw error
        }),
      isDone: () => assignment?.isDone?.() ?? false,
      hostFor: (checked, maxResultChars) =>
        onlyIn(folder, createCallHost(this.engine, scope, checked, maxResultChars)),
      takeInbox: () => {
        // The store keeps the order of requests, so each message that raised the flag is delivered.
        this.inbox.handOver()
        return transcript.deliverInbox()
      },
      beforeEnd: async () => {
        if (this.inbox.holdsTurn()) return
        await this.inbox.heed(
          supervisor?.objection() ?? (await this.runEndHooks(transcript, start, 'completed')),
        )
      },
      tryToEnd: () => this.tryToEnd(),
    })
  }

  private scope(transcript: Transcript, config: Config): CallScope & ContextScope {
    const { session, prompts, setup, hooks, models, tally, bound } = this
    const { assignment } = this.opening
    return {
      session,
      prompts,
      setup,
      hooks,
      models,
      config,
      tally,
      assignment,
      bound,
      process: bound.follow,
      ledger: assignment?.ledger ?? ownLedger(session.id, transcript.turn),
      authority: async () =>
        assignment
          ? authorityOf(assignment)
          : { mode: (await this.current()).permission_mode, grants: NO_GRANTS },
      beforeStep: () => this.folder.confirm().then(() => assignment?.parent.beforeStep()),
      turn: transcript.turn,
      conversation: transcript.messages,
      signal: this.controller.signal,
      current: () => this.current(),
      warn: (text) => this.inbox.warn(text),
    }
  }

  private tryToEnd(): boolean {
    if (!this.inbox.holdsTurn()) this.accepting = false
    return !this.accepting
  }

  private async runEndHooks(
    transcript: Transcript,
    start: number,
    status: TurnStatus,
  ): Promise<Notice | undefined> {
    if (this.opening.assignment) return undefined
    return turnEnd(this.hooks, { turn: transcript.turn, status, text: lastWords(transcript, start) })
  }

  /** From the store, since another process may have changed its model or mode. */
  private async current(): Promise<Session> {
    this.adopt(await this.engine.store.sessions.get(this.session.id))
    return this.session
  }

  private async refresh(): Promise<void> {
    this.engine.hub.announce(await this.current())
  }

  /** Another process cannot reach this one's signal, so it leaves its request in the database. */
  private async heedOtherProcesses(): Promise<void> {
    try {
      if (await this.engine.store.leases.stopRequested(this.session.id)) this.stop()
      else await this.current()
    } catch (error) {
      this.engine.log.error('Cannot look for requests from other processes', error)
    }
  }

  private report(error: unknown): LoomError {
    const failure = toLoomError(error)
    if (failure.code === 'internal') this.engine.log.error('A turn failed', error)
    return failure
  }

  private emit(event: SessionEvent): void {
    this.engine.hub.emit(this.session.id, event)
  }
}

function lastWords({ history }: Transcript, start: number): string {
  const reply = history.slice(start).findLast((body) => body.role === 'assistant')
  return reply ? textOf(reply) : ''
}
