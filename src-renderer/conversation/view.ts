import type { LoomEvent } from '@shared/events'
import { applyEvent } from '@shared/live'
import type { Message } from '@shared/messages'
import type { Page } from '@shared/page'
import type { SessionView } from '@shared/session-operations'

/** Brings a view up to date. An event that it already holds, or one of another session, changes nothing. */
export function withEvent(view: SessionView, event: LoomEvent): SessionView {
  if (event.session_id !== view.session.id || event.seq <= view.event_seq) return view
  const next = { ...view, event_seq: event.seq, live: applyEvent(view.live, event) }
  switch (event.type) {
    case 'message':
      return { ...next, messages: withMessage(view.messages, event.message) }
    case 'inbox':
      return { ...next, inbox: event.items }
    case 'todos':
      return { ...next, todos: event.items }
    case 'session':
      return { ...next, session: event.session }
    default:
      return next
  }
}

/**
 * Takes a fresh view, but keeps the earlier pages that lead up to it, and the messages already drawn. Those of a
 * branch that has been left go.
 */
export function refreshed(old: SessionView | null, fresh: SessionView): SessionView {
  const drawn = new Map(old?.messages.items.map((message) => [message.seq, message]))
  const newest = fresh.messages.items.map((message) => drawn.get(message.seq) ?? message)
  const earlier: Message[] = []
  for (let at = drawn.get(newest[0]?.parent ?? NaN); at; at = drawn.get(at.parent ?? NaN)) earlier.push(at)
  const joins = old !== null && earlier.length > 0 && earlier.at(-1) === old.messages.items[0]
  const messages = joins
    ? { ...old.messages, items: [...earlier.reverse(), ...newest] }
    : { ...fresh.messages, items: newest }
  return { ...fresh, messages }
}

export function withEarlier(view: SessionView, earlier: Page<Message>): SessionView {
  const { items } = view.messages
  const unknown = earlier.items.filter(({ seq }) => seq < (items[0]?.seq ?? Infinity))
  return { ...view, messages: { items: [...unknown, ...items], next_cursor: earlier.next_cursor } }
}

/** Drops what came before the newest page. Its cursor leads back there. */
export function fromPage(view: SessionView, newest: Page<Message>): SessionView {
  const start = view.messages.items.findIndex(({ seq }) => seq === newest.items[0]?.seq)
  if (start <= 0) return view
  return { ...view, messages: { items: view.messages.items.slice(start), next_cursor: newest.next_cursor } }
}

function withMessage(page: Page<Message>, message: Message): Page<Message> {
  const before = page.items.findLastIndex(({ seq }) => seq <= message.seq)
  if (page.items[before]?.seq === message.seq) return page
  return { ...page, items: page.items.toSpliced(before + 1, 0, message) }
}
