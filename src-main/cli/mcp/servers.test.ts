import { pathToFileURL } from 'node:url'
import { expect, test, vi } from 'vitest'
import { startGuardedServer } from '../../mcp/testing/guarded-server'
import { scriptedServer } from '../../mcp/testing/servers'
import { createFixture } from '../../service/testing/fixture'
import { CliRun, loom } from '../testing/run-cli'

test('servers are added, switched and listed with their state, and a failing one shows its log', async () => {
  const failing = scriptedServer({ start: 'crash', stderr: 'No database at \u001b[31m/data' })
  const fixture = await createFixture({ files: { '.mcp.json': '{ "theirs": { "command": "x" } }' } })
  const { command, args } = scriptedServer({ tools: ['find', 'erase'] })
  const [script = '', ...rest] = args
  fixture.write('notes.mjs', `import ${JSON.stringify(pathToFileURL(script))}`)
  const added = await loom(fixture, [
    'mcp',
    'add',
    'notes',
    '-e',
    'LEVEL=2',
    '--',
    command,
    'notes.mjs',
    ...rest,
  ])
  expect(added.stdout).toMatch(/^Added notes.*\nIt starts in your home folder/)
  const [imported, switched] = [
    await loom(fixture, ['mcp', 'import'], Buffer.from(`\ufeff${JSON.stringify({ failing })}`, 'utf16le')),
    await loom(fixture, ['mcp', 'disable', 'notes', 'mcp__notes__erase']),
  ]
  expect([imported.stdout, switched.stdout]).toEqual([
    expect.stringMatching(/^failing +added/),
    'Switched off 1 tool of notes.\n',
  ])

  const [list, log] = await Promise.all([loom(fixture, ['mcp']), loom(fixture, ['mcp', 'log', 'failing'])])
  expect(list.stdout).toMatch(
    /\nnotes +ready +1 of 2 +user .*\nfailing +failed .*\ntheirs +not trusted +\.mcp\.json +x\n/,
  )
  expect(list.stdout).toContain('"loom trust"')
  expect(log).toMatchObject({ code: 1, stdout: expect.stringContaining('No database at') })
  expect(log.stdout + log.stderr).not.toContain('\u001b')
})

test('login waits until the user has signed in, and that holds for the next command', async () => {
  const { url } = await startGuardedServer()
  const fixture = await createFixture({ mcp_servers: { web: { url } } })
  const login = new CliRun(fixture, ['mcp', 'login', 'web'])
  await vi.waitFor(() => expect(login.stderr).toMatch(/\nhttp.*\n/))
  await fetch(login.stderr.split('\n')[1]!)
  expect(await login.ended).toMatchObject({ code: 0, stdout: 'Signed in to web.\n' })
  expect((await loom(fixture, ['mcp', '--json'])).json).toMatchObject([
    { id: 'web', state: 'ready', signed_in: true },
  ])
})
