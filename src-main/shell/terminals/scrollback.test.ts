import fc from 'fast-check'
import { expect, test } from 'vitest'
import { Scrollback } from './scrollback'

test('it holds a bounded end of the output, by true offsets and in whole characters', () => {
  const chunk = fc.string({ unit: fc.constantFrom('a', '\n', '😀', '\x1b[1m'), maxLength: 30 })
  const property = fc.property(
    fc.array(chunk, { maxLength: 30 }),
    fc.integer({ min: 2, max: 50 }),
    (chunks, size) => {
      const scrollback = new Scrollback(64)
      for (const each of chunks) scrollback.append(each)
      const all = chunks.join('')
      let { from: after } = scrollback.read(0, size)
      expect(all.length - after).toBeLessThanOrEqual(96)
      while (after < all.length) {
        const { from, data } = scrollback.read(after, size)
        expect([from, all.startsWith(data, from), /\p{Surrogate}|^$/u.test(data)]).toEqual([
          after,
          true,
          false,
        ])
        after += data.length
      }
    },
  )
  fc.assert(property, { seed: 1 })
})
