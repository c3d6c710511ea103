import type { Notice, UserBody } from '@shared/messages'
import type { Engine } from './engine'

/** A turn_end hook that is never content must not keep a turn going for ever. */
const MAX_OBJECTIONS = 3

/** What comes up during a turn waits here, since nothing may come between a reply and its results. */
export class TurnInbox {
  /** Something waits that the model has to answer, so the turn cannot end. */
  hasNews = false
  private readonly engine: Engine
  private readonly sessionId: string
  private readonly warned = new Set<string>()
  private objections = 0

  constructor(engine: Engine, sessionId: string) {
    this.engine = engine
    this.sessionId = sessionId
  }

  async add(body: UserBody | Notice): Promise<void> {
    if (body.role === 'user' || body.for_model !== undefined) this.hasNews = true
    const items = await this.engine.store.messages.enqueue(this.sessionId, body)
    this.engine.hub.emit(this.sessionId, { type: 'inbox', items })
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
}
