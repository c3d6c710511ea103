import { type MessageBody, NO_USAGE, type Reply } from '@shared/messages'
import { expect, test } from 'vitest'
import { linesOf } from './diff-lines'
import { rowKeyOf, toRows, withTurnEnds } from './rows'

const reply = (parts: Reply['parts'], stop: Reply['stop'] = 'end'): Reply => ({
  role: 'assistant',
  parts,
  stop,
  model: 'm',
  origin: 'o',
  usage: NO_USAGE,
})
const call = (id: string) => ({ type: 'tool_call', id, name: 'read_file', arguments: '{}' }) as const
const result = (id: string) =>
  ({ role: 'tool', call_id: id, name: 'read_file', outcome: 'ok', text: 't', summary: 's' }) as const
const stored = (body: MessageBody, seq: number) => ({ seq, parent: null, turn: 1, created_at: 0, body })
const rowsOf = (...bodies: MessageBody[]) => toRows(bodies.map(stored))

test('results stand in the order of their calls, whichever finished first', () => {
  const rows = rowsOf(reply([call('a'), call('b'), call('c')]), result('c'), result('a'))
  expect(rows.map(({ key, type }) => `${key} ${type}`)).toEqual([
    'call a result',
    'call b open-call',
    'call c result',
  ])
})

test('a result whose call is on an earlier page is still shown', () => {
  expect(rowsOf(result('a'))).toMatchObject([{ type: 'result' }])
})

test.each([
  [reply([{ type: 'text', text: 'a' }], 'interrupted'), 'Stopped'],
  [reply([call('a')], 'length'), 'cut off'],
  [reply([], 'refused'), 'declined'],
  [reply([{ type: 'text', text: '\n' }]), 'without an answer'],
  [reply([{ type: 'thinking', text: 'hm' }]), 'without an answer'],
])('a reply that is not whole says so (%#)', (body, words) => {
  expect(rowsOf(body).at(-1)).toMatchObject({ type: 'remark', text: expect.stringContaining(words) })
})

test('a turn ends after its last step, once it is over', () => {
  const user = { role: 'user', text: '', images: [] } satisfies MessageBody
  const bodies = [
    user,
    reply([{ type: 'text', text: 'a' }]),
    { role: 'notice', text: 'Undone' } as const,
    user,
  ]
  const rows = toRows(bodies.map((body, seq) => ({ ...stored(body, seq), turn: seq < 3 ? 1 : 2 })))
  const keys = (count: number, isWorking: boolean) =>
    withTurnEnds(rows.slice(0, count), isWorking).map(({ key }) => key)
  expect(keys(4, true)).toEqual(['0', '1.0', 'end 1', '2', '3'])
  expect(keys(4, false).at(-1)).toBe('end 2')
  expect(keys(3, true)).toContain('end 1')
})

test('a branch is marked where it parts, unless that is on an earlier page', () => {
  const branches = [null, 3, 5].map((parts_after, head) => ({
    head,
    parts_after,
    title: '',
    messages: 1,
    updated_at: 0,
  }))
  const messages = [5, 6].map((seq) => stored({ role: 'user', text: '', images: [] }, seq))
  expect(toRows(messages, branches).map(({ key }) => key)).toEqual(['branch 0', '5', 'branch 2', '6'])
})

test.each([
  [['C++ (old'], '7.0'],
  [['PLAIN'], '7.1'],
  [['a.txt'], 'call a'],
  [[], '7.1'],
])('a match of %j in a reply leads to the row %s', (words, key) => {
  const parts: Reply['parts'] = [
    { type: 'thinking', text: 'plain c++ (old' },
    { type: 'text', text: 'plain a-txt' },
    { ...call('a'), arguments: '{"path":"a.txt"}' },
  ]
  expect(rowKeyOf(stored(reply(parts), 7), words)).toBe(key)
})

test('a removed line has its old number, and the others their new one', () => {
  const lines = linesOf({ old_start: 10, new_start: 20, lines: [' a', '-b', '+c', '+d', ' e', '-f'] })
  expect(lines.map(({ number }) => number)).toEqual([20, 11, 21, 22, 23, 13])
})
