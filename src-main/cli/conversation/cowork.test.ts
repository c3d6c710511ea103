import { readdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import Sqlite from 'better-sqlite3'
import { expect, test, vi } from 'vitest'
import { FOREVER } from '../../../e2e/model-server/gate'
import { call, createFixture } from '../../service/testing/fixture'
import { CliRun, loom } from '../testing/run-cli'

const AUTO = ['--permission-mode', 'auto']

test('a script runs a turn, lists its changes, undoes them and goes on', async () => {
  const fixture = await createFixture({ files: { 'a.txt': 'one\n' } })
  const { server, read } = fixture
  server.script(
    { text: 'Editing.', calls: [call.edit('a.txt', 'one', 'two')] },
    { text: 'Done.' },
    { text: 'Seen.' },
  )
  const { code, events, stderr } = await loom(fixture, ['cowork', '-p', 'Edit it', '--json', ...AUTO])
  expect([code, stderr]).toEqual([0, ''])
  const toolCall = events.find(({ type }) => type === 'tool_call')
  expect(toolCall).toMatchObject({ name: 'edit_file', arguments: { path: 'a.txt', new_string: 'two' } })
  expect(events.find(({ type }) => type === 'tool_result')).toMatchObject({ id: toolCall?.id, ok: true })
  expect(events.flatMap(({ type, delta }) => (type === 'text' ? delta : [])).join('')).toBe('Editing.Done.')
  expect(events.at(-1)).toMatchObject({ type: 'result', status: 'completed', text: 'Done.', usage: {} })

  const id = String(events.at(-1)?.id)
  expect((await loom(fixture, ['sessions', '--json'])).json).toMatchObject([{ id, title: 'Edit it' }])
  expect((await loom(fixture, ['changes', id, '--json'])).json).toMatchObject([
    { id: 1, path: 'a.txt', kind: 'modify', turn: 1, tool: 'edit_file' },
  ])
  expect((await loom(fixture, ['undo', id, '-w', fixture.home])).stderr).toContain('belongs to')
  expect((await loom(fixture, ['undo', id, '--dry-run', '-w', '.'])).stdout).toBe('Would restore a.txt\n')
  expect(read('a.txt')).toBe('two\n')
  expect((await loom(fixture, ['undo', id, '--turn', '1'])).stdout).toBe('Restored a.txt\n')
  expect(read('a.txt')).toBe('one\n')

  const resumed = await loom(fixture, ['cowork', '--resume', id, '-p', '-'], '\ufeffFrom stdin\r\n')
  expect(resumed.stdout).toBe('Seen.\n')
  expect(server.requests[2]!.messages.slice(-2)).toMatchObject([
    { text: expect.stringContaining('undid') },
    { text: 'From stdin' },
  ])
})

test('an undo that meets a conflict exits with 3 and changes nothing', async () => {
  const fixture = await createFixture({ files: { 'a.txt': 'one\n' } })
  fixture.server.script({ calls: [call.edit('a.txt', 'one', 'two')] }, { text: 'Done.' })
  const id = String((await loom(fixture, ['cowork', '-p', 'Edit', '--json', ...AUTO])).events.at(-1)?.id)
  fixture.write('a.txt', 'mine\n')
  expect(await loom(fixture, ['undo', id])).toMatchObject({
    code: 3,
    stderr: expect.stringContaining('a.txt'),
  })
  expect(fixture.read('a.txt')).toBe('mine\n')
  expect((await loom(fixture, ['undo', id, '--restore', 'a.txt'])).code).toBe(0)
  expect(fixture.read('a.txt')).toBe('one\n')
  await loom(fixture, ['redo', id])
  expect(fixture.read('a.txt')).toBe('mine\n')
})

test('with nobody to ask, a call is denied, the model is told why, and --allow lets one through', async () => {
  const fixture = await createFixture()
  const question = { name: 'ask_user', arguments: { question: 'Sure?' } }
  fixture.server.script(
    { calls: [call.write('a.txt', 'a'), call.shell('touch b'), question] },
    { text: 'Done.' },
  )
  const run = await loom(fixture, ['cowork', '-p', 'Go', '--allow', 'shell_execute(touch *)'])
  expect([run.code, run.stdout]).toEqual([0, 'Done.\n'])
  expect([fixture.read('a.txt'), fixture.read('b')]).toEqual([undefined, ''])
  expect(fixture.resultsSent().map((text) => text.includes('Nobody is there'))).toEqual([true, false, true])
})

test('a pipe gets a retried reply once, and no terminal codes', async () => {
  const fixture = await createFixture()
  fixture.server.script({ text: 'Hello wor', breaks: 'reset' }, { text: 'Hello \u001b[2Jworld' })
  const { stdout, stderr } = await loom(fixture, ['cowork', '-p', 'Hi'])
  expect(stdout).toBe('Hello \\u{1b}[2Jworld\n')
  expect(stderr).toContain('Starting over')
})

test('a model failure exits with 1, after a result that names the setting', async () => {
  const fixture = await createFixture()
  fixture.server.script({ error: { status: 401 } })
  const { code, events, stderr } = await loom(fixture, ['cowork', '-p', 'Hi', '--json'])
  expect([code, events.at(-1)?.status]).toEqual([1, 'failed'])
  expect(stderr).toContain('models.main')
})

test('Ctrl+C ends the turn with a result and exit code 130', async () => {
  const fixture = await createFixture()
  fixture.server.script({ text: 'So far', hold: FOREVER })
  const run = new CliRun(fixture, ['cowork', '-p', 'Hi', '--json'])
  await vi.waitFor(() => expect(run.events.map(({ delta }) => delta).join('')).toBe('So far'))
  run.child.kill('SIGINT')
  await run.ended
  expect(run.code).toBe(130)
  expect(run.events.at(-1)).toMatchObject({ type: 'result', status: 'interrupted', text: 'So far' })
})

test.each([
  [['cowork', '-p', 'Hi', '--model', 'nope'], 'Choose one of: main, other'],
  [['cowork', '-p', 'Hi', '-w', 'nowhere'], 'does not exist'],
  [['cowork', '-p', 'Hi', '--resume', 'nope'], 'no session "nope"'],
  [['cowork', '-p', 'Hi', '--permission-mode', 'yolo'], 'read-only, ask, auto-edit, auto'],
  [['cowork', '-p', 'Hi', '--allow', 'npm test'], 'A rule is a tool name'],
  [['cowork', '-p', ''], 'The message is empty'],
  [['undo', 'x', '--turn', 'last'], 'whole number'],
  [['changes', 'nope'], 'no session "nope"'],
  [['sesions'], 'If you meant a command'],
  [['sessions', '-w', 'nowhere'], 'does not exist'],
])('wrong usage exits with 2 and says why: %j', async (args, message) => {
  const fixture = await createFixture()
  expect(await loom(fixture, args)).toMatchObject({
    code: 2,
    stdout: '',
    stderr: expect.stringContaining(message),
  })
})

test('a broken config names its file, line and key, and a newer database is refused', async () => {
  const fixture = await createFixture()
  writeFileSync(join(fixture.home, 'config.yaml'), '# mine\npermissions:\n  mode: sometimes\n')
  const broken = await loom(fixture, ['cowork', '-p', 'Hi'])
  expect(broken.code).toBe(2)
  expect(broken.stderr).toContain(`${join(fixture.home, 'config.yaml')}:3: permissions.mode`)

  new Sqlite(join(fixture.home, 'state.db')).exec('PRAGMA user_version = 999').close()
  expect(await loom(fixture, ['sessions'])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('newer Loom'),
  })
})

test('several runs share one fresh home', async () => {
  const fixture = await createFixture()
  const names = ['a', 'b', 'c', 'd']
  fixture.server.script(
    ...[...names, ...names].map(
      () =>
        ({ messages }: { messages: { text: string }[] }) =>
          messages.length > 1 ? { text: 'Done.' } : { calls: [call.write(messages[0]!.text, 'x')] },
    ),
  )
  const runs = await Promise.all(
    names.map((name) => loom(fixture, ['cowork', '-p', name, '--json', ...AUTO])),
  )
  expect(runs.map(({ code, stderr }) => [code, stderr])).toEqual(names.map(() => [0, '']))
  expect(names.map(fixture.read)).toEqual(['x', 'x', 'x', 'x'])
})

test('of several undos at once, one does the work, and redo brings all of it back', async () => {
  const files = Object.fromEntries(Array.from({ length: 150 }, (_, n) => [`d/${n}`, `${n}`]))
  const fixture = await createFixture({ files })
  fixture.server.script({ calls: [call.delete('d')] }, { text: 'Done.' })
  const id = String((await loom(fixture, ['cowork', '-p', 'Delete', '--json', ...AUTO])).events.at(-1)?.id)
  const undos = await Promise.all([1, 2, 3].map(() => loom(fixture, ['undo', id, '--json'])))
  expect(undos.map(({ events }) => String(events[0]?.status)).sort()).toEqual(['done', 'nothing', 'nothing'])
  expect(fixture.read('d/149')).toBe('149')
  await loom(fixture, ['redo', id])
  expect(readdirSync(fixture.workspace)).toEqual([])
})
