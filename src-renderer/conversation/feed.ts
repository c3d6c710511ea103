import type { LoomEvent } from '@shared/events'
import type { Branch } from '@shared/history'
import { allItems } from '@shared/page'
import { create } from 'zustand'
import type { SessionView } from '@shared/session-operations'
import { messageOf } from '@shared/words'
import { call, hasCode } from '../client/call'
import { showError } from '../ui/errors'
import { fromPage, refreshed, withEarlier, withEvent } from './view'

export interface Spotlight {
  seq: number
  /** What a search found in the message. */
  words: string[]
  /** It has been scrolled to. */
  shown: boolean
}

export interface FeedState {
  sessionId: string | null
  view: SessionView | null
  branches: Branch[]
  spotlight: Spotlight | null
  error: string | null
}

/** For loading far back. A longer page would hold up the main process. */
export const LONG_PAGE = 300

const NOTHING: FeedState = { sessionId: null, view: null, branches: [], spotlight: null, error: null }

/** One session as it is drawn: got once, then kept up to date by events. */
export class Feed {
  readonly store = create<FeedState>(() => NOTHING)
  /** The events that have come since the latest `sessions.get` was sent, while it is under way. */
  private arrivedMeanwhile: LoomEvent[] | null = null
  private readonly onGone?: (sessionId: string) => void

  /** Without `onGone`, a deleted session is an error like any other. */
  constructor(onGone?: (sessionId: string) => void) {
    this.onGone = onGone
  }

  show(sessionId: string | null): void {
    this.arrivedMeanwhile = null
    this.store.setState({ ...NOTHING, sessionId })
    void this.load()
  }

  async load(): Promise<void> {
    const { sessionId } = this.store.getState()
    if (sessionId === null) return
    const events: LoomEvent[] = []
    this.arrivedMeanwhile = events
    try {
      const [fresh, branches] = await Promise.all([
        call('sessions.get', { session_id: sessionId }),
        allItems((query) => call('sessions.branches', { session_id: sessionId, ...query })),
      ])
      if (this.arrivedMeanwhile !== events) return
      this.store.setState(({ view }) => ({
        view: events.reduce(withEvent, refreshed(view, fresh)),
        branches,
        error: null,
      }))
    } catch (error) {
      if (this.arrivedMeanwhile !== events) return
      if (this.onGone && hasCode(error, 'not_found')) this.onGone(sessionId)
      else if (this.store.getState().view) showError(error)
      else this.store.setState({ error: messageOf(error) })
    } finally {
      if (this.arrivedMeanwhile === events) this.arrivedMeanwhile = null
    }
  }

  apply(batch: LoomEvent[]): void {
    const { sessionId, view } = this.store.getState()
    const events = batch.filter(({ session_id }) => session_id === sessionId)
    if (events.length === 0) return
    for (const event of events) this.arrivedMeanwhile?.push(event)
    if (view) this.store.setState({ view: events.reduce(withEvent, view) })
    if (events.some(({ type }) => type === 'rewound')) void this.load()
  }

  async loadEarlier(limit?: number): Promise<void> {
    const { view } = this.store.getState()
    const cursor = view?.messages.next_cursor
    if (!view || !cursor) return
    const page = await call('sessions.messages', { session_id: view.session.id, cursor, limit })
    this.store.setState((state) =>
      state.view?.session.id === view.session.id && state.view.messages.next_cursor === cursor
        ? { view: withEarlier(state.view, page) }
        : state,
    )
  }

  /** `isStillWanted` is asked after the wait, in which the user may have scrolled up. */
  async dropEarlier(keep: number, isStillWanted: () => boolean): Promise<void> {
    const { sessionId } = this.store.getState()
    if (sessionId === null) return
    const newest = await call('sessions.messages', { session_id: sessionId, limit: keep })
    if (isStillWanted()) this.store.setState(({ view }) => ({ view: view && fromPage(view, newest) }))
  }
}
