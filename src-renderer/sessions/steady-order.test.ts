import fc from 'fast-check'
import { expect, test } from 'vitest'
import { inSteadyOrder } from './steady-order'

test('rows under the pointer keep their order, and none is lost or doubled', () => {
  const ids = fc.shuffledSubarray([...'abcdefg'])
  fc.assert(
    fc.property(ids, ids, (now, held) => {
      const items = now.map((id) => ({ id }))
      const shown = inSteadyOrder(items, held).map(({ id }) => id)
      expect(shown.toSorted()).toEqual(now.toSorted())
      expect(shown.filter((id) => held.includes(id))).toEqual(held.filter((id) => now.includes(id)))
    }),
    { seed: 9 },
  )
})
