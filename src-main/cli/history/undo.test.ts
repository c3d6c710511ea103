import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { closeSync, mkdirSync, openSync, utimesSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { call, createFixture } from '../../service/testing/fixture'
import { startTask } from '../../service/testing/task-driver'
import { submitPlan } from '../../service/testing/task-script'
import { treeOf } from '../../testing/tree'
import { CLI, loom } from '../testing/run-cli'

const TURN = ['cowork', '-p', 'Go', '--permission-mode', 'auto']

test('the terminal says how a change was seen, and what is not covered', async () => {
  const fixture = await createFixture({ files: { a: 'a', 'node_modules/x': '' } })
  fixture.server.script({ calls: [call.shell('rm -r a node_modules')] }, { text: 'Done.' })
  const { stderr } = await loom(fixture, TURN)
  expect(stderr).toMatch(/1 change seen during.*node_modules \(deleted\)/s)
  const id = String((await loom(fixture, ['sessions', '--json'])).json[0]?.id)
  expect((await loom(fixture, ['changes', id])).stdout).toMatch(
    /\(seen during the command\) +a\n.*node_modules/s,
  )
  expect((await loom(fixture, ['undo', id, '--dry-run'])).stdout).toMatch(
    /^Would bring back a \(seen during the command\)\n.*node_modules \(deleted\).*outside the workspace/s,
  )
})

test("a task's changes are listed with their subtask, and undone by it", async () => {
  const { fixture, task, read } = await startTask({
    planner: [submitPlan({ id: 'one' }, { id: 'two', depends_on: ['one'] })],
    one: [{ calls: [call.write('1.txt', '1')] }],
    two: [{ calls: [call.write('2.txt', '2')] }],
  })
  const { id } = await task.ended()
  const undone = await loom(fixture, ['undo', id, '--subtask', 'one'])
  const { stdout, stderr, code, child } = undone
  expect([stdout, stderr, code ?? child.signalCode]).toEqual(['Removed 1.txt\n', '', 0])
  expect([read('1.txt'), read('2.txt')]).toEqual([undefined, '2'])
  expect((await loom(fixture, ['changes', id, '--subtask', 'one'])).stdout).toMatch(
    /SUBTASK.*\n1 +1 +one +create \(undone\) +write_file +1.txt\n$/,
  )
})

test('a script hears of a workspace that is too large', async () => {
  const fixture = await createFixture({ files: { a: '', b: '' }, snapshots: { max_files: 1 } })
  fixture.server.script({ calls: [call.watched()] }, { text: 'Done.' })
  const { events } = await loom(fixture, [...TURN, '--json'])
  expect(events.filter(({ type }) => type === 'notice')).toEqual([
    { type: 'notice', text: expect.stringContaining('too large to snapshot') },
  ])
})

test('with nobody to ask, nothing is written or run without a snapshot', async () => {
  const fixture = await createFixture({ files: { a: 'a' } })
  writeFileSync(join(fixture.home, 'snapshots'), 'not a folder')
  fixture.server.script({ calls: [call.write('b', 'b'), call.shell('rm a')] }, { text: 'Done.' })
  await loom(fixture, TURN)
  expect(Object.keys(treeOf(fixture.workspace))).toEqual(['a'])
  expect(fixture.resultsSent()).toEqual(Array(2).fill(expect.stringMatching(/could not save a copy.*Nobody/)))
})

test('in a workspace large enough for several threads, the smallest changes are all found', async () => {
  const files = Object.fromEntries(Array.from({ length: 1500 }, (_, n) => [`${n % 30}/${n}`, 'aaaa']))
  const fixture = await createFixture({ files })
  mkdirSync(join(fixture.workspace, 'old'))
  // A whole second, which `touch` sets back exactly.
  for (const path of Object.keys(files)) utimesSync(join(fixture.workspace, path), 1e9, 1e9)
  const first = treeOf(fixture.workspace)
  // The first looks make the list for the threads. They judge only files in folders that stay as they are.
  const warmUp = Array.from({ length: 3 }, () => call.watched('sleep 0.15'))
  const inEachFolder = (offset: number, command: string) =>
    call.shell(`for n in $(seq 0 29); do f=$n/$((n + ${offset})); ${command}; done`)
  const changing = [
    inEachFolder(0, 'touch -r $f old/t; printf bbbb > $f; touch -r old/t $f; rm old/t'),
    inEachFolder(30, 'chmod +x $f'),
    inEachFolder(60, 'rm $f'),
  ]
  fixture.server.script({ calls: [...warmUp, ...changing] }, { text: 'Done.' })
  const id = String((await loom(fixture, [...TURN, '--json'])).events[0]?.id)
  expect((await loom(fixture, ['changes', id, '--json'])).json).toHaveLength(90)
  await loom(fixture, ['undo', id])
  expect(treeOf(fixture.workspace)).toEqual(first)
})

test('a folder on the command line stands for all that it holds, and each path is redone alone', async () => {
  const fixture = await createFixture({ files: { 'src/a': 'a', b: 'b' } })
  fixture.server.script(
    { calls: [call.shell('rm -r src b; mkdir out; touch out/r outer')] },
    { text: 'Done.' },
  )
  const id = String((await loom(fixture, [...TURN, '--json'])).events[0]?.id)
  const after = async (...args: string[]) => {
    await loom(fixture, [...args, id])
    return Object.keys(treeOf(fixture.workspace))
  }
  expect(await after('undo', '--path', 'src')).toEqual(['out', 'out/r', 'outer', 'src', 'src/a'])
  expect(await after('undo', '--keep', 'out')).toEqual(['b', 'out', 'out/r', 'src', 'src/a'])
  expect(await after('redo', '--path', 'src/')).toEqual(['b', 'out', 'out/r'])
})

test("Loom's own output in the workspace is not a command's change", async () => {
  const fixture = await createFixture()
  fixture.server.script({ calls: [call.shell('echo hello; sleep 0.3; touch made')] }, { text: 'Done.' })
  const log = openSync(join(fixture.workspace, 'run.log'), 'w')
  const env = { ...process.env, LOOM_HOME: fixture.home }
  await once(
    spawn(process.execPath, [CLI, ...TURN], { cwd: fixture.workspace, env, stdio: ['ignore', log, log] }),
    'close',
  )
  closeSync(log)
  const id = String((await loom(fixture, ['sessions', '--json'])).json[0]?.id)
  expect((await loom(fixture, ['changes', id, '--json'])).json).toMatchObject([{ path: 'made' }])
})

test('a large file is merged like a small one', async () => {
  const middle = 'line\n'.repeat(100_000)
  const fixture = await createFixture({ files: { a: `top\n${middle}` } })
  fixture.server.script({ calls: [call.edit('a', 'top', 'TOP')] }, { text: 'Done.' })
  const id = String((await loom(fixture, [...TURN, '--json'])).events[0]?.id)
  fixture.write('a', `TOP\n${middle}mine\n`)
  await loom(fixture, ['undo', id])
  expect(fixture.read('a') === `top\n${middle}mine\n`).toBe(true)
})
