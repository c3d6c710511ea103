import fc from 'fast-check'
import { expect, test } from 'vitest'
import { fitted, MOST_ROWS, spanAround } from './span'

const READING = { following: false, nearTop: false, nearEnd: false, isSelecting: false }

test('a row that is led to is among those drawn', () => {
  fc.assert(
    fc.property(fc.nat(500), fc.nat(500), (index, after) => {
      const { start, end } = spanAround(index, index + after + 1)
      expect([start >= 0, start <= index, index < end, end <= index + after + 1]).not.toContain(false)
    }),
    { seed: 1 },
  )
})

test('however far the user scrolls, few rows are drawn, and those at the edge in view stay', () => {
  fc.assert(
    fc.property(fc.array(fc.boolean(), { maxLength: 80, size: 'max' }), (ups) => {
      let span = spanAround(300, 600)
      for (const nearTop of ups) {
        const edge = nearTop ? span.start : span.end - 1
        span = fitted(span, 600, { ...READING, nearTop, nearEnd: !nearTop })
        expect([span.start <= edge, edge < span.end, span.end - span.start <= MOST_ROWS]).not.toContain(false)
      }
    }),
    { seed: 1 },
  )
})

test.each([
  ['following the end lets go of the oldest', { following: true, nearEnd: true }, { start: 150, end: 300 }],
  ['reading further up keeps new rows out', {}, { start: 0, end: 299 }],
  ['a selection keeps its rows', { nearEnd: true, isSelecting: true }, { start: 0, end: 300 }],
  ['a view that shows them all keeps them', { nearTop: true, nearEnd: true }, { start: 0, end: 300 }],
])('with too many rows, %s', (_, reading, span) => {
  expect(fitted({ start: 0, end: 300 }, 300, { ...READING, ...reading })).toEqual(span)
})
