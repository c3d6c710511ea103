import type { SessionEvent } from '@shared/events'
import { callsOf, type Message, type MessageBody } from '@shared/messages'
import { allPages } from '@shared/page'
import type { AppendOptions } from '../store/messages'
import type { Store } from '../store/store'

/** Small enough that receiving one page never holds up the main thread. */
export const PAGE_SIZE = 200

/** The messages that lead to `head`, by default the session's own. Oldest first. */
export async function readBranch(store: Store, sessionId: string, head?: number | null): Promise<Message[]> {
  if (head === null) return []
  const pages = await allPages(
    ({ limit, cursor }) => store.messages.page(sessionId, { limit, cursor: cursor ?? head?.toString() }),
    PAGE_SIZE,
  )
  return pages.reverse().flat()
}

/** A leased session's history. Each message is stored first, then remembered, then announced. */
export class Transcript {
  readonly messages: Message[] = []
  readonly history: MessageBody[] = []
  /** The notices for the model. Each step looks through them, and so need not look through all of the history. */
  readonly news: MessageBody[] = []
  /** The number of the latest turn. */
  turn = 0
  /** Also of other branches. Undo and crash recovery know a call by its id, so none of these may come again. */
  readonly callIds = new Set<string>()
  readonly sessionId: string
  /** Hears of each message that is added from now on. */
  onAdded: ((body: MessageBody) => void) | undefined
  private readonly store: Store
  private readonly emit: (event: SessionEvent) => void

  private constructor(store: Store, sessionId: string, emit: (event: SessionEvent) => void) {
    this.store = store
    this.sessionId = sessionId
    this.emit = emit
  }

  static async load(
    store: Store,
    sessionId: string,
    emit: (event: SessionEvent) => void,
  ): Promise<Transcript> {
    const transcript = new Transcript(store, sessionId, emit)
    for (const message of await readBranch(store, sessionId)) transcript.remember(message)
    for (const id of await store.calls.ids(sessionId)) transcript.callIds.add(id)
    return transcript
  }

  async append(body: MessageBody, options?: AppendOptions): Promise<void> {
    this.announce(await this.store.messages.append(this.sessionId, body, options))
  }

  /** Takes in what was typed, or undone, since the last step. */
  async deliverInbox(opensTurn = false): Promise<void> {
    const delivered = await this.store.messages.deliver(this.sessionId, opensTurn)
    for (const message of delivered) this.announce(message)
    if (delivered.length > 0) this.emit({ type: 'inbox', items: [] })
  }

  private remember(message: Message): void {
    const { body, turn } = message
    if (body.role === 'assistant') for (const { id } of callsOf(body)) this.callIds.add(id)
    if (body.role === 'notice' && body.for_model) this.news.push(body)
    this.messages.push(message)
    this.history.push(body)
    this.turn = turn
  }

  private announce(message: Message): void {
    this.remember(message)
    this.onAdded?.(message.body)
    this.emit({ type: 'message', message })
  }
}
