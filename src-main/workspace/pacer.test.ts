import { expect, onTestFinished, test, vi } from 'vitest'
import { inParallel } from '../in-parallel'
import { Pacer } from './pacer'

test('loops that share a pacer take about one slice of a turn between them', async () => {
  // Each item takes a millisecond of this clock.
  let done = 0
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => done)
  const turns = [0]
  let next = setImmediate(function note() {
    turns.push(done)
    next = setImmediate(note)
  })
  onTestFinished(() => {
    clearImmediate(next)
    clock.mockRestore()
  })

  const pacer = new Pacer()
  await inParallel(Array(500), async () => {
    if (pacer.due) await pacer.rest()
    done++
  })

  expect(done).toBe(500)
  expect(Math.max(...[...turns.slice(1), done].map((at, n) => at - turns[n]!))).toBeLessThan(20)
})
