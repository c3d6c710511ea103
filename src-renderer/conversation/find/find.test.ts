import { IDLE } from '@shared/live'
import type { ToolResult } from '@shared/messages'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { patternOf, type Row } from '../rows'
import { drawnMatch } from './drawn-match'
import { carriedOver, matchAt, matchNear, ordinalOf } from './hits'
import { plainText } from './plain-text'
import { SessionText } from './session-text'

const matches = (query: string, text: string) => [...text.matchAll(patternOf([query]) ?? /$^/g)]
const hitsOf = (counts: Record<string, number>) =>
  Object.entries(counts).map(([key, count], index) => ({ key, count, index: index * 10 }))

test.each([
  ['a **bold** `co*de` [link](https://a.test) ~~gone~~', 'a bold co*de link gone'],
  ['# Title\n\n> quoted _words_', 'Title\nquoted words'],
  ['- [x] done\n  1. below\n- snake_case_name', 'done\nbelow\nsnake_case_name'],
  ['| a | *b* |\n| - | - |\n| 1 | 2 |', 'a\nb\n1\n2'],
  ['```js\nlet a = "**"\n```', 'let a = "**"'],
  ['1 < 2 & \\*plain\\* <b>tag</b>', '1 < 2 & *plain* <b>tag</b>'],
  ['![chart](a.png)', '[Image: chart, a.png]'],
])('%j is searched as it reads', (markdown, text) => {
  expect(plainText(markdown)).toBe(text)
})

test.each([
  ['a.c', 'abc a.c', 1],
  ['ÉCOLE', 'école e\u0301cole', 2],
  ['two words', 'two\n  words', 1],
  [' x', `${' '.repeat(100_000)}y x`, 1],
  ['  ', 'a  b', 0],
])('%j is found as it is written (%#)', (query, text, count) => {
  expect(matches(query, text)).toHaveLength(count)
})

test('any text finds itself', () => {
  fc.assert(
    fc.property(fc.oneof(fc.string(), fc.string({ unit: 'binary' })), (query) => {
      fc.pre(query.trim() !== '')
      expect(matches(query, `<${query}>`)).not.toEqual([])
    }),
    { seed: 1 },
  )
})

test('stepping visits each match once, and goes round at both ends', () => {
  const hits = hitsOf({ a: 2, b: 1, c: 3 })
  const ordinals = [-1, 0, 1, 2, 3, 4, 5, 6].map((at) => ordinalOf(hits, matchAt(hits, at)!))
  expect(ordinals).toEqual([5, 0, 1, 2, 3, 4, 5, 0])
  expect(matchAt([], 0)).toBeNull()
})

test('a search starts at the last match up to the view, or else at the first', () => {
  const hits = hitsOf({ a: 1, b: 2, c: 1 })
  expect([matchNear(hits, 15), matchNear(hits, -1)]).toEqual([
    { key: 'b', nth: 1 },
    { key: 'a', nth: 0 },
  ])
})

test('the present match stays when earlier pages come, and when its reply is stored', () => {
  const [before, match] = [hitsOf({ b: 1, live: 3 }), { key: 'live', nth: 1 }]
  expect(carriedOver(match, before, hitsOf({ a: 5, b: 1, live: 3 }))).toEqual(match)
  expect(carriedOver(match, before, hitsOf({ b: 1, c: 3 }))).toEqual({ key: 'c', nth: 1 })
  expect(carriedOver(match, before, [])).toBeNull()
})

test('a match is told from one in a label of its card', () => {
  const drawn = matches('1', 'Edited +1 −1\nlet a = 1\nlet b = 1')
  expect(drawnMatch(drawn, matches('1', 'Edited\nlet a = 1\nlet b = 1'), 0)).toBe(drawn[2])
})

test('what the model was told counts only where the card itself has no match, and a draft counts too', async () => {
  const details = { type: 'calculation', expression: '6 * 7', result: '42' } as const
  const result: ToolResult = {
    role: 'tool',
    call_id: 'a',
    name: 'calculator',
    outcome: 'ok',
    summary: 'Calculated',
    text: '42, exactly 42',
    details,
  }
  const rows: Row[] = [{ key: 'a', seq: 1, turn: 1, type: 'result', result }]
  const live = { ...IDLE, draft: [{ type: 'text' as const, text: 'It is **4**2' }] }
  const text = new SessionText()
  expect(await text.search(rows, live, /42/g, () => true)).toMatchObject([
    { count: 1 },
    { key: 'live', count: 1 },
  ])
  expect(await text.search(rows, live, /exactly/g, () => true)).toMatchObject([{ key: 'a', count: 1 }])
})
