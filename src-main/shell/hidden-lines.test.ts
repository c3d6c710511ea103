import fc from 'fast-check'
import { expect, test } from 'vitest'
import { HIDDEN_LINE, HiddenLines } from './hidden-lines'

const text = (minLength: number) =>
  fc.string({ unit: fc.constantFrom('x', 'y', 'z'), minLength, maxLength: 6 })

test('a secret is taken out wherever the output is cut, and nothing else is', () => {
  const property = fc.property(text(3), fc.array(text(0)), (secret, chunks) => {
    const hidden = new HiddenLines()
    hidden.add(secret)
    const shown = chunks.map((chunk) => hidden.filter(chunk)).join('') + hidden.flush()
    expect(shown).toBe(chunks.join('').replaceAll(secret, HIDDEN_LINE))
  })
  fc.assert(property, { seed: 1, numRuns: 500 })
})
