import { isIP } from 'node:net'
import type { LoomEvent } from '@shared/events'
import type { Message } from '@shared/messages'
import type { Session } from '@shared/sessions'
import type { ModelConfig } from '@shared/settings'
import { TOUR_MODEL } from '@shared/tour'
import { askForTitle, titleInReply } from '../../agent/title'
import { LoomError } from '../../errors'
import { costOf } from '../../models/cost'
import { configuredUrl } from '../../models/endpoint'
import { modelForRole } from '../../models/routing'
import { ownLedger } from '../../store/ledger'
import { titleOf } from '../../store/messages'
import { withTimeLimit } from '../../time-limit'
import type { Engine } from '../engine'
import { sessionModel } from '../model-access'
import { TurnModels } from '../turns/models'
import { checkSpending } from '../turns/spending'
import { Tally } from '../turns/tally'
import type { Turns } from '../turns/turns'

const TIMEOUT_MS = 60_000
/** How often a request may give way to a turn, before the first message stays the title. */
const MAX_TRIES = 3
const PRIVATE_NAME = /^[^.]+$|\.(?:localhost|local|lan|internal|home\.arpa|ts\.net)$/

interface Wish {
  /** The first message, and the title that was cut from it. */
  opening: { text: string; title: string }
  /** The session's model has answered, so its server works. */
  isDue: boolean
  tries: number
}

/** A hosted service answers many at once. Anything else may be somebody's computer, with one slot. */
export function servesMany(config: ModelConfig): boolean {
  const { protocol, hostname } = configuredUrl(config)
  return (
    protocol === 'https:' && config.provider !== 'ollama' && !isIP(hostname) && !PRIVATE_NAME.test(hostname)
  )
}

/** Has a model name each new conversation, one at a time. Nothing waits for it, and the first message is the fallback. */
export class Titles {
  private readonly engine: Engine
  private readonly turns: Turns
  private readonly wishes = new Map<string, Wish>()
  /** New conversations, until their first message. */
  private readonly untitled = new Set<string>()
  /** Ends a request that would keep a turn waiting. */
  private givesWay: AbortController | undefined
  private isBusy = false
  private hasNews = false

  constructor(engine: Engine, turns: Turns) {
    this.engine = engine
    this.turns = turns
    if (engine.audience) engine.hub.subscribe((event) => this.take(event))
  }

  /** Also a title that equals the first message is the user's from now on. */
  forget(id: string): void {
    this.untitled.delete(id)
    this.wishes.delete(id)
  }

  private take(event: LoomEvent): void {
    const id = event.session_id
    switch (event.type) {
      case 'session':
        if (event.session.kind === 'conversation' && event.session.title === '' && !this.wishes.has(id))
          this.untitled.add(id)
        return
      case 'message':
        return this.hear(id, event.message)
      case 'turn_started':
      case 'prompt_closed':
        return this.givesWay?.abort()
      case 'turn_ended':
      case 'prompt':
        return this.goOn()
      case 'rewound':
      case 'session_deleted':
        return this.forget(id)
      default:
        return
    }
  }

  private hear(id: string, { body }: Message): void {
    if (body.role === 'user' && this.untitled.delete(id) && body.text.trim() !== '')
      this.wishes.set(id, { opening: { text: body.text, title: titleOf(body) }, isDue: false, tries: 0 })
    const wish = this.wishes.get(id)
    if (body.role !== 'assistant' || body.stop === 'interrupted' || !wish || wish.isDue) return
    wish.isDue = true
    this.goOn()
  }

  private goOn(): void {
    this.hasNews = true
    if (!this.isBusy && this.wishes.size > 0) void this.work()
  }

  private async work(): Promise<void> {
    const { closing, log } = this.engine
    this.isBusy = true
    while (this.hasNews) {
      this.hasNews = false
      for (const [id, wish] of this.wishes) {
        if (!wish.isDue || closing.aborted) continue
        const isSettled = await this.fulfil(id, wish).catch((error: unknown) => {
          // The model's faults, a limit and a deletion are no faults of Loom's, and turns report the first two.
          if (!closing.aborted && !(error instanceof LoomError)) log.error('A session got no title', error)
          return true
        })
        if (isSettled) this.wishes.delete(id)
      }
    }
    this.isBusy = false
  }

  /** False where it has to wait for the server to be free. */
  private async fulfil(id: string, wish: Wish): Promise<boolean> {
    const { engine } = this
    const { store, hub, closing } = engine
    const session = await store.sessions.get(id)
    const { config } = await engine.configs.load(session.workspace)
    if (!config.titles || session.model === TOUR_MODEL || session.title !== wish.opening.title) return true

    const name = modelForRole(config.models, 'extractor', session.model)
    const mayCompete = !servesMany(sessionModel(config, name))
    if (mayCompete && (hub.isAtWork || hub.snapshot(id).live.running)) return false
    const overtaken = new AbortController()
    this.givesWay = mayCompete ? overtaken : undefined
    const signal = withTimeLimit(AbortSignal.any([closing, overtaken.signal]), TIMEOUT_MS)
    try {
      const title = await this.ask({ ...session, model: name }, wish, signal)
      if (title === undefined) return !overtaken.signal.aborted || ++wish.tries >= MAX_TRIES
      if (!this.wishes.has(id)) return true
      const titled = await store.sessions.retitle(id, wish.opening.title, title)
      this.turns.update(titled)
      hub.announce(titled)
      return true
    } finally {
      this.givesWay = undefined
    }
  }

  /** What the request costs is the session's, and counts against its limit. */
  private async ask(session: Session, { opening }: Wish, signal: AbortSignal): Promise<string | undefined> {
    const { engine } = this
    const { store, hub, closing, configs } = engine
    const { id } = session
    const { model, facts } = await new TurnModels(engine, closing).known(session)
    if (facts.price) {
      const { spending_limit } = (await configs.load(session.workspace)).config
      await checkSpending(engine, spending_limit, {
        tally: new Tally(),
        ledger: ownLedger(id, session.turns),
      })
    }
    const reply = await askForTitle(model, opening.text, signal)
    closing.throwIfAborted()
    if (reply.usage.input_tokens > 0) {
      await store.messages.charge(id, reply.usage, costOf(reply.usage, facts.price))
      hub.announce(await store.sessions.get(id))
    }
    return titleInReply(reply)
  }
}
