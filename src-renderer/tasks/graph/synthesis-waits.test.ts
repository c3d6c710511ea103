import fc from 'fast-check'
import { expect, test } from 'vitest'
import { findCycle } from '@shared/plan'
import { layOut } from './layout'
import { withSynthesisWaits } from './synthesis-waits'

const phases = fc
  .array(fc.record({ is_synthesis: fc.boolean(), needs: fc.array(fc.nat(), { maxLength: 2 }) }), {
    maxLength: 8,
  })
  .map((drafts) =>
    drafts.map(({ is_synthesis, needs }, index) => ({
      id: `p${index}`,
      is_synthesis,
      depends_on: index === 0 ? [] : needs.map((other) => `p${other % index}`),
    })),
  )

test('a synthesis is drawn below every phase that it waits for, and no cycle comes of that', () => {
  fc.assert(
    fc.property(phases, (declared) => {
      const drawn = withSynthesisWaits(declared)
      expect(findCycle(drawn)).toBeUndefined()
      const rows = new Map(layOut(drawn, 2000).boxes.map(({ id, row }) => [id, row]))
      const late = new Set<string>()
      for (const { id, is_synthesis, depends_on } of declared)
        if (is_synthesis || depends_on.some((other) => late.has(other))) late.add(id)
      for (const synthesis of declared.filter(({ is_synthesis }) => is_synthesis))
        for (const input of declared.filter(({ id }) => !late.has(id)))
          expect(rows.get(input.id)).toBeLessThan(rows.get(synthesis.id) ?? -1)
    }),
    { seed: 7 },
  )
})

test('a synthesis does not wait for a subtask that was replaced', () => {
  const drawn = withSynthesisWaits([
    { id: 'old', depends_on: [], status: 'replaced' as const },
    { id: 'new', depends_on: [] },
    { id: 'sum', depends_on: [], is_synthesis: true },
  ])
  expect(drawn.map(({ depends_on }) => depends_on)).toEqual([[], [], ['new']])
})
