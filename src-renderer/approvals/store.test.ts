import { afterEach, expect, test, vi } from 'vitest'

vi.mock('../ui/errors', () => ({ showError: vi.fn() }))

afterEach(() => void vi.unstubAllGlobals())

test('a long text that was edited by hand outlasts a reload, and one past the limit is known to be lost', async () => {
  const items = new Map<string, string>()
  vi.stubGlobal('sessionStorage', { getItem: items.get.bind(items), setItem: items.set.bind(items) })
  const { choose } = await import('./store')
  const long = 'x'.repeat(300_000)
  choose('long', { edited: long })
  choose('huge', { edited: long.repeat(4) })

  vi.resetModules()
  const { choiceOf, wasLost } = await import('./store')
  expect([choiceOf('long')?.edited?.length, wasLost('long')]).toEqual([long.length, false])
  expect([choiceOf('huge'), wasLost('huge')]).toEqual([undefined, true])
})
