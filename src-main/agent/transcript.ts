import type { SessionEvent } from '@shared/events'
import type { Message, MessageBody } from '@shared/messages'
import { allPages } from '@shared/page'
import type { AppendOptions } from '../store/messages'
import type { Store } from '../store/store'
import { BoundedCache } from '../tools/files/bounded-cache'
import { HeldHistory } from './held-history'

/** Small enough that receiving one page never holds up the main thread. */
export const PAGE_SIZE = 200

/** Of so many compacted sessions, the next turn reads only what is new. Any other is no longer than its next request. */
const KEPT_SESSIONS = 4
const keptFor = new WeakMap<Store, BoundedCache<HeldHistory>>()

/** The messages that lead to `head`, by default the session's own. Oldest first. */
export async function readBranch(store: Store, sessionId: string, head?: number | null): Promise<Message[]> {
  if (head === null) return []
  const pages = await allPages(
    ({ limit, cursor }) => store.messages.page(sessionId, { limit, cursor: cursor ?? head?.toString() }),
    PAGE_SIZE,
  )
  return pages.reverse().flat()
}

/** A stretch of a transcript's messages, whole. */
export async function readWhole(
  store: Store,
  sessionId: string,
  stretch: readonly Message[],
): Promise<Message[]> {
  const whole: Message[] = []
  const seqs = stretch.map(({ seq }) => seq)
  for await (const page of pagesOf(store, sessionId, seqs)) whole.push(...page)
  return whole
}

/** `seqs` follow one another on a branch. */
async function* pagesOf(store: Store, sessionId: string, seqs: readonly number[]): AsyncGenerator<Message[]> {
  for (let from = 0; from < seqs.length; from += PAGE_SIZE) {
    const limit = Math.min(PAGE_SIZE, seqs.length - from)
    yield (await store.messages.page(sessionId, { limit, cursor: String(seqs[from + limit - 1]) })).items
  }
}

/** A leased session's history. Each message is stored first, then remembered, then announced. */
export class Transcript {
  /** What a compaction has folded or summarised is not whole in these two. `whole` reads it. */
  readonly messages: readonly Message[]
  readonly history: readonly MessageBody[]
  readonly news: readonly MessageBody[]
  readonly callIds: ReadonlySet<string>
  readonly sessionId: string
  /** Hears of each message that is added from now on. */
  onAdded: ((body: MessageBody) => void) | undefined
  private readonly held: HeldHistory
  private readonly store: Store
  private readonly emit: (event: SessionEvent) => void

  private constructor(
    store: Store,
    sessionId: string,
    held: HeldHistory,
    emit: (event: SessionEvent) => void,
  ) {
    this.store = store
    this.sessionId = sessionId
    this.held = held
    this.emit = emit
    this.messages = held.messages
    this.history = held.history
    this.news = held.news
    this.callIds = held.callIds
  }

  static async load(
    store: Store,
    sessionId: string,
    emit: (event: SessionEvent) => void,
  ): Promise<Transcript> {
    const kept = keptFor.get(store) ?? new BoundedCache<HeldHistory>({ weight: KEPT_SESSIONS })
    keptFor.set(store, kept)
    const earlier = kept.get(sessionId)
    // Any process may have gone on from there since, or have left that branch.
    const { goesOn, seqs } = await store.messages.since(sessionId, earlier?.messages.at(-1)?.seq)
    const held = earlier && goesOn ? earlier.forNextTurn() : new HeldHistory()
    for await (const page of pagesOf(store, sessionId, seqs)) for (const message of page) held.add(message)
    for (const id of await store.calls.ids(sessionId)) held.callIds.add(id)
    if (held.isCompacted) kept.set(sessionId, held, 1)
    return new Transcript(store, sessionId, held, emit)
  }

  /** The number of the latest turn. */
  get turn(): number {
    return this.messages.at(-1)?.turn ?? 0
  }

  whole(from: number, to: number): Promise<Message[]> {
    return readWhole(this.store, this.sessionId, this.messages.slice(from, to))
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

  private announce(message: Message): void {
    this.held.add(message)
    this.onAdded?.(message.body)
    this.emit({ type: 'message', message })
  }
}
