import { expect, onTestFinished, test, vi } from 'vitest'
import { textOf } from '@shared/messages'
import { FORMATS, setUp } from './testing/harness'

test.each(FORMATS)('%s: no SDK gives up on a server that reads the prompt for an hour', async (format) => {
  const { server, ask, facts, events } = await setUp(format)
  await facts()
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] })
  onTestFinished(() => void vi.useRealTimers())
  server.script(() => {
    vi.advanceTimersByTime(3_600_000)
    return { text: 'Yes.' }
  })
  expect([textOf(await ask()), events.length, server.requests.length]).toEqual(['Yes.', 1, 1])
})
