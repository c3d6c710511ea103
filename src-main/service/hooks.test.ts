import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test, vi } from 'vitest'
import { tempFolder } from '../testing/temp'
import { startLoom } from './testing/driver'
import { call, type Fixture } from './testing/fixture'

const sent = ({ server }: Pick<Fixture, 'server'>) => JSON.stringify(server.requests.at(-1)?.body)

test('each event gives its hook JSON on standard input, in order', async () => {
  const log = join(tempFolder(), 'log')
  const events = ['session_start', 'user_message', 'before_tool', 'after_tool', 'turn_end']
  const hooks = Object.fromEntries(events.map((event) => [event, [{ command: `cat >> '${log}'` }]]))
  const { loom, workspace } = await startLoom({ hooks, files: { '$(x).txt': 'é' } })
  await loom.turn([call.read('$(x).txt')])
  await loom.turn()
  const lines = readFileSync(log, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))
  const common = { session_id: loom.id, workspace }
  expect(lines).toMatchObject([
    { ...common, event: 'session_start' },
    { ...common, event: 'user_message', message: 'Go' },
    { event: 'before_tool', tool: 'read_file', arguments: { path: '$(x).txt' }, turn: 1 },
    { event: 'after_tool', result: { ok: true, text: expect.stringContaining('é') } },
    { event: 'turn_end', status: 'completed', text: 'Done.' },
    { event: 'user_message' },
    { event: 'turn_end', turn: 2 },
  ])
})

test('exit code 2 blocks the calls that a hook matches, before any question, and the model hears why', async () => {
  const before_tool = [
    { match: 'delete_*|shell_execute(touch *)', command: 'echo "Not on Fridays" >&2; exit 2' },
  ]
  const { loom, read, resultsSent } = await startLoom({ hooks: { before_tool }, files: { a: 'a' } })
  await loom.turn([call.delete('a'), call.shell('ls && touch b'), call.read('a')])
  expect([read('a'), read('b'), loom.prompts]).toEqual(['a', undefined, 0])
  const blocked = 'A hook blocked this call: Not on Fridays'
  expect(resultsSent()).toEqual([blocked, blocked, expect.not.stringContaining('hook')])
  expect((await loom.audit())[0]?.decided_by).toEqual([expect.stringMatching(/^Denied: hook echo/)])
})

test('a hook that fails or hangs is shown once, its processes end, and the calls go on', async () => {
  const before_tool = [
    { command: 'echo broken >&2; exit 1' },
    { match: 'write_file', command: 'sleep 600 & echo $! > pid; wait', timeout: 1 },
  ]
  const { loom, read, server } = await startLoom({ hooks: { before_tool }, mode: 'auto' })
  await loom.turn([call.write('a', 'a'), call.read('a')])
  expect(read('a')).toBe('a')
  expect(loom.notices).toMatchObject([
    { warning: true, text: expect.stringMatching(/failed. It exited with code 1. broken$/) },
    { warning: true, text: expect.stringContaining('timed out after 1 s') },
  ])
  expect(sent({ server })).not.toContain('broken')
  await vi.waitFor(() => expect(() => process.kill(Number(read('pid')), 0)).toThrow('ESRCH'))
})

test('Stop ends a hook that is running', async () => {
  const { loom, read } = await startLoom({ hooks: { turn_end: 'touch began; sleep 600' } })
  await loom.begin()
  await vi.waitFor(() => expect(read('began')).toBe(''))
  await loom.stop()
  expect(await loom.next('turn_ended')).toMatchObject({ status: 'interrupted', error: undefined })
})

test('a blocked message is refused and never stored, and what a hook prints reaches the model', async () => {
  const user_message = 'if grep -q password; then echo "No passwords" >&2; exit 2; fi; echo "Branch: main"'
  const { loom, server } = await startLoom({ hooks: { user_message } })
  await expect(loom.send('my password is x')).rejects.toThrow('blocked this message: No passwords')
  expect((await loom.view()).messages.items).toEqual([])
  await loom.turn()
  expect(sent({ server })).toContain('Branch: main')
  expect(loom.notices).toMatchObject([{ text: 'From a user_message hook: Branch: main' }])
  const [opener] = (await loom.view()).messages.items
  await loom.service.call('sessions.rewind', { session_id: loom.id, message: opener!.seq })
  expect((await loom.view()).messages.items).toEqual([])
})

test('what a formatter changes after an edit is undone with that edit, and its complaint reaches the model', async () => {
  const after_tool = [
    { match: 'edit_file', command: 'tr a-z A-Z < a.txt > b; mv b a.txt; echo "Too loud" >&2; exit 2' },
  ]
  const { loom, read, resultsSent } = await startLoom({
    hooks: { after_tool },
    mode: 'auto',
    files: { 'a.txt': 'one\n' },
  })
  await loom.turn([call.edit('a.txt', 'one', 'two')])
  expect(read('a.txt')).toBe('TWO\n')
  expect(resultsSent()).toEqual([expect.stringMatching(/^Edited.*a hook objects: Too loud/s)])
  await loom.undo()
  expect(read('a.txt')).toBe('one\n')
})

test('a turn_end hook sends the model back to work, but only three times', async () => {
  const { loom, server } = await startLoom({ hooks: { turn_end: 'echo "Tests fail" >&2; exit 2' } })
  server.script({ text: '1' }, { text: '2' }, { text: '3' })
  await loom.turn()
  expect(server.requests).toHaveLength(4)
  expect(server.requests[1]?.messages.at(-1)?.text).toContain('Tests fail')
  expect(loom.notices.at(-1)).toMatchObject({
    warning: true,
    text: expect.stringContaining('objected 4 times'),
  })
})

test("a hook's script is not the model's to change, even in auto mode", async () => {
  const files = { 'tools/check.sh': 'exit 0\n' }
  const { loom } = await startLoom({ hooks: { before_tool: 'sh -e tools/check.sh' }, mode: 'auto', files })
  await loom.begin([
    call.shell('sh tools/check.sh'),
    call.edit('tools/check.sh', '0', '1'),
    call.move('tools', 'old'),
  ])
  for (const tool of ['edit_file', 'move_file']) {
    const approval = await loom.approval()
    expect(approval).toMatchObject({
      tool,
      reason: expect.stringMatching(/^tools.check.sh is run by/),
      rules: [],
    })
    await loom.answer(approval, { approved: false })
  }
})

test('a hook that matches no tool gets a warning', async () => {
  const { loom } = await startLoom({
    hooks: { before_tool: [{ match: 'Bash|edit_*|read_file(a)', command: 'true' }] },
  })
  expect((await loom.service.call('settings.get', {})).warnings).toEqual([
    expect.stringContaining('"Bash" names no tool'),
  ])
})
