import fc from 'fast-check'
import { expect, test } from 'vitest'
import { callsOf, type MessageBody, NO_USAGE } from '@shared/messages'
import { estimateEach, sum } from '../../models/tokens'
import { planCompaction, SUMMARY } from './plan'
import { type Shape, viewOf } from './view'

const ROOM = 4000
const text = (most: number) =>
  fc
    .tuple(fc.constantFrom('word ', '织布', '1,', '🧵'), fc.integer({ min: 1, max: most }))
    .map(([unit, times]) => unit.repeat(times))
const event = fc.oneof(
  text(300).map((words) => ({ words })),
  fc.record({ args: text(3000), results: fc.array(text(3000), { maxLength: 8 }) }),
)

test('whatever is said, a compaction fits, parts no call from its result, and keeps the latest words whole', () => {
  const property = fc.property(fc.array(event, { minLength: 1, maxLength: 25 }), (events) => {
    const history: MessageBody[] = []
    let shape: Shape = { summarised: 0, summary: '', folded: 0 }
    const size = () => sum(estimateEach(viewOf(history, shape)))
    for (const next of events) {
      history.push(
        ...('words' in next
          ? [{ role: 'user' as const, text: next.words, images: [] }]
          : step(history.length, next)),
      )
      if (size() <= ROOM) continue
      const planned = planCompaction({
        history,
        shape,
        room: ROOM,
        lasting: 0,
        vision: true,
        isWanted: false,
      })
      expect(planned.summarised).toBeGreaterThanOrEqual(shape.summarised)
      expect(planned.folded).toBeGreaterThanOrEqual(shape.folded)
      shape =
        planned.summarised > shape.summarised ? { ...planned, summary: '1'.repeat(ROOM * SUMMARY) } : planned

      const view = viewOf(history, shape)
      expect(size()).toBeLessThanOrEqual(ROOM)
      expect(view.flatMap((body) => (body.role === 'tool' ? body.call_id : []))).toEqual(
        view.flatMap((body) => (body.role === 'assistant' ? callsOf(body).map(({ id }) => id) : [])),
      )
      expect(JSON.stringify(view)).not.toMatch(/\\ud83e(?!\\u)/)
      if ('words' in next) expect(view.at(-1)).toBe(history.at(-1))
    }
  })
  fc.assert(property, { seed: 5, numRuns: 150 })
})

function step(at: number, { args, results }: { args: string; results: string[] }): MessageBody[] {
  const calls = results.map((_, index) => ({
    type: 'tool_call' as const,
    id: `${at}-${index}`,
    name: 'tool',
    arguments: index === 0 ? args : '{}',
  }))
  return [
    { role: 'assistant', parts: calls, model: 'm', origin: '', stop: 'end', usage: NO_USAGE },
    ...calls.map(({ id, name }, index): MessageBody => ({
      role: 'tool',
      call_id: id,
      name,
      outcome: 'ok',
      text: results[index] ?? '',
      summary: '',
    })),
  ]
}
