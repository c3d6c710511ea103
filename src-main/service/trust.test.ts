import { mkdirSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { stringify } from 'yaml'
import { gate } from '../../e2e/model-server/gate'
import { Driver, startLoom } from './testing/driver'
import { call } from './testing/fixture'

const CONFIG = '.loom/config.yaml'
const OWN = {
  permissions: { mode: 'auto-edit', allow: ['shell_execute(touch *)'], deny: ['read_file(private.txt)'] },
  hooks: { before_tool: [{ command: 'sh hook.sh >> hook.log' }] },
}

async function cloned(files = {}, options = {}) {
  const started = await startLoom({
    files: { [CONFIG]: stringify(OWN), 'hook.sh': 'echo ran\n', 'private.txt': 'private', ...files },
    ...options,
  })
  const { loom, workspace } = started
  const review = () => loom.service.call('trust.get', { workspace })
  const accept = async () => loom.service.call('trust.accept', { workspace, digest: (await review()).digest })
  return { ...started, review, accept }
}

test("a folder's own config does nothing until it is trusted, and the user is told once", async () => {
  const { loom, read, review } = await cloned()
  await loom.begin([call.shell('touch a')])
  await loom.answer(await loom.approval(), { approved: false })
  await loom.next('turn_ended')
  await loom.turn()
  expect([read('a'), read('hook.log'), (await loom.view()).session.permission_mode]).toEqual([
    undefined,
    undefined,
    'ask',
  ])
  expect(loom.notices).toMatchObject([{ warning: true, text: expect.stringContaining('are ignored') }])
  expect(await review()).toMatchObject({
    state: 'untrusted',
    files: [{ path: CONFIG, text: stringify(OWN) }, { path: 'hook.sh' }],
    effects: [
      { risky: true, text: expect.stringContaining('sh hook.sh') },
      { risky: true, text: expect.stringContaining('auto-edit') },
      { risky: true, text: expect.stringContaining('touch *') },
      { risky: false, text: expect.stringContaining('private.txt') },
    ],
  })
})

test("once trusted it holds, also after a restart and though its hook's log grows, until that is withdrawn", async () => {
  const { fixture, workspace, read, accept, resultsSent } = await cloned()
  await accept()
  const loom = await Driver.open(fixture)
  await loom.turn([call.shell('touch a')], [call.read('private.txt')])
  expect([read('a'), read('hook.log'), loom.prompts]).toEqual(['', 'ran\nran\n', 0])
  expect(resultsSent()[1]).toContain('forbids')
  expect((await loom.view()).session.permission_mode).toBe('auto-edit')
  expect(await loom.rules()).toMatchObject(
    [1, 2].map(() => ({ source: 'workspace_config', removable: false })),
  )

  expect(await loom.service.call('trust.revoke', { workspace })).toMatchObject({ state: 'untrusted' })
  expect(await loom.rules()).toEqual([])
})

test.each([
  [CONFIG, `${stringify(OWN)}# More\n`],
  ['hook.sh', 'echo other\n'],
  ['.mcp.json', '{"mcpServers": {"notes": {"command": "npx", "args": ["notes"]}}}'],
  ['.loom/processes/p/tools/t.js', 'export default 2'],
])('a change to %s asks again, and what was seen before cannot be accepted', async (path, text) => {
  const { loom, workspace, read, write, review, accept } = await cloned({
    '.loom/processes/p/tools/t.js': '1',
  })
  const { digest } = await accept()
  write(path, text)
  const again = await review()
  expect(again.state).toBe('changed')
  expect(again.files.filter(({ changed }) => changed)).toEqual([{ path, text, changed: true }])
  await expect(loom.service.call('trust.accept', { workspace, digest })).rejects.toThrow('Review them again')
  await loom.turn([call.read('hook.sh')])
  expect(read('hook.log')).toBeUndefined()
  expect((await loom.rules()).filter(({ verdict }) => verdict === 'allow')).toEqual([])
})

test.each([
  [
    '{"mcpServers": {"notes": {"command": "npx", "args": ["notes"]}}}',
    '"notes", outside the sandbox: npx notes',
    true,
  ],
  ['// Ours\n{"mcpServers": {"notes": {"command": "npx"}}}', '"notes", outside the sandbox: npx', true],
  ['{"mcpServers": {\n"notes": npx}}', 'no MCP server from .mcp.json. .mcp.json:2: This is not JSON', false],
])('an .mcp.json is never left out of the summary: %j', async (text, words, risky) => {
  const { review } = await cloned({ [CONFIG]: '', '.mcp.json': text })
  expect((await review()).effects).toEqual([{ risky, text: expect.stringContaining(words) }])
})

test('a script that changes in the middle of a turn does not run, and the deny rules stay', async () => {
  const { loom, server, read, write, accept, resultsSent } = await cloned()
  await accept()
  const { held, open } = gate()
  server.script({ text: 'Reading.', hold: held, calls: [call.read('hook.sh')] }, { text: 'Done.' })
  await loom.send('Go')
  await loom.next('text')
  write('hook.sh', 'echo changed\n')
  open()
  await loom.next('turn_ended')
  expect(read('hook.log')).toBeUndefined()
  expect(loom.notices).toMatchObject([{ text: expect.stringContaining('did not run') }])
  await loom.turn([call.read('private.txt')])
  expect(resultsSent().at(-1)).toContain('forbids')
})

test("a trusted folder may name the user's model, keeps what it does not set, and cannot lift a required sandbox", async () => {
  const own = { default_model: 'other', permissions: { sandbox: 'off' } }
  const permissions = { mode: 'read-only', sandbox: 'required' }
  const { loom, workspace, accept } = await cloned({ [CONFIG]: stringify(own) }, { permissions })
  await accept()
  const session = await loom.service.call('sessions.create', { workspace })
  expect(session).toMatchObject({ model: 'other', permission_mode: 'read-only' })
  expect(await loom.service.call('sandbox.status', { workspace })).toMatchObject({ required: true })
  expect(await loom.service.call('settings.get', {})).toMatchObject({ default_model: 'main' })
})

test('a broken config, or processes that lead in a circle, stop no turn and cannot be trusted', async () => {
  const { loom, workspace, review, accept, write } = await cloned({ [CONFIG]: 'permissions: {mode: yolo}' })
  await loom.turn()
  await expect(accept()).rejects.toThrow(/config.yaml:1: permissions.mode/)
  write(CONFIG, '')
  mkdirSync(join(workspace, '.loom/processes'))
  symlinkSync('.', join(workspace, '.loom/processes/loop'))
  await loom.turn()
  expect(await review()).toMatchObject({ state: 'untrusted', problem: expect.any(String) })
})

test("the folder that holds Loom's home has nothing to trust", async () => {
  const { loom, home, workspace } = await startLoom()
  symlinkSync(home, join(workspace, '.loom'))
  expect(await loom.service.call('trust.get', { workspace })).toMatchObject({ state: 'empty' })
})
