import { expect, test } from 'vitest'
import { FOREVER } from '../../../e2e/model-server/gate'
import { startLoom } from '../../service/testing/driver'
import { call } from '../../service/testing/fixture'
import { loom as run } from '../testing/run-cli'
import { openTerminal } from '../testing/terminal'

async function twoTurns() {
  const started = await startLoom({ mode: 'auto-edit', files: { 'a.txt': 'one\n' } })
  const { loom, fixture } = started
  await loom.turn([call.write('b\u001b[2J.txt', 'zebra\u202e')])
  await loom.turn([call.edit('a.txt', 'one', 'two')])
  return { ...started, id: loom.id, sessions: (...args: string[]) => run(fixture, ['sessions', ...args]) }
}

test('a script finds, renames, exports, forks and deletes a session', async () => {
  const { id, sessions, home } = await twoTurns()
  expect((await sessions('--search', 'ZEB', '--json')).json).toMatchObject([
    { id, matches: [{ turn: 1, role: 'assistant' }] },
  ])
  expect((await sessions('--json', '--search', '-"NEAR(')).json).toEqual([])
  expect((await sessions('--search', 'zebra')).stdout).toMatch(/\n {2}turn 1, assistant: .*zebra\\u\{202e\}/)
  expect((await sessions('timeline', id)).stdout).toMatch(
    /^Turn 1 .* Go\n {2}create b\\u\{1b\}\[2J\.txt\nTurn 2 .* Go\n {2}modify a\.txt\n$/,
  )

  expect((await sessions('--json', 'rename', id, 'Stripes')).json).toMatchObject({ id, title: 'Stripes' })
  expect((await sessions('export', id)).stdout).toMatch(/^# Stripes\n/)
  expect((await sessions('export', id, '--json')).json).toMatchObject({ id, changes: [{}, {}] })
  expect((await sessions('fork', id, '--turn', '2', '--json')).json).toMatchObject({ turns: 1 })

  expect(await sessions('-w', home, 'delete', id)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('belongs to'),
  })
  expect(await sessions('delete', id, '-w', '.')).toMatchObject({ code: 0, stdout: `Deleted ${id}.\n` })
  expect((await sessions('--json')).json).toMatchObject([{ title: 'Stripes (fork)' }])
})

test('wrong usage is explained, with exit code 2', async () => {
  const { id, sessions } = await twoTurns()
  for (const [args, message] of [
    [['export', 'nope'], 'There is no session'],
    [['export', id, '--json', '--format', 'markdown'], 'not both'],
    [['rewind', id], '--turn'],
    [['fork', id, '--turn', '3'], 'no turn 3'],
    [['delete', id, '--search', 'x'], 'subcommand'],
  ] as const) {
    expect(await sessions(...args)).toMatchObject({
      code: 2,
      stdout: '',
      stderr: expect.stringContaining(message),
    })
  }
})

test('a rewind takes back files and conversation, or neither', async () => {
  const { id, sessions, loom, read, write, server } = await twoTurns()
  const turnAtHead = async () => (await loom.view()).messages.items.at(-1)?.turn
  write('a.txt', 'mine\n')
  expect(await sessions('rewind', id, '--turn', '2')).toMatchObject({
    code: 3,
    stderr: expect.stringContaining('a.txt'),
  })
  expect([read('a.txt'), await turnAtHead()]).toEqual(['mine\n', 2])

  server.script({ text: 'Working', hold: FOREVER })
  await loom.send('More')
  expect((await sessions('rewind', id, '--turn', '2', '--restore', 'a.txt')).code).toBe(1)
  expect(read('a.txt')).toBe('mine\n')
  await loom.stop()

  expect((await sessions('rewind', id, '--turn', '3', '--conversation')).code).toBe(0)
  expect([read('a.txt'), await turnAtHead()]).toEqual(['mine\n', 2])
  const { json } = await sessions('rewind', id, '--turn', '2', '--restore', 'a.txt', '--json')
  expect(json).toMatchObject({ files: { status: 'done', changes: [2] }, message: { text: 'Go' } })
  expect([read('a.txt'), await turnAtHead()]).toEqual(['one\n', 1])
  expect((await sessions('rewind', id, '--turn', '1', '--files')).stdout).toMatch(
    /^(Restored|Removed) \S+\n$/,
  )
  expect(await turnAtHead()).toBe(1)
})

test('in a terminal, a session is deleted only after a yes', async () => {
  const { fixture, loom } = await startLoom()
  for (const [keys, code] of [
    ['\r', 1],
    ['\u0003', 130],
    ['y\r', 0],
  ] as const) {
    const terminal = openTerminal(fixture, ['sessions', 'delete', loom.id])
    await terminal.sees('no longer be undone')
    terminal.type(keys)
    expect(await terminal.exit).toBe(code)
  }
  await expect(loom.view()).rejects.toMatchObject({ code: 'not_found' })
})
