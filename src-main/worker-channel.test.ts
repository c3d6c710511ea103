import { expect, test, vi } from 'vitest'
import { workerChannel } from './worker-channel'

const HOARD = 'for (const kept = []; ; ) kept.push(new Array(10_000).fill(0))'

test('a thread that runs out of memory refuses each request, and its owner hears why', async () => {
  const onStop = vi.fn<(error: Error) => void>()
  const resourceLimits = { maxOldGenerationSizeMb: 16 }
  const channel = workerChannel(HOARD, '', 'engine', { eval: true, resourceLimits, onStop })
  const reason = /^Loom's engine has stopped \(.*memory.*\)\. Restart Loom\.$/
  await expect(channel.send('under way')).rejects.toThrow(reason)
  await channel.dispose()
  await expect(channel.send('later')).rejects.toThrow(reason)
  expect(onStop.mock.calls.map(([{ message }]) => message)).toEqual([expect.stringMatching(reason)])
})
