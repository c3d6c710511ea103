import { compactFocus, contextInWords, limitInWords, usageFigures } from './context-words'
import { NO_USAGE } from './messages'
import { expect, test } from 'vitest'

test.each([
  ['/compact', ''],
  [' /compact \n', ''],
  ['/compact keep the prices', 'keep the prices'],
  ['/compact\nprices\nand dates', 'prices\nand dates'],
  ['/compact/notes.md is wrong', undefined],
  ['/compact.txt', undefined],
  ['/compaction', undefined],
  ['What does /compact do?', undefined],
])('the focus of %j is %j', (text, focus) => {
  expect(compactFocus(text)).toBe(focus)
})

test.each([
  [null, 'No price known'],
  [0, '$0.00'],
  [0.00002, 'under $0.0001'],
  [0.0042, '$0.0042'],
  [1234.5, '$1,234.50'],
])('a cost of %j reads as %s', (cost, value) => {
  const figures = usageFigures({ usage: { ...NO_USAGE, input_tokens: 9 }, cost })
  expect(figures).toContainEqual({ label: 'Cost', value })
})

test('the context makes sense before a reply, and where its size is not known', () => {
  expect(contextInWords(null, 8192)).toContain('takes 8,192 tokens')
  expect(contextInWords({ used: 3000, window: null }, undefined)).toMatch(/^3,000 tokens\. .* not known/)
  expect(contextInWords({ used: 3000, window: 1e6 }, 5)).toBe('3,000 of 1,000,000 tokens (<1%)')
})

test('each limit is named', () => {
  expect(limitInWords({})).toBe('None')
  expect(limitInWords({ per_turn: 0.5, per_session: 5 })).toBe('$0.50 a turn, $5.00 a session')
})
