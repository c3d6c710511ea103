import { beforeEach, expect, test, vi } from 'vitest'
import { LiveOutput } from './live-output'

beforeEach(() => {
  vi.useFakeTimers()
  return () => vi.useRealTimers()
})

test('a burst reaches the screen as one update, and no news as none', () => {
  const listener = vi.fn()
  const live = new LiveOutput(listener)
  live.push('a\n', '1%')
  live.push('b\n', '2%')
  vi.runAllTimers()
  live.push('', '2%')
  vi.runAllTimers()
  expect(listener.mock.calls).toEqual([['a\nb\n', '2%']])
})

test('of a flood, the screen gets the newest lines and a note', () => {
  let shown = ''
  const live = new LiveOutput((delta) => (shown += delta))
  for (let line = 1; line <= 50_000; line++) live.push(`line ${line}\n`, '')
  live.end()
  expect(shown).toMatch(/^\[… output too fast to show …\]\nline \d+\n[^]*line 50000\n$/)
  expect(shown.length).toBeLessThanOrEqual(16_000)
})
