import type { LoomEvent } from '@shared/events'
import { call } from '../client/call'
import { forgetSession } from '../sessions/store'
import { showError } from '../ui/errors'
import { Feed, type FeedState, type Spotlight } from './feed'

export const conversationFeed = new Feed(forgetSession)
export const useConversation = conversationFeed.store

/** What is on screen and follows the engine: the conversation, and what is shown of other sessions. */
interface Follower {
  apply(events: LoomEvent[]): void
  /** Events may have been missed. */
  load?(): Promise<void>
}

const followers = new Set<Follower>([conversationFeed])

/** Returns the way to stop following. */
export function follow(follower: Follower): () => void {
  followers.add(follower)
  return () => void followers.delete(follower)
}

export function showConversation(sessionId: string | null): void {
  conversationFeed.show(sessionId)
}

/** Leads to a message of the open session. The view is got afresh, as the branch may just have been switched. */
export function spotlight(message: Omit<Spotlight, 'shown'>): void {
  useConversation.setState({ view: null, spotlight: { ...message, shown: false } })
  void conversationFeed.load()
}

export function noteSpotlightShown(): void {
  useConversation.setState(({ spotlight }) => ({ spotlight: spotlight && { ...spotlight, shown: true } }))
}

export function dropSpotlight(): void {
  useConversation.setState({ spotlight: null })
}

export async function loadConversation(): Promise<void> {
  await Promise.all([...followers].map(async (follower) => follower.load?.()))
}

export function applyToConversation(events: LoomEvent[]): void {
  for (const follower of followers) follower.apply(events)
}

export function isWorking({ view }: FeedState): boolean {
  return view !== null && (view.live.running || view.session.status === 'elsewhere')
}

export function hasPrompt({ view }: FeedState): boolean {
  return Boolean(view?.live.prompts.length)
}

export function stopTurn(): void {
  const state = useConversation.getState()
  if (state.sessionId !== null && isWorking(state)) {
    call('sessions.stop', { session_id: state.sessionId }).catch(showError)
  }
}
