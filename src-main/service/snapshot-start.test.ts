import { expect, onTestFinished, test, vi } from 'vitest'
import { gate } from '../../e2e/model-server/gate'
import { Driver } from './testing/driver'
import { call, createFixture } from './testing/fixture'

test('a run that nobody attends starts its snapshot only when the model keeps it waiting', async () => {
  const fixture = await createFixture({ files: { 'a.txt': 'one\n' } })
  const loom = await Driver.open(fixture, { interactive: false, mode: 'auto' })
  const state = async () =>
    (await loom.service.call('snapshots.status', { workspace: fixture.workspace })).state
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] })
  onTestFinished(() => void vi.useRealTimers())

  // The driver's own wait would move the clock.
  const ended = new Promise((resolve) =>
    loom.service.subscribe((event) => event.type === 'turn_ended' && resolve(event.status)),
  )
  await loom.begin([call.read('a.txt')], [call.edit('a.txt', 'one', '1')])
  expect(await ended).toBe('completed')
  await vi.advanceTimersByTimeAsync(1000)
  expect(await state()).toBe('none')

  const reply = gate()
  fixture.server.script({ text: 'Hello.', hold: reply.held })
  await loom.send('Hi')
  await vi.advanceTimersByTimeAsync(1000)
  expect(await state()).not.toBe('none')
  reply.open()
})
