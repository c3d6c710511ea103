import fc from 'fast-check'
import { expect, test } from 'vitest'
import { estimateTokens } from '../../models/tokens'
import { OFFER_TOKENS, offerOf } from './offer'

const lessons = fc.array(
  fc.record({
    kind: fc.constantFrom('preference', 'correction', 'fix'),
    text: fc.string({ unit: 'grapheme', minLength: 1, maxLength: 200, size: 'medium' }),
  }),
  { maxLength: 40 },
)

test("an offer keeps to its budget, has a line for each lesson, and no fix pushes out the user's words", () => {
  fc.assert(
    fc.property(lessons, (all) => {
      const { text, offered } = offerOf(all)
      expect(estimateTokens(text)).toBeLessThanOrEqual(OFFER_TOKENS)
      expect(text.match(/^- /gm) ?? []).toHaveLength(offered.length)
      const said = offerOf(all.filter(({ kind }) => kind !== 'fix')).offered
      expect(offered.slice(0, said.length)).toEqual(said)
    }),
    { seed: 6, numRuns: 100 },
  )
})
