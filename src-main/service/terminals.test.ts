import { spawnSync } from 'node:child_process'
import { rmSync } from 'node:fs'
import { beforeEach, expect, test, vi } from 'vitest'
import { tempFolder } from '../testing/temp'
import { startLoom } from './testing/driver'
import { PATIENCE } from './testing/waiting'

beforeEach(() => {
  vi.stubEnv('SHELL', '/bin/bash')
  vi.stubEnv('HOME', tempFolder({ '.bash_profile': 'PS1="> "; export FROM_PROFILE=yes' }))
  return () => vi.unstubAllEnvs()
})

async function openTerminal(options: Parameters<typeof startLoom>[0] = {}) {
  const started = await startLoom(options)
  const { service } = started.loom
  const { id } = await service.call('terminals.open', { workspace: started.workspace, cols: 300, rows: 24 })
  const read = (after: number, reader = 'test') =>
    service.call('terminals.read', { reader, terminals: [{ id, after }] })
  let after = 0

  /** Types, and gives all that is printed up to the match. */
  async function type(data: string, until: RegExp): Promise<string> {
    await service.call('terminals.write', { id, data })
    let text = ''
    while (!until.test(text.slice(-2000))) {
      const [item] = (await read(after)).items
      expect(item?.from).toBe(after)
      after += item!.data.length
      text += item!.data
    }
    return text
  }

  const info = async () => (await service.call('terminals.list', {})).items[0]
  return { ...started, service, id, read, type, info }
}

const isRunning = (tag: string) =>
  spawnSync('ps', ['-Aww', '-o', 'command=']).stdout.includes(`sleep 600.${tag}`)

test("it is the user's login shell in the workspace, without Loom's variables, and no event tells of it", async () => {
  for (const name of ['LOOM_TOKEN', 'ELECTRON_RUN_AS_NODE', 'MY_KEY']) vi.stubEnv(name, 'leaked')
  const { service, id, loom, workspace, type } = await openTerminal({ model: { api_key_env: 'MY_KEY' } })
  await service.call('terminals.resize', { id, cols: 250, rows: 31 })
  const text = await type('env; stty size; echo 日本$((1+1))\r', /日本2/)
  for (const line of [`PWD=${workspace}`, 'FROM_PROFILE=yes', 'TERM=xterm-256color', '31 250'])
    expect(text).toContain(line)
  expect(text).not.toMatch(/leaked|GIT_EDITOR=true/)
  expect(JSON.stringify(loom.events)).not.toContain('日本')
})

test('an exited shell keeps its output, says so, and starts again', async () => {
  const { service, id, workspace, type, read, info } = await openTerminal()
  await type('echo first$((1+1)); exit 3\r', /first2/)
  await expect.poll(info, PATIENCE).toMatchObject({ state: 'exited', exit_code: 3 })
  await expect(type('x', /x/)).rejects.toThrow('The shell has exited')
  await service.call('terminals.restart', { id })
  await type('echo second$((1+1))\r', /second2/)
  expect((await read(0)).items[0]?.data).toMatch(/first2[^]*second2/)

  rmSync(workspace, { recursive: true })
  await expect(service.call('terminals.open', { workspace, cols: 80, rows: 24 })).rejects.toThrow(workspace)
})

test.each(['its tab', 'Loom'])('it is busy while a program runs, and all end with %s', async (what) => {
  const { service, id, workspace, type, read, info } = await openTerminal()
  await type('echo idle$((1+1))\r', /idle2[^]*> $/)
  expect((await service.call('terminals.busy', {})).items).toEqual([])
  const tag = String(Math.random()).slice(2)
  await type(`t=${tag}; (trap '' HUP TERM; sleep 600.$t &); sleep 600.$t & echo up$((1+1))\r`, /up2[^]*> $/)
  const busy = async () => (await service.call('terminals.busy', {})).items
  await expect.poll(busy, PATIENCE).toEqual([{ id, workspace, command: 'sleep' }])
  expect(isRunning(tag)).toBe(true)

  const waiting = read((await info())!.written)
  await (what === 'Loom' ? service.close() : service.call('terminals.close', { id }))
  expect(await waiting).toEqual({ items: [], gone: [id] })
  expect(isRunning(tag)).toBe(false)
})

test('a reader gets all of a flood, one that comes late gets its end, and a new read ends the last', async () => {
  const { service, id, type, read, info } = await openTerminal()
  const text = await type(`printf '\\e[?1h'; seq 150000; echo end$((1+1))\r`, /end2[^]*> $/)
  expect(text.match(/\d+(?=\r\n)/g)?.length).toBeGreaterThanOrEqual(150_000)
  const [late] = (await read(0)).items
  expect(late).toMatchObject({
    modes: expect.stringContaining('\x1b[?1h'),
    data: expect.stringMatching(/^\d+\r\n/),
  })
  expect(late!.written - late!.from).toBeLessThan(800_000)

  const waiting = read((await info())!.written)
  await service.call('terminals.read', { reader: 'test', terminals: [] })
  expect(await waiting).toEqual({ items: [], gone: [] })

  await type('yes\r', /(y\r\n){100}/)
  await service.call('terminals.write', { id, data: '\x03' })
  await type('', /> $/)
})
