import { setMaxListeners } from 'node:events'
import type { SessionEvent, TurnResult } from '@shared/events'
import { addUsage, NO_USAGE, type Notice, type Reply, textOf, type UserBody } from '@shared/messages'
import type { Session } from '@shared/sessions'
import { brief } from '../agent/briefing'
import { runLoop } from '../agent/loop'
import type { Transcript } from '../agent/transcript'
import type { Config } from '../config/config'
import { LoomError, toLoomError } from '../errors'
import { hideKeys } from '../known-keys'
import type { Model } from '../models/model'
import { BUILT_IN_TOOLS } from '../tools/registry'
import { createCallHost } from './call-host'
import type { WorkspaceConfig } from './configs'
import type { Engine } from './engine'
import { existingFolder } from './folders'
import { closeTurn, withLease } from './lease'
import { chooseModel } from './model-access'
import { Prompts } from './prompts'
import { scheduleSnapshot } from './snapshots'
import { TurnHooks } from './turn-hooks'
import { TurnInbox } from './turn-inbox'
import { ignoredSettings, sessionStart, turnEnd, userMessage } from './turn-notices'

const POLL_MS = 500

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
  private model: { name: string; model: Model } | undefined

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
    this.hooks = new TurnHooks(engine, {
      session,
      signal,
      setup: this.setup,
      warn: (text) => this.inbox.warn(text),
    })
  }

  /** Rejects only if the message could not be stored. After `onStored`, a failure becomes the turn's result. */
  async run(message: UserBody | undefined, onStored: () => void): Promise<void> {
    const { engine } = this
    const { id, workspace } = this.session
    await existingFolder(workspace)
    const setup = await this.setup()
    const { config } = setup
    chooseModel(config, this.session.model)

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
      if (this.session.permission_mode !== 'read-only') scheduleSnapshot(engine, this.session, config)
      return this.drive(transcript, hideKeys(briefing.system), config)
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

  private async drive(transcript: Transcript, system: string, config: Config): Promise<TurnResult> {
    const { engine, prompts } = this
    const { signal } = this.controller
    const start = transcript.history.length
    const scope = {
      session: this.session,
      current: () => this.current(),
      turn: transcript.turn,
      config,
      signal,
      prompts,
      setup: this.setup,
      hooks: this.hooks,
      warn: (text: string) => this.inbox.warn(text),
    }
    const replies = (): Reply[] => transcript.history.slice(start).filter((body) => body.role === 'assistant')
    const lastWords = (): string => replies().slice(-1).map(textOf).join('')
    const atEnd = (status: TurnResult['status']): Promise<Notice | undefined> =>
      turnEnd(this.hooks, { turn: transcript.turn, status, text: lastWords() })
    const poll = setInterval(() => void this.heedOtherProcesses(), POLL_MS)
    let status: TurnResult['status'] = 'failed'
    let failure: LoomError | undefined
    try {
      await this.refresh()
      status = await runLoop({
        transcript,
        system,
        signal,
        tools: BUILT_IN_TOOLS,
        model: () => this.currentModel(),
        hostFor: (checked, maxResultChars) => createCallHost(engine, scope, checked, maxResultChars),
        emit: (event) => this.emit(event),
        takeInbox: () => {
          // The store keeps the order of requests, so each message that raised the flag is delivered.
          this.inbox.hasNews = false
          return transcript.deliverInbox()
        },
        beforeEnd: async () => {
          if (!this.inbox.hasNews) await this.inbox.heed(await atEnd('completed'))
        },
        tryToEnd: () => {
          if (!this.inbox.hasNews) this.accepting = false
          return !this.accepting
        },
      })
    } catch (error) {
      if (signal.aborted && error === signal.reason) status = 'interrupted'
      else failure = this.report(error)
    }
    this.accepting = false
    // The failure may be the one that keeps the hook from running, and is the one to report.
    if (failure) await Promise.allSettled([atEnd('failed')])
    clearInterval(poll)
    this.stop()
    await closeTurn(engine, transcript, failure).catch((error: unknown) => (failure = this.report(error)))
    await engine.changelog
      .catchUp(this.session.workspace)
      .catch((error: unknown) => engine.log.error('Cannot record what background commands changed', error))

    return {
      status: failure ? 'failed' : status,
      text: lastWords(),
      usage: replies().reduce((sum, reply) => addUsage(sum, reply.usage), NO_USAGE),
      error: failure?.info,
    }
  }

  /** Before the message is stored. Only one that may hold a key waits for the keychain, whose faults come again. */
  private async learnKeys(config: Config, message: string): Promise<void> {
    const mayHoldKey = /[\w-]{20}/.test(message)
    await Promise.allSettled([this.engine.models.learnKeys(config), mayHoldKey && this.currentModel()])
  }

  private async currentModel(): Promise<Model> {
    await this.current()
    if (this.model?.name === this.session.model) return this.model.model
    const { name, config } = chooseModel(
      (await this.engine.configs.load(this.session.workspace)).config,
      this.session.model,
    )
    this.model = { name, model: await this.engine.models.modelFor(name, config) }
    return this.model.model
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
