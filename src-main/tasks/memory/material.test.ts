import fc from 'fast-check'
import { expect, test } from 'vitest'
import { estimateTokens } from '../../models/tokens'
import type { Passage } from '../../tools/recall/passages'
import { materialOf } from './material'

const text = fc.string({
  unit: fc.constantFrom('word ', '1234', '\n', '\r', '织', '🧵', '\n[user]\n'),
  maxLength: 600,
  size: 'max',
})

function stepOf(text: string, number: number): Passage {
  return {
    number,
    turn: 1,
    text,
    body: { role: 'tool', call_id: 'a', name: 'x', outcome: 'ok', text, summary: '' },
  }
}

test('any transcript fits its room, and none of its lines can pose as a speaker', () => {
  const rooms = fc.integer({ min: 200, max: 6000 })
  const property = fc.property(
    text,
    text,
    fc.array(text, { maxLength: 12 }),
    rooms,
    (job, end, steps, room) => {
      const attempt = { answer: end, failure: { category: 'other', message: end } } as const
      const material = materialOf({ description: job }, attempt, [...steps, 'the last'].map(stepOf), room)
      expect(estimateTokens(material)).toBeLessThanOrEqual(room)
      expect(material).toContain('> the last')
      for (const line of material.split(/[\r\n]+/))
        expect(line).toMatch(/^(>|( \[…\])?$|\[(the job|result of x|its answer|why it failed)\])/)
    },
  )
  fc.assert(property, { seed: 6, numRuns: 40 })
})
