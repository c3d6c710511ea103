import { setMaxListeners } from 'node:events'
import type { SessionEvent, TurnResult } from '@shared/events'
import { type Notice, textOf, type UserBody } from '@shared/messages'
import type { Session, TurnStatus } from '@shared/sessions'
import { brief } from '../agent/briefing'
import { compactOnRequest } from '../agent/context/compact'
import type { ReplyHost } from '../agent/context/next-reply'
import { runLoop } from '../agent/loop'
import type { Transcript } from '../agent/transcript'
import type { Config } from '../config/config'
import { LoomError, toLoomError } from '../errors'
import { hideKeys } from '../known-keys'
import { spentOn } from '../models/cost'
import { type CallScope, createCallHost } from './call-host'
import type { WorkspaceConfig } from './configs'
import type { Engine } from './engine'
import { existingFolder } from './folders'
import { closeTurn, withLease } from './lease'
import { sessionModel } from './model-access'
import { Prompts } from './prompts'
import { scheduleSnapshot } from './snapshots'
import { type ContextScope, createReplyHost } from './turn-context'
import { TurnHooks } from './turn-hooks'
import { TurnInbox } from './turn-inbox'
import { TurnModels } from './turn-models'
import { ignoredSettings, sessionStart, turnEnd, userMessage } from './turn-notices'

const POLL_MS = 500

/** What a turn is for. With neither, it goes on from where the last one ended. */
export interface Opening {
  message?: UserBody
  compact?: { focus?: string }
}

/** One running turn: it owns the session's lease, the abort signal and the open prompts. */
export class Turn {
  /** False once a new message can no longer join this turn. */
  accepting = true
  readonly prompts: Prompts
  private session: Session
  private readonly engine: Engine
  private readonly controller = new AbortController()
  private readonly setup: () => Promise<WorkspaceConfig>
  private readonly hooks: TurnHooks
  private readonly inbox: TurnInbox
  private readonly models: TurnModels

  constructor(engine: Engine, session: Session) {
    this.engine = engine
    this.session = session
    // Not 0: Node 20 then throws when fetch asks this signal for its limit.
    setMaxListeners(Infinity, this.controller.signal)
    this.prompts = new Prompts(this.controller.signal, (event) => {
      this.emit(event)
      engine.hub.announce(this.session)
    })
    this.setup = engine.configs.follow(session.workspace)
    this.inbox = new TurnInbox(engine, session.id)
    const { signal } = this.controller
    this.models = new TurnModels(engine, signal)
    this.hooks = new TurnHooks(engine, {
      session,
      signal,
      setup: this.setup,
      warn: (text) => this.inbox.warn(text),
    })
  }

  /** Rejects only if the message could not be stored. After `onStored`, a failure becomes the turn's result. */
  async run({ message, compact }: Opening, onStored: () => void): Promise<void> {
    const { engine } = this
    const { id, workspace } = this.session
    await existingFolder(workspace)
    const setup = await this.setup()
    const { config } = setup
    sessionModel(config, this.session.model)

    const result = await withLease(engine, id, async (transcript) => {
      const earlier = await engine.store.sessions.briefing(id)
      const { briefing, news } = await brief(workspace, earlier)
      await this.learnKeys(config, message?.text ?? '')
      if (!earlier) news.push(...(await sessionStart(this.hooks)))
      const additions = message ? await userMessage(this.hooks, message) : []
      news.push(...ignoredSettings(setup, engine.interactive ? transcript.history : []))
      for (const notice of news) await transcript.append(notice)
      await engine.store.sessions.saveBriefing(id, briefing)
      if (message) await transcript.append(message, { opensTurn: true })
      // After the message, so that a rewind takes them back with it.
      for (const notice of additions) await transcript.append(notice)
      this.emit({ type: 'turn_started' })
      onStored()
      if (!compact && this.session.permission_mode !== 'read-only')
        scheduleSnapshot(engine, this.session, config)
      return this.drive(transcript, hideKeys(briefing.system), config, compact)
    })
    if (!result) {
      throw new LoomError('busy', 'Another Loom is working in this session. Wait for it, or stop it there.')
    }
    this.emit({ type: 'turn_ended', ...result })
    await this.refresh()
  }

  /** Stores a message for the next step. False where the turn has ended meanwhile, and the message needs another. */
  async steer(message: UserBody): Promise<boolean> {
    const notices = await userMessage(this.hooks, message).catch((error: unknown) => {
      if (this.accepting) throw error
      return []
    })
    if (!this.accepting) return false
    await Promise.all([message, ...notices].map((body) => this.inbox.add(body)))
    return true
  }

  /** Takes on the session's new model or mode. */
  adopt(session: Session): void {
    this.session = session
    if (session.permission_mode === 'read-only') this.prompts.denyChanges('They switched to read-only mode.')
  }

  stop(): void {
    this.accepting = false
    this.controller.abort()
  }

  private async drive(
    transcript: Transcript,
    system: string,
    config: Config,
    compact: Opening['compact'],
  ): Promise<TurnResult> {
    const { engine } = this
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
      if (compact && !isOver) await transcript.deliverInbox(true)
      status = isOver ? 'completed' : await this.converse(host, config, start)
    } catch (error) {
      if (signal.aborted && error === signal.reason) status = 'interrupted'
      else failure = this.report(error)
    }
    this.accepting = false
    // The failure may be the one that keeps the hook from running, and is the one to report.
    if (failure && !unfinished) await Promise.allSettled([this.runEndHooks(transcript, start, 'failed')])
    clearInterval(poll)
    this.stop()
    // A retry answers a message that came meanwhile, and does not compact.
    await closeTurn(engine, transcript, failure, this.inbox.hasNews ? undefined : unfinished).catch(
      (error: unknown) => (failure = this.report(error)),
    )
    await engine.changelog
      .catchUp(this.session.workspace)
      .catch((error: unknown) => engine.log.error('Cannot record what background commands changed', error))

    return {
      status: failure ? 'failed' : status,
      text: lastWords(transcript, start),
      ...spentOn(transcript.history.slice(start)),
      error: failure?.info,
    }
  }

  private converse(host: ReplyHost, config: Config, start: number): Promise<'completed' | 'interrupted'> {
    const { transcript } = host
    const scope = this.scope(transcript, config)
    return runLoop({
      ...host,
      hostFor: (checked, maxResultChars) => createCallHost(this.engine, scope, checked, maxResultChars),
      takeInbox: () => {
        // The store keeps the order of requests, so each message that raised the flag is delivered.
        this.inbox.hasNews = false
        return transcript.deliverInbox()
      },
      beforeEnd: async () => {
        if (!this.inbox.hasNews) await this.inbox.heed(await this.runEndHooks(transcript, start, 'completed'))
      },
      tryToEnd: () => this.tryToEnd(),
    })
  }

  private scope(transcript: Transcript, config: Config): CallScope & ContextScope {
    const { session, prompts, setup, hooks, models } = this
    return {
      session,
      prompts,
      setup,
      hooks,
      models,
      config,
      turn: transcript.turn,
      conversation: transcript.messages,
      signal: this.controller.signal,
      current: () => this.current(),
      warn: (text) => this.inbox.warn(text),
    }
  }

  private tryToEnd(): boolean {
    if (!this.inbox.hasNews) this.accepting = false
    return !this.accepting
  }

  private runEndHooks(
    transcript: Transcript,
    start: number,
    status: TurnStatus,
  ): Promise<Notice | undefined> {
    return turnEnd(this.hooks, { turn: transcript.turn, status, text: lastWords(transcript, start) })
  }

  /** Before the message is stored. Only one that may hold a key waits for the keychain, whose faults come again. */
  private async learnKeys(config: Config, message: string): Promise<void> {
    const mayHoldKey = /[\w-]{20}/.test(message)
    await Promise.allSettled([
      this.engine.models.learnKeys(config),
      mayHoldKey && this.models.open(this.session),
    ])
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
