import { spawnSync } from 'node:child_process'
import { join } from 'node:path'
import { beforeEach, expect, onTestFinished, test, vi } from 'vitest'
import { tempFolder } from '../../testing/temp'
import { Terminals } from './terminals'

beforeEach(() => {
  vi.stubEnv('SHELL', '/bin/bash')
  vi.stubEnv('HOME', tempFolder({ '.bash_profile': 'PS1="> "' }))
  return () => vi.unstubAllEnvs()
})

async function openTerminal() {
  const errors: unknown[] = []
  const terminals = new Terminals({ error: (_, error) => void errors.push(error) })
  onTestFinished(async () => {
    await terminals.close()
    expect(errors).toEqual([])
  })
  const workspace = tempFolder()
  const { id } = await terminals.open(workspace, { cols: 300, rows: 24 }, [])
  const terminal = terminals.get(id)
  const read = (after: number) => terminals.read({ reader: 'test', terminals: [{ id, after }] })
  let after = 0

  /** Types, and gives all that is printed up to the match. */
  async function type(data: string, until: RegExp): Promise<string> {
    terminal.write(data)
    let text = ''
    while (!until.test(text.slice(-2000))) {
      const [item] = (await read(after)).items
      expect(item?.from).toBe(after)
      after += item!.data.length
      text += item!.data
    }
    return text
  }

  return { terminals, terminal, workspace, id, read, type }
}

const isRunning = (tag: string) =>
  spawnSync('ps', ['-Aww', '-o', 'command=']).stdout.includes(`sleep 600.${tag}`)

/** Leaves two jobs, of which one has lost its parent and ignores signals. */
async function withJobs() {
  const opened = await openTerminal()
  const tag = String(Math.random()).slice(2)
  await opened.type('echo idle$((1+1))\r', /idle2[^]*> $/)
  expect(await opened.terminals.busy()).toEqual([])
  const jobs = `t=${tag}; (trap '' HUP TERM; sleep 600.$t &); sleep 600.$t & echo shell$$.\r`
  const [, pid = ''] = /shell(\d+)\./.exec(await opened.type(jobs, /shell\d+\.[^]*> $/)) ?? []
  const { id, workspace } = opened
  await expect.poll(() => opened.terminals.busy()).toEqual([{ id, workspace, command: 'sleep' }])
  expect(isRunning(tag)).toBe(true)
  return { ...opened, tag, pid }
}

test('it is busy while a program runs, and all end with its tab', async () => {
  const { terminals, terminal, id, read, tag } = await withJobs()
  const waiting = read(terminal.info.written)
  await terminals.end(id)
  expect(await waiting).toEqual({ items: [], gone: [id] })
  expect(isRunning(tag)).toBe(false)
})

test.runIf(process.platform === 'linux')('its watchdog ends them all without Loom', async () => {
  const { tag, pid } = await withJobs()
  // Its input ends at once, as when Loom is killed. While it runs, this process can end nothing.
  spawnSync('/bin/sh', [join(import.meta.dirname, '../hang-up.sh'), pid])
  expect(isRunning(tag)).toBe(false)
})

test('a reader gets all of a flood, one that comes late gets its end, and a new read ends the last', async () => {
  const { terminals, terminal, type, read } = await openTerminal()
  const text = await type(`printf '\\e[?1h'; seq 150000; echo end$((1+1))\r`, /end2[^]*> $/)
  expect(text.match(/\d+(?=\r\n)/g)?.length).toBeGreaterThanOrEqual(150_000)
  const [late] = (await read(0)).items
  expect(late).toMatchObject({
    modes: expect.stringContaining('\x1b[?1h'),
    data: expect.stringMatching(/^\d+\r\n/),
  })
  expect(late!.written - late!.from).toBeLessThan(800_000)

  const waiting = read(terminal.info.written)
  await terminals.read({ reader: 'test', terminals: [] })
  expect(await waiting).toEqual({ items: [], gone: [] })

  await type('yes\r', /(y\r\n){100}/)
  terminal.write('\x03')
  await type('', /> $/)
})
