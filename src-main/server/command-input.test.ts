import { expect, test, vi } from 'vitest'
import { call } from '../service/testing/fixture'
import { PATIENCE } from '../service/testing/waiting'
import { serve } from './testing/serve'

test('a command waits for input only while a page attends, and is ended once that has been gone a while', async () => {
  const asks = { calls: [call.shell('head -1 /dev/tty')] }
  const { service, request, workspace, resultsSent } = await serve(
    { conversation: [asks, { text: 'Done.' }, asks] },
    { permissions: { allow: ['shell_execute'], sandbox: 'off' } },
  )
  const { id: session_id } = await service.call('sessions.create', { workspace, permission_mode: 'auto' })
  const status = async () => (await service.call('sessions.get', { session_id })).status

  const program = await request('GET', '/events?until=turn_ended')
  await service.call('sessions.send', { session_id, text: 'Go' })
  expect(await program.text()).not.toContain('"prompt"')
  expect(resultsSent()[0]).toContain('which nobody can give')

  const page = await request('GET', '/events?attends=true&until=prompt')
  await service.call('sessions.send', { session_id, text: 'Again' })
  expect(await page.text()).toContain('head -1 /dev/tty waits for input.')
  expect(await status()).toBe('waiting')

  const now = performance.now.bind(performance)
  let later = 0
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => now() + later)
  const statusLater = () => ((later += 10_000), status())
  await expect
    .poll(statusLater, PATIENCE)
    .toBe('idle')
    .finally(() => clock.mockRestore())
  expect(resultsSent()[1]).toContain('which nobody can give')
})
