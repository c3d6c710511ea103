import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { parse, stringify } from 'yaml'
import { startGuardedServer } from '../../mcp/testing/guarded-server'
import { watchedServer } from '../../mcp/testing/watched-server'
import { startLoom } from '../testing/driver'

test('the list and the doctor tell each state, and neither starts a server that is off or untrusted', async () => {
  const [notes, barred] = [watchedServer({ tools: ['echo'], stderr: 'Opened' }), watchedServer()]
  const { url } = await startGuardedServer()
  const { loom, workspace, home } = await startLoom({
    mcp_servers: {
      notes: notes.settings,
      off: { ...barred.settings, enabled: false },
      missing: { command: 'no-such-server' },
      tracker: { url },
    },
    files: { '.mcp.json': JSON.stringify({ mcpServers: { own: barred.settings } }) },
  })
  const { call } = loom.service
  const list = async () => (await call('mcp.list', { workspace })).items
  const states = async () => (await list()).map(({ state }) => state)
  expect(await states()).toEqual(['idle', 'off', 'idle', 'idle', 'untrusted'])
  expect(notes.starts()).toEqual([])

  const { items } = await call('doctor.run', { workspace })
  expect(items.filter(({ id }) => id.startsWith('mcp:'))).toEqual([
    { id: 'mcp:notes', status: 'ok', detail: 'It is ready, with 1 tool' },
    { id: 'mcp:off', status: 'ok', detail: 'It is switched off' },
    { id: 'mcp:missing', status: 'failed', detail: expect.stringContaining('was not found') },
    { id: 'mcp:tracker', status: 'warning', detail: expect.stringContaining('loom mcp login tracker') },
    { id: 'mcp:own', status: 'warning', detail: expect.stringContaining('loom trust') },
  ])
  expect(await states()).toEqual(['ready', 'off', 'failed', 'needs_login', 'untrusted'])
  for (const operation of ['mcp.start', 'mcp.login'] as const)
    for (const name of ['off', 'own'])
      await expect(call(operation, { name, workspace })).rejects.toMatchObject({ code: 'blocked' })
  await expect(call('mcp.log', { name: 'own' })).rejects.toMatchObject({ code: 'not_found' })
  expect(barred.starts()).toEqual([])

  await fetch((await call('mcp.login', { name: 'tracker' })).url)
  await expect.poll(async () => (await list())[3]).toMatchObject({ state: 'ready', signed_in: true })
  await call('mcp.logout', { name: 'tracker' })
  expect((await list())[3]).toMatchObject({ state: 'idle', signed_in: false })

  expect(await call('mcp.start', { name: 'notes', restart: true })).toMatchObject({
    tools: [{ name: 'echo' }],
  })
  expect(notes.running()).toEqual([notes.starts()[1]])
  expect((await call('mcp.log', { name: 'notes' })).lines).toContain('Opened')

  const path = join(home, 'config.yaml')
  writeFileSync(path, stringify({ ...parse(readFileSync(path, 'utf8')), mcp_servers: {} }))
  expect(await states()).toEqual(['untrusted'])
  await expect.poll(notes.running).toEqual([])
})
