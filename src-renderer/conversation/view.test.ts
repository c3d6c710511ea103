import { IDLE } from '@shared/live'
import { type Message, NO_USAGE } from '@shared/messages'
import { expect, test } from 'vitest'
import type { SessionView } from '@shared/session-operations'
import { refreshed, withEarlier, withEvent } from './view'

const message = (seq: number, parent = seq - 1): Message => ({
  seq,
  parent,
  turn: 1,
  created_at: 0,
  body: { role: 'notice', text: '' },
})
const viewOf = (seqs: number[], cursor: string | null = null): SessionView => ({
  session: {
    id: 's',
    kind: 'conversation',
    parent: null,
    workspace: '/w',
    title: '',
    model: 'm',
    permission_mode: 'ask',
    thinking: null,
    cost: null,
    context: null,
    status: 'idle',
    unread: null,
    turns: 1,
    usage: NO_USAGE,
    created_at: 0,
    updated_at: 0,
  },
  messages: { items: seqs.map((seq) => message(seq)), next_cursor: cursor },
  inbox: [],
  todos: [],
  live: IDLE,
  event_seq: 5,
})
const seqsOf = (view: SessionView) => view.messages.items.map(({ seq }) => seq)

test('text that the view already holds, or that of another session, is not added', () => {
  const events = [
    { seq: 5, session_id: 's', delta: 'old' },
    { seq: 6, session_id: 'other', delta: 'theirs' },
    { seq: 7, session_id: 's', delta: 'new' },
  ]
  const view = events.reduce((view, event) => withEvent(view, { type: 'text', ...event }), viewOf([]))
  expect(view.live.draft).toEqual([{ type: 'text', text: 'new' }])
})

test('a message that comes both in the view and as an event is shown once', () => {
  const view = withEvent(viewOf([1, 2]), { type: 'message', seq: 6, session_id: 's', message: message(1) })
  expect(seqsOf(view)).toEqual([1, 2])
})

test('a refresh keeps the earlier pages that were loaded', () => {
  const paged = withEarlier(viewOf([3, 4], 'a'), { items: [message(1), message(2)], next_cursor: null })
  const view = refreshed(paged, viewOf([4, 5], 'b'))
  expect(seqsOf(view)).toEqual([1, 2, 3, 4, 5])
  expect(view.messages.next_cursor).toBeNull()
})

test('a refresh never leaves a gap in the conversation', () => {
  const view = refreshed(viewOf([1, 2]), viewOf([8, 9], 'b'))
  expect(seqsOf(view)).toEqual([8, 9])
  expect(view.messages.next_cursor).toBe('b')
})

test('a refresh drops the messages of a branch that was left', () => {
  const rewound = { ...viewOf([]), messages: { items: [message(2), message(9, 2)], next_cursor: 'b' } }
  expect(seqsOf(refreshed(viewOf([1, 2, 3, 4]), rewound))).toEqual([1, 2, 9])
  expect(seqsOf(refreshed(viewOf([1, 2, 3, 4]), viewOf([])))).toEqual([])
})
