import { setImmediate } from 'node:timers/promises'
import { setFlagsFromString } from 'node:v8'
import { runInNewContext } from 'node:vm'
import { expect, test, vi } from 'vitest'
import { withTimeLimit } from './time-limit'

test('a time limit outlasts a garbage collection', async () => {
  setFlagsFromString('--expose-gc')
  const collect = runInNewContext('gc') as () => void
  const signal = withTimeLimit(new AbortController().signal, 50)
  await setImmediate()
  collect()
  await vi.waitFor(() => expect(signal.reason).toEqual(new Error('no answer in 0.05 seconds')))
})
