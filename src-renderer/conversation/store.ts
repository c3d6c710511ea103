import type { SessionView } from '@shared/contract'
import type { LoomEvent } from '@shared/events'
import type { Branch } from '@shared/history'
import { allItems } from '@shared/page'
import { create } from 'zustand'
import { messageOf } from '@shared/words'
import { call, hasCode } from '../client/call'
import { forgetSession } from '../sessions/store'
import { showError } from '../ui/errors'
import { fromPage, refreshed, withEarlier, withEvent } from './view'

interface Spotlight {
  seq: number
  /** What a search found in the message. */
  words: string[]
  /** It has been scrolled to. */
  shown: boolean
}

interface ConversationState {
  sessionId: string | null
  view: SessionView | null
  branches: Branch[]
  spotlight: Spotlight | null
  error: string | null
}

const NOTHING: ConversationState = { sessionId: null, view: null, branches: [], spotlight: null, error: null }

export const useConversation = create<ConversationState>(() => NOTHING)

/** The events that have come since the latest `sessions.get` was sent, while it is under way. */
let arrivedMeanwhile: LoomEvent[] | null = null

export function showConversation(sessionId: string | null): void {
  arrivedMeanwhile = null
  useConversation.setState({ ...NOTHING, sessionId })
  void loadConversation()
}

/** Leads to a message of the open session. The view is got afresh, as the branch may just have been switched. */
export function spotlight(message: Omit<Spotlight, 'shown'>): void {
  useConversation.setState({ view: null, spotlight: { ...message, shown: false } })
  void loadConversation()
}

export function noteSpotlightShown(): void {
  useConversation.setState(({ spotlight }) => ({ spotlight: spotlight && { ...spotlight, shown: true } }))
}

export function dropSpotlight(): void {
  useConversation.setState({ spotlight: null })
}

export async function loadConversation(): Promise<void> {
  const { sessionId } = useConversation.getState()
  if (sessionId === null) return
  const events: LoomEvent[] = []
  arrivedMeanwhile = events
  try {
    const [fresh, branches] = await Promise.all([
      call('sessions.get', { session_id: sessionId }),
      allItems((query) => call('sessions.branches', { session_id: sessionId, ...query })),
    ])
    if (arrivedMeanwhile !== events) return
    useConversation.setState(({ view }) => ({
      view: events.reduce(withEvent, refreshed(view, fresh)),
      branches,
      error: null,
    }))
  } catch (error) {
    if (arrivedMeanwhile !== events) return
    if (hasCode(error, 'not_found')) forgetSession(sessionId)
    else if (useConversation.getState().view) showError(error)
    else useConversation.setState({ error: messageOf(error) })
  } finally {
    if (arrivedMeanwhile === events) arrivedMeanwhile = null
  }
}

export function applyToConversation(events: LoomEvent[]): void {
  for (const event of events) arrivedMeanwhile?.push(event)
  useConversation.setState((state) => (state.view ? { view: events.reduce(withEvent, state.view) } : state))
  const { sessionId } = useConversation.getState()
  if (events.some(({ type, session_id }) => type === 'rewound' && session_id === sessionId))
    void loadConversation()
}

export async function loadEarlierMessages(limit?: number): Promise<void> {
  const { view } = useConversation.getState()
  const cursor = view?.messages.next_cursor
  if (!view || !cursor) return
  const page = await call('sessions.messages', { session_id: view.session.id, cursor, limit })
  useConversation.setState((state) =>
    state.view?.session.id === view.session.id && state.view.messages.next_cursor === cursor
      ? { view: withEarlier(state.view, page) }
      : state,
  )
}

/** `isStillWanted` is asked after the wait, in which the user may have scrolled up. */
export async function dropEarlierMessages(keep: number, isStillWanted: () => boolean): Promise<void> {
  const { sessionId } = useConversation.getState()
  if (sessionId === null) return
  const newest = await call('sessions.messages', { session_id: sessionId, limit: keep })
  if (isStillWanted()) useConversation.setState(({ view }) => ({ view: view && fromPage(view, newest) }))
}

export function isWorking({ view }: ConversationState): boolean {
  return view !== null && (view.live.running || view.session.status === 'elsewhere')
}

export function hasPrompt({ view }: ConversationState): boolean {
  return Boolean(view?.live.prompts.length)
}

export function stopTurn(): void {
  const state = useConversation.getState()
  if (state.sessionId !== null && isWorking(state)) {
    call('sessions.stop', { session_id: state.sessionId }).catch(showError)
  }
}
