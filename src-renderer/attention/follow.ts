import { movesAttention, needsUser } from '@shared/activity'
import { type Attention, isUnread } from '@shared/attention'
import type { LoomEvent } from '@shared/events'
import { call, hasCode } from '../client/call'
import { useConnection } from '../client/connection'
import { useSessions } from '../sessions/store'
import { useTasks } from '../tasks/store'
import { announce } from '../ui/announce'
import { coalesced } from '../ui/coalesced'
import { showError } from '../ui/errors'
import { shownId, useAttention } from './store'
import { dismissToast, toastQuestion, toastState } from './toast-store'

/** Keeps up with what needs the user, and tells the engine what they have seen. */
export function followAttention(): void {
  useSessions.subscribe(({ openId }, before) => openId !== before.openId && look())
  useTasks.subscribe(({ openId }, before) => openId !== before.openId && look())
  // A terminal may have worked in the same database, and a broken connection misses events.
  window.addEventListener('focus', load)
  document.addEventListener('visibilitychange', look)
  useConnection.subscribe(load)
  load()
}

export function applyToAttention(events: LoomEvent[]): void {
  if (events.some(movesAttention)) load()
  for (const event of events) {
    if (event.type === 'session_deleted') dismissToast(event.session_id)
    if (event.type === 'jobs' && event.asks && event.session_id !== shownId())
      toastQuestion(event.session_id, event.asks)
  }
}

const load = coalesced(async () => {
  if (useConnection.getState() !== 'open') return
  const { items } = await call('attention.list', {})
  take(items)
})

function look(): void {
  const id = shownId()
  if (id !== null) dismissToast(id)
  const { items } = useAttention.getState()
  if (items) take(items)
}

function take(listed: Attention[]): void {
  const isLooking = document.hasFocus() && !document.hidden
  const seen = listed.find((item) => isLooking && isUnread(item) && item.id === shownId())
  if (seen) markRead(seen.id)

  const before = useAttention.getState().items
  const known = new Map(before?.map((item) => [item.id, item]))
  // What has not changed keeps its identity, so that its row is not drawn again.
  const items = listed
    .filter((item) => item !== seen)
    .map((item) => {
      const earlier = known.get(item.id)
      return earlier && JSON.stringify(earlier) === JSON.stringify(item) ? earlier : item
    })
  if (items.length === before?.length && items.every((item, index) => item === before[index])) return
  useAttention.setState({ items })
  if (before) tell(items, known)
}

/** A toast is read out by itself. A conversation that has simply finished is not worth one. */
function tell(items: Attention[], known: Map<string, Attention>): void {
  const stateNow = new Map(items.map(({ id, state }) => [id, state]))
  for (const earlier of known.values()) {
    if (needsUser(earlier) && stateNow.get(earlier.id) !== earlier.state) dismissToast(earlier.id)
  }
  const news = items.filter(
    (item) => needsUser(item) && item.state !== known.get(item.id)?.state && item.id !== shownId(),
  )
  const isQuiet = ({ task, state }: Attention): boolean => !task && state === 'completed'
  for (const item of news) if (!isQuiet(item)) toastState(item)
  const finished = news.filter(isQuiet).map(({ title }) => `“${title}” has finished.`)
  if (finished.length > 0) announce(finished.join(' '))
}

export function markRead(id: string): void {
  call('attention.seen', { session_id: id }).catch((error: unknown) => {
    // Where the connection is down, it stays unread, and is marked when that is back.
    if (!hasCode(error, 'not_found') && useConnection.getState() === 'open') showError(error)
  })
}
