import { spawnSync } from 'node:child_process'
import { rmSync } from 'node:fs'
import { expect, onTestFinished, test, vi } from 'vitest'
import { startLoom } from '../service/testing/driver'
import { call } from '../service/testing/fixture'
import { PATIENCE } from '../service/testing/waiting'
import { tempFolder } from '../testing/temp'
import { serve } from './testing/serve'

test("a terminal is the user's login shell without Loom's variables, starts again, and ends with Loom", async () => {
  onTestFinished(() => void vi.unstubAllEnvs())
  vi.stubEnv('SHELL', '/bin/bash')
  vi.stubEnv('HOME', tempFolder({ '.bash_profile': 'export FROM_PROFILE=yes' }))
  for (const name of ['LOOM_TOKEN', 'ELECTRON_RUN_AS_NODE', 'MY_KEY']) vi.stubEnv(name, 'leaked')
  const { loom, workspace } = await startLoom({ model: { api_key_env: 'MY_KEY' } })
  const { service } = loom
  const open = () => service.call('terminals.open', { workspace, cols: 80, rows: 24 })
  const { id } = await open()
  const type = (data: string) => service.call('terminals.write', { id, data })
  const read = async () =>
    (await service.call('terminals.read', { reader: 'test', terminals: [{ id, after: 0 }] })).items[0]

  await service.call('terminals.resize', { id, cols: 250, rows: 31 })
  await type('env; stty size; echo 日本$((1+1)); read; exit 3\r')
  await expect.poll(read, PATIENCE).toHaveProperty('data', expect.stringContaining('日本2'))
  await type('\r')
  await expect.poll(read, PATIENCE).toMatchObject({ state: 'exited', exit_code: 3 })
  const text = (await read())?.data
  for (const line of [`PWD=${workspace}`, 'FROM_PROFILE=yes', 'TERM=xterm-256color', '31 250'])
    expect(text).toContain(line)
  expect(text).not.toMatch(/leaked|GIT_EDITOR=true/)
  expect(JSON.stringify(loom.events)).not.toContain('日本')
  await expect(type('x')).rejects.toThrow('The shell has exited')

  await service.call('terminals.restart', { id })
  await type('sleep 600 & echo job$!.\r')
  await expect.poll(read, PATIENCE).toHaveProperty('data', expect.stringMatching(/日本2[^]*job\d+\./))
  const job = /job(\d+)\./.exec((await read())!.data)![1]!
  rmSync(workspace, { recursive: true })
  await expect(open()).rejects.toThrow(workspace)
  await service.close()
  expect(spawnSync('ps', ['-o', 'command=', '-p', job], { encoding: 'utf8' }).stdout).not.toContain(
    'sleep 600',
  )
})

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
