import { execFileSync } from 'node:child_process'
import { chmodSync, existsSync, mkdirSync, rmSync, statSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test, vi } from 'vitest'
import { tempFolder } from '../testing/temp'
import { treeOf } from '../testing/tree'
import { Driver, startLoom } from './testing/driver'
import { call, signalFile } from './testing/fixture'

const mode = 'auto'
const files = { 'src/a.txt': 'one\ntwo\nthree\n', 'src/deep/b.bin': Buffer.from([0, 255, 1]), run: '#!' }

const pathsOf = async (loom: Driver) => (await loom.changes()).map(({ path }) => path)

test.each([
  'rm -rf src',
  'mv src moved && mv run moved/run',
  'chmod 755 run && chmod 700 src/deep',
  'mkdir -p empty/inner && chmod 711 empty && ln -s nowhere broken',
  'rm -r src && echo file > src',
  'rm run && mkdir run && echo inner > run/inner',
  'mv src real && ln -s real src',
  'ln -sfn run link',
  'rm link && mkdir link && echo mine > link/a.txt',
  `printf x > "$(printf 'odd\\n*é name')" && touch -- -rf`,
  'cp -p run old && printf "#?" > run && touch -r old run && rm old',
  'mkdir sealed && touch sealed/x && chmod 555 sealed',
  'touch src/pyvenv.cfg && rm src/a.txt',
  'rm -rf "$PWD"',
])('undo and redo are exact after: %s', async (command) => {
  const { loom, workspace } = await startLoom({ mode, files })
  symlinkSync('src', join(workspace, 'link'))
  mkdirSync(join(workspace, 'src/empty'), 0o750)
  const tree = () => (existsSync(workspace) ? treeOf(workspace) : undefined)
  const first = tree()
  await loom.turn([call.shell(command)])
  const last = tree()
  expect(last).not.toEqual(first)
  expect((await loom.changes())[0]).toMatchObject({
    tool: 'shell_execute',
    certainty: 'seen_during',
    turn: 1,
  })
  for (const _ of [1, 2]) {
    await loom.undo()
    expect(tree()).toEqual(first)
    await loom.redo()
    expect(tree()).toEqual(last)
  }
  await loom.undo()
})

test('so many files that they come back side by side are exact too', async () => {
  const many = Object.fromEntries(Array.from({ length: 60 }, (_, n) => [`src/${n % 2}/${n}`, `${n}`]))
  const { loom, workspace } = await startLoom({ mode, files: many })
  chmodSync(join(workspace, 'src/0/0'), 0o777)
  const first = treeOf(workspace)
  await loom.turn([call.shell('echo more >> src/1/1 && rm -r src/0 src/1/??')])
  const last = treeOf(workspace)
  await loom.undo()
  expect(treeOf(workspace)).toEqual(first)
  await loom.redo()
  expect(treeOf(workspace)).toEqual(last)
})

test('a command that fails, or is stopped, has its changes recorded too', async () => {
  const { loom, read } = await startLoom({ mode, files })
  await loom.begin([call.shell('rm run; exit 1'), call.shell('touch begun; sleep 600')])
  await vi.waitFor(() => expect(read('begun')).toBe(''))
  await loom.stop()
  expect(await pathsOf(loom)).toEqual(['run', 'begun'])
})

test("what the user does between calls is not the model's, and stays through an undo", async () => {
  const { loom, read, write, workspace, server } = await startLoom({ mode, files })
  await loom.turn([call.shell('printf "1\\ntwo\\nthree\\n" > src/a.txt')])
  write('src/a.txt', '1\ntwo\nmine\n')
  write('notes', 'mine')
  rmSync(join(workspace, 'run'))
  await loom.turn([call.shell('touch made')])
  expect(await pathsOf(loom)).toEqual(['src/a.txt', 'made'])
  await loom.undo()
  expect(['src/a.txt', 'notes', 'run', 'made'].map(read)).toEqual([
    'one\ntwo\nmine\n',
    'mine',
    undefined,
    undefined,
  ])
  await loom.turn()
  expect(server.requests.at(-1)!.messages.at(-2)?.text).toMatch(/user undid 2 changes.*made is gone/s)
})

test('what the user saves while an approval is open is theirs', async () => {
  const { loom, write } = await startLoom({ files })
  await loom.begin([call.shell('touch made')])
  const approval = await loom.approval()
  write('notes', 'mine')
  await loom.answer(approval, { approved: true })
  await loom.next('turn_ended')
  expect(await pathsOf(loom)).toEqual(['made'])
})

test('a file saved during a command can be left out, and redo brings back one that was not', async () => {
  const { wait, go } = signalFile()
  const { loom, read, write } = await startLoom({ mode })
  await loom.begin([call.shell(`touch made; ${wait}`)])
  await vi.waitFor(() => expect(read('made')).toBe(''))
  write('kept', 'mine')
  write('overlooked', 'mine too')
  go()
  await loom.next('turn_ended')
  await loom.undo({ resolutions: [{ path: 'kept', choice: 'keep' }] })
  expect(['made', 'kept', 'overlooked'].map(read)).toEqual([undefined, 'mine', undefined])
  await loom.redo()
  expect(read('overlooked')).toBe('mine too')
})

test('only the mode bits that a command changed go back', async () => {
  const { loom, workspace } = await startLoom({ mode, files })
  chmodSync(join(workspace, 'run'), 0o644)
  await loom.turn([call.shell('chmod u+x run')])
  chmodSync(join(workspace, 'run'), 0o740)
  await loom.undo()
  expect(statSync(join(workspace, 'run')).mode & 0o777).toBe(0o640)
})

test('one call from the middle is undone alone, and one file brings its folders back', async () => {
  const { loom, read, workspace } = await startLoom({ mode, files })
  chmodSync(join(workspace, 'src'), 0o700)
  await loom.turn([call.shell('touch 1'), call.shell('touch 2 3'), call.shell('rm -r src')])
  await loom.undo({ call: (await loom.changes())[1]!.call_id })
  expect(['1', '2', '3'].map(read)).toEqual(['', undefined, undefined])
  await loom.undo({ path: 'src/a.txt' })
  expect(treeOf(workspace)).toMatchObject({ src: '700 folder', 'src/a.txt': expect.stringContaining('one') })
  expect(read('src/deep/b.bin')).toBeUndefined()
  await loom.redo()
  expect(existsSync(join(workspace, 'src'))).toBe(false)
  await expect(loom.undo({ call: 'nope' })).rejects.toThrow('No call "nope"')
  await expect(loom.undo({ path: 'nope' })).rejects.toThrow('no change to nope')
})

test("a folder that an earlier turn made goes with the last of the model's files in it", async () => {
  const { loom, workspace } = await startLoom({ mode })
  await loom.turn([call.shell('mkdir made')])
  await loom.turn([call.shell('touch made/x')])
  await loom.undo({ turn: 1 })
  await loom.undo({ turn: 2 })
  expect(treeOf(workspace)).toEqual({})
})

test("keeping the user's file where a folder was leaves out what was in the folder", async () => {
  const { loom, read, write } = await startLoom({ mode, files })
  await loom.turn([call.shell('rm -r src run')])
  write('src', 'mine')
  expect((await loom.undo()).conflicts).toMatchObject([{ path: 'src' }])
  await loom.undo({ resolutions: [{ path: 'src', choice: 'keep' }] })
  expect([read('src'), read('run')]).toEqual(['mine', '#!'])
})

test("ignored files and nested repositories are covered, and git's own data is never written", async () => {
  const { loom, read, write, workspace } = await startLoom({
    mode,
    files: { ...files, '.gitignore': '.env\n', '.env': 'secret', 'inner/c.txt': 'c' },
  })
  const git = (...args: string[]) =>
    execFileSync('git', ['-c', 'user.name=test', '-c', 'user.email=test@example.com', ...args], {
      cwd: workspace,
    })
  git('init', '-q')
  git('init', '-q', 'inner')
  git('add', 'src', 'run')
  git('commit', '-qm', 'First')
  await loom.begin([call.shell('rm .env inner/c.txt && echo more >> src/a.txt && git status')])
  await loom.answer(await loom.approval(), { approved: true })
  await loom.next('turn_ended')
  expect((await loom.changes())[0]?.not_covered).toEqual([
    expect.stringContaining('outside the workspace or in .git, inner/.git'),
  ])
  git('commit', '-qam', 'Second')
  write('run', 'stashed')
  git('stash', '-q')
  write('staged', 'staged')
  git('add', 'staged')

  const before = [treeOf(join(workspace, '.git')), treeOf(join(workspace, 'inner/.git'))]
  await loom.undo()
  expect(['.env', 'inner/c.txt', 'src/a.txt'].map(read)).toEqual(['secret', 'c', files['src/a.txt']])
  expect([treeOf(join(workspace, '.git')), treeOf(join(workspace, 'inner/.git'))]).toEqual(before)

  await loom.turn([call.shell('git -c user.name=test -c user.email=test@example.com commit -qm Third')])
  expect((await loom.undo({ turn: 2 })).not_covered[0]).toMatch(/such as commits: \.git \(changed\)/)
})

test('what is left out is named on the call, on its changes and in the preview', async () => {
  const { loom, read } = await startLoom({
    mode,
    snapshots: { max_file_mb: 1, exclude: ['./data/raw/'] },
    files: {
      'node_modules/x/i.js': '',
      'data/raw/r': '',
      big: Buffer.alloc(1_100_000),
      'env/pyvenv.cfg': '',
      grows: 'a',
    },
  })
  await loom.turn([
    call.shell('rm -r node_modules data/raw env; mv big large; mkfifo pipe; cp large grows; touch made'),
  ])
  const gaps = [
    expect.stringMatching(/over 1 MB: big \(deleted\), large \(created\)/),
    expect.stringMatching(/snapshots.exclude names: data\/raw \(deleted\)/),
    expect.stringMatching(/cache folders: env \(deleted\), node_modules \(deleted\)/),
    expect.stringMatching(/pipes.*pipe \(created\)/),
  ]
  const all = [...gaps, expect.stringContaining('outside the workspace')]
  const result = (await loom.view()).messages.items.find(({ body }) => body.role === 'tool')
  expect(result?.body).toMatchObject({ recorded: { changes: 2, not_covered: gaps } })
  expect(await loom.changes()).toMatchObject([{ path: 'grows' }, { path: 'made', not_covered: all }])
  expect((await loom.undo({ dry_run: true })).not_covered).toEqual(all)
  await loom.undo()
  expect([read('large')?.length, read('grows')]).toEqual([1_100_000, 'a'])
  await loom.redo()
  expect(read('grows')).toHaveLength(1_100_000)
})

test.each(['mv .git old', 'mv node_modules old; touch old/new', 'rm tagged/CACHEDIR.TAG'])(
  'files that only come into view or leave it are not created or deleted: %s',
  async (command) => {
    const { loom, write } = await startLoom({
      mode,
      permissions: { sandbox: 'off' },
      files: { ...files, '.git/HEAD': 'h', 'node_modules/x': '', 'tagged/CACHEDIR.TAG': '', 'tagged/y': '' },
    })
    // As a script, which is not judged part by part.
    write('script', command)
    await loom.turn([call.watched('sleep 0.05'), call.shell('sh script')])
    expect(await loom.undo()).toMatchObject({
      status: 'nothing',
      not_covered: [expect.stringContaining('Not recorded'), expect.anything()],
    })
  },
)

test.runIf(process.platform === 'linux')('a name that is not valid text is said to be left out', async () => {
  const { loom } = await startLoom({ mode })
  await loom.turn([call.shell(`touch "$(printf 'bad\\377')" good`)])
  expect(await loom.changes()).toMatchObject([
    {
      path: 'good',
      not_covered: [expect.stringMatching(/cannot read: bad. \(created\)/), expect.anything()],
    },
  ])
})

test("Loom's own home inside the workspace is not copied into itself", async () => {
  const { fixture, home } = await startLoom()
  const workspace = tempFolder({ '.loom/config.yaml': treeOf(home)['config.yaml']!.slice(4) })
  const loom = await Driver.open({ ...fixture, workspace, home: join(workspace, '.loom') }, { mode })
  await loom.turn([call.shell('touch a'), call.shell('touch b')])
  expect(await pathsOf(loom)).toEqual(['a', 'b'])
  expect((await loom.service.call('snapshots.usage', {})).copies).toBe(1)
})

test('while a command runs, what another Loom writes or undoes there is recorded once, as its own', async () => {
  const { wait, go } = signalFile()
  const { loom, fixture, read } = await startLoom({ mode, files })
  fixture.server.script({
    calls: [call.shell(`echo early > shared; ${wait}; echo late >> other`)],
  })
  await loom.send('Go')
  await vi.waitFor(() => expect(read('shared')).toBe('early\n'))
  const other = await Driver.open(fixture, { mode })
  await other.turn([
    call.edit('shared', 'early', 'edited'),
    call.write('other', 'first\n'),
    call.write('x/gone', ''),
  ])
  await other.undo({ path: 'x/gone' })
  await other.turn([call.shell('touch by-command')])
  fixture.server.script({ text: 'Done.' })
  go()
  await loom.next('turn_ended')

  expect(await pathsOf(loom)).toEqual(['shared', 'other'])
  expect(await pathsOf(other)).toEqual(['shared', 'other', 'x/gone', 'by-command'])
  expect((await other.changes()).at(-1)?.not_covered[0]).toContain('Another command was running')
  expect((await loom.changes())[0]?.not_covered[0]).toContain(`"Run touch by-command" in session ${other.id}`)
  await loom.undo({ path: 'other' })
  expect(read('other')).toBe('first\n')
})

test('changes between calls while a background command lives are uncertain, and undone only if chosen', async () => {
  const { wait, go } = signalFile()
  const { loom, read, write } = await startLoom({ mode })
  const { service } = loom
  const command = `touch early; ${wait}; touch late; sleep 600`
  await loom.turn([call.background(command)])
  go()
  await vi.waitFor(() => expect(read('late')).toBe(''))
  write('mine', '')
  await loom.turn([call.write('exact', '')])
  const [job] = (await service.call('jobs.list', { session_id: loom.id })).items
  await service.call('jobs.stop', { session_id: loom.id, id: job!.id })
  await loom.undo({ dry_run: true })
  write('afterwards', '')

  expect((await loom.undo()).uncertain).toEqual(['late', 'mine'])
  expect((await loom.changes()).map(({ path, certainty, undone }) => [path, certainty, undone])).toEqual([
    ['early', 'seen_during', true],
    ['late', 'uncertain', false],
    ['mine', 'uncertain', false],
    ['exact', 'exact', true],
  ])
  await loom.undo({ include_uncertain: ['late'] })
  expect([read('late'), read('mine')]).toEqual([undefined, ''])
})

test.each([
  ['moved in from outside', 'mv ../outside/report .', 'report'],
  ['moved over another', 'mv ../outside/report run', 'run'],
  ['moved out of a left-out folder', 'mv node_modules/x mine', 'mine'],
  ['packed from a large file', 'gzip data.csv', 'data.csv.gz'],
])('an undo asks before it removes the only copy of a file %s', async (_, command, path) => {
  const { fixture } = await startLoom({ snapshots: { max_file_mb: 1 } })
  const root = tempFolder({
    'outside/report': 'r',
    'w/run': '',
    'w/node_modules/x': 'x',
    'w/data.csv': Buffer.alloc(2e6),
  })
  const loom = await Driver.open({ ...fixture, workspace: join(root, 'w') }, { mode })
  await loom.turn([
    call.watched('sleep 0.05'),
    call.shell(`cp ../outside/report copy; mv run moved; touch run; ${command}`),
  ])
  expect((await loom.undo()).conflicts).toMatchObject([
    { path, reason: expect.stringContaining('only copy') },
  ])
  expect((await loom.undo({ resolutions: [{ path, choice: 'restore' }] })).status).toBe('done')
})

test('half of a move is never undone unasked', async () => {
  const { loom, read } = await startLoom({ mode, files })
  await loom.turn([call.shell('mv run old; mkdir -p run/node_modules')])
  expect((await loom.undo()).conflicts).toMatchObject([
    { path: 'old', reason: expect.stringContaining('what run held') },
  ])
  expect(read('old')).toBe('#!')
})

test('undoing the oldest first leaves nothing behind', async () => {
  const { loom, workspace } = await startLoom({ mode, files: { a: 'a', c: 'safe\n' } })
  const first = treeOf(workspace)
  await loom.turn([call.shell('mv a b; echo debug > c; mkdir d')])
  await loom.turn([call.shell('mv b z; echo safe > c; rmdir d')])
  const last = treeOf(workspace)
  for (const turn of [1, 2]) await loom.undo({ turn })
  expect(treeOf(workspace)).toEqual(first)
  for (const turn of [2, 1]) await loom.redo({ turn })
  expect(treeOf(workspace)).toEqual(last)
})

test('what a file tool writes in a workspace within this one is not put down to a command here', async () => {
  const { wait, go } = signalFile()
  const { loom, fixture, read, workspace } = await startLoom({ mode, files })
  fixture.server.script({ calls: [call.shell(`touch begun; ${wait}`)] })
  await loom.send('Go')
  await vi.waitFor(() => expect(read('begun')).toBe(''))
  const inner = await Driver.open({ ...fixture, workspace: join(workspace, 'src') }, { mode })
  await inner.turn([call.write('inner', '')])
  fixture.server.script({ text: 'Done.' })
  go()
  await loom.next('turn_ended')
  expect(await pathsOf(loom)).toEqual(['begun'])
})
