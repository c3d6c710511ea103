import fc from 'fast-check'
import { expect, test } from 'vitest'
import { arrange, MAIN_WIDTH, type Side, type Sizes, terminalExtent } from './arrange'

const widthsAt = (width: number, wanted: Side[], sizes: Sizes = {}) =>
  Object.fromEntries(Object.entries(arrange(width, wanted, sizes)).map(([pane, { size }]) => [pane, size]))

test.each<[number, Side[], object]>([
  [1600, ['file', 'sidebar', 'panel'], { sidebar: 260, file: 510, panel: 320 }],
  [1280, ['file', 'panel', 'sidebar'], { file: 506, panel: 268 }],
  [900, ['panel', 'sidebar'], { sidebar: 190, panel: 240 }],
  [900, ['file', 'panel', 'sidebar'], { file: 450 }],
  [900, ['panel', 'file', 'sidebar'], { sidebar: 190, panel: 240 }],
  [450, ['file', 'panel', 'sidebar'], {}],
])('at %i pixels, of %j the latest keep their room', (width, wanted, widths) => {
  expect(widthsAt(width, wanted)).toEqual(widths)
})

test('the conversation keeps its room, and a pane can be dragged over its whole range', () => {
  const size = fc.integer({ min: -100, max: 5000 })
  const sizes = fc.record({ sidebar: size, panel: size, file: size }, { requiredKeys: [] })
  const panes = fc.shuffledSubarray<Side>(['sidebar', 'panel', 'file'])
  fc.assert(
    fc.property(fc.integer({ min: MAIN_WIDTH, max: 4000 }), panes, sizes, (width, wanted, dragged) => {
      const extents = Object.entries(arrange(width, wanted, dragged))
      expect(extents.reduce((rest, [, { size }]) => rest - size, width)).toBeGreaterThanOrEqual(MAIN_WIDTH)
      for (const [pane, { min, max }] of extents)
        for (const end of [min, max])
          expect(widthsAt(width, wanted, { ...dragged, [pane]: end })[pane]).toBe(end)
    }),
    { seed: 9 },
  )
})

test('a terminal that was tall on a large display leaves room on a small one, and more for a question', () => {
  expect(terminalExtent(600, { terminal: 900 }, false).size).toBe(340)
  expect(terminalExtent(600, { terminal: 900 }, true).size).toBe(110)
})
