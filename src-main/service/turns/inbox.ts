import type { Notice, UserBody } from '@shared/messages'
import type { InboxItem } from '@shared/sessions'
import { LoomError } from '../../errors'
import type { Engine } from '../engine'

/** A turn_end hook that is never content must not keep a turn going for ever. */
const MAX_OBJECTIONS = 3

/** A user's message with what hooks said of it, or one notice. The ids come once it is stored. */
interface News {
  ids: number[]
}

/** What comes up during a turn waits here, since nothing may come between a reply and its results. */
export class TurnInbox {
  /** What waits for the model's answer. The store keeps the order of requests, so none of it is delivered yet. */
  private readonly news = new Set<News>()
  /** The turn has gone on for the sake of the news. Without any, its next step would have nothing to answer. */
  private isAwaited = false
  private readonly engine: Engine
  private readonly sessionId: string
  private readonly warned = new Set<string>()
  private objections = 0

  constructor(engine: Engine, sessionId: string) {
    this.engine = engine
    this.sessionId = sessionId
  }

  get hasNews(): boolean {
    return this.news.size > 0
  }

  /** Whether the turn cannot end yet. */
  holdsTurn(): boolean {
    this.isAwaited = this.hasNews
    return this.isAwaited
  }

  /** Right before the store delivers what waits. */
  handOver(): void {
    this.news.clear()
    this.isAwaited = false
  }

  async add(body: UserBody | Notice, notices: Notice[] = []): Promise<void> {
    const news: News = { ids: [] }
    if (body.role === 'user' || body.for_model !== undefined) this.news.add(news)
    const items = await this.engine.store.messages
      .enqueue(this.sessionId, body, ...notices)
      .catch((error) => {
        this.news.delete(news)
        throw error
      })
    news.ids = lastIds(items, 1 + notices.length)
    this.show(items)
  }

  /** The message keeps its place. */
  async replace(id: number, message: UserBody, notices: Notice[]): Promise<void> {
    const news = this.waiting(id)
    const { messages } = this.engine.store
    const items = await messages.requeue(this.sessionId, { id, body: message }, news.ids.slice(1), notices)
    news.ids = [id, ...lastIds(items, notices.length)]
    this.show(items)
  }

  async withdraw(id: number): Promise<void> {
    const news = this.waiting(id)
    if (this.isAwaited && this.news.size === 1) throw tooLate()
    this.news.delete(news)
    const items = await this.engine.store.messages.dequeue(this.sessionId, news.ids).catch((error) => {
      this.news.add(news)
      throw error
    })
    this.show(items)
  }

  /** Once in a turn. */
  async warn(text: string): Promise<void> {
    if (this.warned.has(text)) return
    this.warned.add(text)
    await this.add({ role: 'notice', text, warning: true })
  }

  /** Sends the model back to work. */
  async heed(objection: Notice | undefined): Promise<void> {
    if (!objection) return
    if (++this.objections <= MAX_OBJECTIONS) return this.add(objection)
    await this.warn(`The turn ends, though a hook has objected ${this.objections} times. ${objection.text}`)
  }

  private waiting(id: number): News {
    const news = [...this.news].find(({ ids }) => ids[0] === id)
    if (!news) throw tooLate()
    return news
  }

  private show(items: InboxItem[]): void {
    this.engine.hub.emit(this.sessionId, { type: 'inbox', items })
  }
}

export function tooLate(): LoomError {
  return new LoomError(
    'not_found',
    'That message no longer waits: it has gone to the model, or was withdrawn.',
  )
}

function lastIds(items: InboxItem[], count: number): number[] {
  return items.slice(items.length - count).map(({ id }) => id)
}
