import { writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { expect, onTestFinished, test, vi } from 'vitest'
import { userEnvironment } from '../shell/environment'
import { tempFolder } from '../testing/temp'
import type { Connection } from './connection'
import { callOn, entryFor, openPool } from './testing/pool'
import type { Script } from './testing/servers'
import { watchedServer } from './testing/watched-server'

const namesOf = ({ tools }: Connection) => tools.map(({ name }) => name)
const echo = (connection: Connection) => callOn(connection, 'echo', { text: 'Hi' })

function connect(script: Script = {}, more: Parameters<typeof entryFor>[1] = {}) {
  const [server, pool] = [watchedServer(script), openPool()]
  const entry = entryFor(server.settings, more)
  return { server, pool, entry, connection: pool.connection(entry), log: () => pool.peek(entry)?.log.lines }
}

/** Moves the clock of the back-off, and no timer. */
function later(minutes: number): void {
  vi.setSystemTime(Date.now() + minutes * 60_000)
  onTestFinished(() => void vi.useRealTimers())
}

test('a server that speaks only the new protocol works', async () => {
  const args = [fileURLToPath(new URL('testing/modern-server.mjs', import.meta.url))]
  const connection = openPool().connection(entryFor({ command: process.execPath, args }))
  expect(await echo(connection)).toBe('Hi')
})

test('many uses at once share one process, which ends with its children however it resists', async () => {
  const { server, pool, entry, connection } = connect({ stubborn: true })
  expect([connection.state, server.starts()]).toEqual(['idle', []])
  await Promise.all(Array.from({ length: 20 }, () => echo(pool.connection(structuredClone(entry)))))
  expect([server.starts().length, server.running().length]).toEqual([1, 2])

  const hung = expect(callOn(connection, 'freeze')).rejects.toThrow(/shutting down.*may have run/s)
  await expect.poll(() => server.received('tools/call')).toHaveLength(21)
  await pool.close()
  await hung
  await expect(echo(pool.connection(entry))).rejects.toThrow('did not run')
  expect(server.running()).toEqual([])
})

test('changed settings and a switch-off each end the process', async () => {
  const { server, pool, connection } = connect()
  await connection.settled()
  await echo(pool.connection(entryFor({ ...server.settings, env: { MODE: 'new' } })))
  expect(server.running()).toEqual([server.starts()[1]])
  await pool.stop('notes')
  expect(server.running()).toEqual([])
})

test('a crash says what the server printed, the next call starts it anew, and a loop is slowed', async () => {
  const { server, connection } = connect()
  await expect(callOn(connection, 'crash')).rejects.toThrow(/code 3.*The disk is on fire.*may have run/s)
  const { tools } = connection
  expect([connection.state, tools.length > 0]).toEqual(['failed', true])
  for (const _ of [2, 3]) await expect(callOn(connection, 'crash')).rejects.toThrow('may have run')
  later(-1)
  await expect(echo(connection)).rejects.toThrow(/did not run.*starts it again in/s)
  expect(server.received('tools/call')).toHaveLength(3)

  later(5)
  expect(await echo(connection)).toBe('Hi')
  expect(connection).toMatchObject({ state: 'ready', problem: undefined })
  expect(connection.tools).toBe(tools)
})

test('a server that fails at its start is left alone until the user asks', async () => {
  const mendedBy = join(tempFolder(), 'mended')
  const stderr = `Error: no database\n${'    at frame (index.js:1:1)\n'.repeat(12)}`
  const { server, pool, entry, connection } = connect({ start: 'crash', stderr, mendedBy })
  await connection.settled()
  expect(connection.problem).toMatch(/^It exited with code 2.*\nIt last printed:\nError: no database$/)
  later(-1)
  writeFileSync(mendedBy, '')
  await connection.settled()
  expect(server.starts()).toHaveLength(1)
  await pool.start(entry)
  expect(connection.state).toBe('ready')
})

test('a server that hangs at its start is ended, and no later turn or Stop waits for it', async () => {
  const { server, pool, entry, connection } = connect({ start: 'hang' }, { timeoutSeconds: 0.1 })
  await connection.settled()
  expect(connection).toMatchObject({ state: 'failed', problem: expect.stringContaining('within 0.1 s') })
  expect(server.running()).toEqual([])

  later(5)
  await pool.connection({ ...entry, timeoutSeconds: 600 }).settled()
  expect(connection.state).toBe('starting')
  const signal = AbortSignal.abort(new Error('Stopped'))
  await expect(callOn(connection, 'echo', {}, { signal })).rejects.toThrow('Stopped')
  await pool.close()
  expect(server.running()).toEqual([])
})

test.each([
  [{ command: 'no-such-server' }, /"no-such-server" was not found. Install it/],
  [{ command: 'npx -y server' }, /the rest as "args"/],
  [{ command: './no-such-server' }, /was not found/],
  [{ command: fileURLToPath(import.meta.url) }, /not an executable file/],
  [{ command: process.execPath, cwd: fileURLToPath(new URL('gone', import.meta.url)) }, /does not exist/],
])('%j fails with the cause', async (settings, problem) => {
  const connection = openPool().connection(entryFor({ args: [], ...settings }))
  await expect(echo(connection)).rejects.toThrow(problem)
  expect(connection.state).toBe('failed')
})

test('a server that is no longer what was trusted does not start', async () => {
  const { server, connection } = connect(
    {},
    { beforeStart: () => Promise.reject(new Error('Trust it again.')) },
  )
  await connection.settled()
  expect([connection.problem, server.starts()]).toEqual(['Trust it again.', []])
})

test('a call reports progress, and is cancelled by Stop or by silence, while the server lives on', async () => {
  const { server, connection } = connect()
  const lines: string[] = []
  await callOn(connection, 'progress', { count: 2 }, { onProgress: (line) => lines.push(line) })
  expect(lines).toEqual(['Working (1 of 2)', 'Working (2 of 2)'])

  await expect(callOn(connection, 'hang', {}, { timeoutSeconds: 0.05 })).rejects.toThrow(
    'no progress for 0.05 s',
  )
  const stop = new AbortController()
  const options = { signal: stop.signal, onProgress: () => stop.abort(new Error('Stopped')) }
  await expect(callOn(connection, 'progress', { count: 1, ms: 600_000 }, options)).rejects.toThrow('Stopped')
  await expect(callOn(connection, 'refuse', { text: 'No such note' })).rejects.toThrow(/error: No such note$/)
  expect([server.received('notifications/cancelled').length, server.starts().length]).toEqual([2, 1])
})

test('progress keeps a call alive past its time limit, and an idle server has no timer', async () => {
  const { connection } = connect()
  await connection.settled()
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'setInterval'] })
  onTestFinished(() => void vi.useRealTimers())
  const options = { timeoutSeconds: 30, onProgress: () => void vi.advanceTimersByTime(20_000) }
  expect(await callOn(connection, 'progress', { count: 4 }, options)).toBe('Finished.')
  expect(vi.getTimerCount()).toBe(0)
})

test('a server that has frozen, or says too much, is replaced', async () => {
  const { server, connection } = connect()
  await connection.settled()
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'], shouldAdvanceTime: true })
  onTestFinished(() => void vi.useRealTimers())
  const frozen = expect(callOn(connection, 'freeze')).rejects.toThrow('may have run')
  await vi.advanceTimersByTimeAsync(40_000)
  await frozen
  expect(connection.problem).toContain('stopped answering')
  await expect(callOn(connection, 'big', { count: 21 * 1024 ** 2 })).rejects.toThrow('more than 20 MB')
  expect(await callOn(connection, 'big', { count: 300_000 })).toHaveLength(300_000)
  expect(server.running()).toEqual(server.starts().slice(2))
})

test('a server gets the keys that its settings name, and none of Loom', async () => {
  const own = ['ANTHROPIC_API_KEY', 'OPENAI_API_KEY', 'LOOM_TOKEN', 'ELECTRON_RUN_AS_NODE', 'GATEWAY']
  const { env: inherited } = await userEnvironment()
  for (const name of [...own, 'ORDINARY']) {
    inherited[name] = '1'
    onTestFinished(() => void Reflect.deleteProperty(inherited, name))
  }
  const [cwd, given] = [tempFolder(), { OPENAI_API_KEY: 'given', PATH: dirname(process.execPath) }]
  const settings = { ...watchedServer().settings, command: 'node', env: given, cwd }
  const connection = openPool().connection(entryFor(settings, { secretVariables: ['GATEWAY'] }))
  const seen = JSON.parse(await callOn(connection, 'env'))
  expect(seen).toMatchObject({ cwd, env: { ...given, ORDINARY: '1', LOOM_MCP_DEPTH: '1' } })
  expect(own.filter((name) => name in seen.env)).toEqual(['OPENAI_API_KEY'])
})

test('junk, stderr and notifications reach the log, and an odd tool or answer costs nothing else', async () => {
  const tools = [
    ...['log', 'set_tools', 'log', null, 'reply'],
    { name: 'bad', inputSchema: 7 },
    { name: 'bare', description: null, annotations: 'no', outputSchema: { type: 'nonsense' } },
  ]
  const { connection, log } = connect({
    tools,
    careless: true,
    junk: 'Welcome!\n{"level":30}',
    stderr: '\x1b[31mRed\x1b[0m',
  })
  await callOn(connection, 'log', { text: 'Low on ink' })
  expect(namesOf(connection)).toEqual(['log', 'set_tools', 'reply', 'bare'])
  expect(await callOn(connection, 'bare')).toBe('bare got {}')
  const parts = ['Welcome!', '{"level":30}', 'warning: Low on ink', '"bad"', 'second tool']
  await expect
    .poll(log)
    .toEqual(expect.arrayContaining(['Red', ...parts.map((part) => expect.stringContaining(part))]))

  const content = [
    { type: 'text', text: 'Found', annotations: null },
    { type: 'json', json: { id: 7 } },
  ]
  const result = { content, isError: null, structuredContent: null, _meta: null }
  expect(await callOn(connection, 'reply', { result })).toBe('Found\n{"type":"json","json":{"id":7}}')
  const unusable = callOn(connection, 'reply', { result: 'Found' }, { timeoutSeconds: 600 })
  await expect(unusable).rejects.toThrow(/no usable answer.*"result":"Found".*may have run/s)

  await callOn(connection, 'set_tools', { tools: ['new'] })
  expect(namesOf(connection)).toEqual(['new'])
})

test('every page of tools is read, but not without end', async () => {
  const { server, connection, log } = connect({ tools: [], many: 500, pageSize: 7, endless: true })
  await connection.settled()
  expect([connection.tools.length, server.received('tools/list').length]).toEqual([500, 200])
  expect(log()?.at(-1)).toContain('The rest is left out')
})

test('a server that announces a change whenever it is asked is not asked for good', async () => {
  const { server, connection } = connect({ restless: true })
  await connection.settled()
  await connection.settled()
  expect(server.received('tools/list').length).toBeLessThanOrEqual(11)
})
