import { needsUser } from '@shared/activity'
import type { Attention } from '@shared/attention'
import { call } from '../client/call'
import { goToSession, titleOf } from '../sessions/actions'
import { openSession, useSessions } from '../sessions/store'
import { openTask } from '../tasks/store'
import { announce } from '../ui/announce'
import { showError } from '../ui/errors'
import { showNews } from '../ui/news'
import { byUrgency, lookOf } from './looks'
import { shownId, useAttention } from './store'
import { dismissToast } from './toast-store'

/** Shows a conversation or a task of any workspace. For one of their children, it shows the one at the top. */
export function goTo(id: string): void {
  dismissToast(id)
  const item = useAttention.getState().items?.find((each) => each.id === id)
  if (item?.task) return openTask(id)
  if (item) return void goToSession(item).catch(showError)
  call('sessions.get', { session_id: id })
    .then(({ session }) => {
      if (session.kind === 'task') return openTask(id)
      return session.parent ? goTo(session.parent.id) : goToSession(session)
    })
    .catch(showError)
}

export function nextSession(): void {
  moveBy(1)
}

export function previousSession(): void {
  moveBy(-1)
}

/** Goes round all that wait or are unread, in every workspace. */
export function nextThatNeedsMe(): void {
  const all = (useAttention.getState().items ?? []).filter(needsUser).toReversed().toSorted(byUrgency)
  const next: Attention | undefined = all[(all.findIndex(({ id }) => id === shownId()) + 1) % all.length]
  if (!next || next.id === shownId()) return showNews('No other session needs you.')
  goTo(next.id)
  announce(`${next.title}: ${lookOf(next).label}`)
}

function moveBy(step: 1 | -1): void {
  const { sessions, openId } = useSessions.getState()
  if (!sessions?.length) return
  const at = sessions.findIndex(({ id }) => id === openId)
  const next = sessions.at(at < 0 ? Math.min(step, 0) : (at + step) % sessions.length)
  if (!next) return
  openSession(next.id)
  announce(titleOf(next))
}
