import { chmodSync, mkdirSync, readdirSync, renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import type { UndoResult } from '@shared/changes'
import { tempFolder } from '../testing/temp'
import { treeOf } from '../testing/tree'
import { startLoom } from './testing/driver'
import { call } from './testing/fixture'

const files = { 'a.txt': 'one\ntwo\nthree\n' }
const mode = 'auto'

test('one change or one turn is undone, in any order, and the model is told', async () => {
  const { loom, read, server } = await startLoom({ files, mode })
  await loom.turn([call.edit('a.txt', 'one', '1'), call.write('new/deep/b.txt', 'b')])
  await loom.turn([call.edit('a.txt', 'two', '2')])
  const changes = await loom.changes()
  expect(changes).toMatchObject([
    { path: 'a.txt', kind: 'modify', turn: 1, tool: 'edit_file' },
    { path: 'new/deep/b.txt', kind: 'create', turn: 1, tool: 'write_file' },
    { path: 'a.txt', kind: 'modify', turn: 2 },
  ])
  expect(await loom.service.call('changes.view', { session_id: loom.id, id: changes[2]!.id })).toMatchObject({
    before: { text: '1\ntwo\nthree\n' },
    after: { text: '1\n2\nthree\n' },
  })

  expect((await loom.undo({ turn: 1, dry_run: true })).status).toBe('preview')
  expect(read('a.txt')).toBe('1\n2\nthree\n')
  await loom.undo({ turn: 1 })
  expect(readdirSync(loom.fixture.workspace)).toEqual(['a.txt'])
  expect(read('a.txt')).toBe('one\n2\nthree\n')
  await loom.undo({ change: changes[2]!.id })
  expect(read('a.txt')).toBe(files['a.txt'])
  expect((await loom.undo()).status).toBe('nothing')

  await loom.turn()
  expect(server.requests.at(-1)!.messages.at(-3)?.text).toMatch(
    /user undid 2 changes.*new\/deep\/b\.txt is gone/s,
  )
})

test("the user's later edit stays, in a UTF-16 file too", async () => {
  const utf16 = (text: string) => Buffer.from(`\ufeff${text}`, 'utf16le')
  const { loom, workspace } = await startLoom({ mode, files: { ...files, 'u.txt': utf16('é\r\nb\r\n') } })
  await loom.turn([call.edit('a.txt', 'one', '1'), call.edit('u.txt', 'é', 'e')])
  const later = { 'a.txt': '1\nmine\nthree\n', 'u.txt': utf16('e\r\nb\r\nü\r\n') }
  for (const [name, content] of Object.entries(later)) writeFileSync(join(workspace, name), content)
  expect((await loom.undo()).files.map(({ merged }) => merged)).toEqual([true, true])
  expect(treeOf(workspace)).toEqual(
    treeOf(tempFolder({ 'a.txt': 'one\nmine\nthree\n', 'u.txt': utf16('é\r\nb\r\nü\r\n') })),
  )
})

test('a conflict changes nothing until the user chooses, and redo brings back what was overruled', async () => {
  const { loom, read, write } = await startLoom({ files, mode })
  await loom.turn([call.edit('a.txt', 'one', '1'), call.write('b.txt', 'b'), call.write('c.txt', 'c')])
  write('a.txt', 'mine\ntwo\nthree\nmore\n')
  write('c.txt', 'my c')
  const { status, conflicts } = await loom.undo()
  expect(status).toBe('conflict')
  expect(conflicts.find(({ path }) => path === 'a.txt')?.restored).toMatchObject({
    text: 'one\ntwo\nthree\nmore\n',
  })
  expect(read('b.txt')).toBe('b')

  const resolutions = [
    { path: 'a.txt', choice: 'restore' as const },
    { path: 'c.txt', choice: 'keep' as const },
  ]
  await loom.undo({ resolutions })
  expect(['a.txt', 'b.txt', 'c.txt'].map(read)).toEqual(['one\ntwo\nthree\nmore\n', undefined, 'my c'])
  await loom.redo()
  expect(['a.txt', 'b.txt', 'c.txt'].map(read)).toEqual(['mine\ntwo\nthree\nmore\n', 'b', 'my c'])
})

test('a deleted folder comes back with its binaries, modes, links and empty folders', async () => {
  const { loom, workspace } = await startLoom({
    mode,
    files: { 'd/run.sh': '#!', 'd/x/b': Buffer.from([0, 255]) },
  })
  chmodSync(join(workspace, 'd/run.sh'), 0o750)
  mkdirSync(join(workspace, 'd/empty'), 0o700)
  symlinkSync('run.sh', join(workspace, 'd/link'))
  const before = treeOf(workspace)
  await loom.turn([call.delete('d')])
  expect(treeOf(workspace)).toEqual({})
  await loom.undo()
  expect(treeOf(workspace)).toEqual(before)
})

test("a folder that now holds the user's files stays, and the result says so", async () => {
  const { loom, read, write } = await startLoom({ mode, files: { 'old/a.txt': 'a' } })
  await loom.turn([call.move('old', 'new'), call.watched()])
  write('new/mine.txt', 'mine')
  const { not_covered } = await loom.undo()
  expect(['old/a.txt', 'new/a.txt', 'new/mine.txt'].map(read)).toEqual(['a', undefined, 'mine'])
  expect(not_covered).toEqual([
    expect.stringContaining('The folder new stays'),
    expect.stringContaining('command'),
  ])
})

test('an undo never writes through a folder that has become a link', async () => {
  const { loom, workspace } = await startLoom({ mode, files: { 'd/a.txt': 'old' } })
  await loom.turn([call.edit('d/a.txt', 'old', 'new')])
  const moved = join(tempFolder(), 'd')
  renameSync(join(workspace, 'd'), moved)
  symlinkSync(moved, join(workspace, 'd'))
  await expect(loom.undo()).rejects.toThrow('is now a link')
  expect(treeOf(moved)['a.txt']).toContain('new')
})

test('an undo that fails half-way is taken back', async () => {
  const { loom, workspace, write } = await startLoom({ mode, files: { ...files, 'folder/b.txt': 'b' } })
  await loom.turn([call.edit('a.txt', 'one', '1'), call.delete('folder/b.txt')])
  rmSync(join(workspace, 'folder'), { recursive: true })
  write('folder', 'a file is in the way')
  const before = treeOf(workspace)
  await expect(loom.undo()).rejects.toThrow('No file was changed')
  expect(treeOf(workspace)).toEqual(before)
  expect((await loom.changes()).map(({ undone }) => undone)).toEqual([false, false])
})

test('an undo during a step reaches the model after the results of that step', async () => {
  const { loom, server } = await startLoom({ files, mode: 'auto-edit' })
  await loom.begin([call.edit('a.txt', 'one', '1'), call.watched()])
  const approval = await loom.approval()
  await loom.undo()
  await loom.answer(approval, { approved: true })
  await loom.next('turn_ended')
  expect(server.requests[1]!.messages.slice(-2)).toMatchObject([
    { role: 'tool' },
    { text: expect.stringMatching(/user undid/) },
  ])
})

test('a wrong turn or change is named', async () => {
  const { loom } = await startLoom()
  await loom.turn()
  await expect(loom.undo({ turn: 2 })).rejects.toThrow('no turn 2')
  await expect(loom.undo({ change: 9 })).rejects.toThrow('no change 9')
})

test('a file that was deleted and written again gets its mode back', async () => {
  const { loom, workspace } = await startLoom({ mode, files: { run: 'same' } })
  chmodSync(join(workspace, 'run'), 0o750)
  const before = treeOf(workspace)
  await loom.turn([call.delete('run'), call.write('run', 'same')])
  await loom.undo()
  expect(treeOf(workspace)).toEqual(before)
})

test('Restore holds only for the content that was shown', async () => {
  const { loom, read, write } = await startLoom({ mode })
  await loom.turn([call.write('a.txt', 'a')])
  write('a.txt', 'mine')
  const restore = async ({ conflicts }: UndoResult) =>
    loom.undo({
      resolutions: conflicts.map(({ path, fingerprint }) => ({ path, fingerprint, choice: 'restore' })),
    })
  const shown = await loom.undo()
  write('a.txt', 'mine, and more')
  const again = await restore(shown)
  expect(again).toMatchObject({ status: 'conflict', conflicts: [{ current: { text: 'mine, and more' } }] })
  await restore(again)
  expect(read('a.txt')).toBeUndefined()
})

test('a file is kept however its path is spelled, and a slip undoes nothing', async () => {
  const { loom, read } = await startLoom({ mode })
  await loom.turn([call.write('a.txt', 'a'), call.write('b.txt', 'b')])
  await expect(loom.undo({ resolutions: [{ path: 'a.tx', choice: 'keep' }] })).rejects.toThrow('a.tx')
  await expect(loom.service.dispatch('changes.undo', { session_id: loom.id, dryRun: true })).rejects.toThrow(
    'dryRun',
  )
  await loom.undo({ resolutions: [{ path: './a.txt', choice: 'keep' }] })
  expect([read('a.txt'), read('b.txt')]).toEqual(['a', undefined])
})

test('a folder that was there first stays, although a later file made it anew', async () => {
  const { loom, workspace } = await startLoom({ mode })
  mkdirSync(join(workspace, 'd'), 0o700)
  await loom.turn([call.write('d/x', ''), call.delete('d'), call.write('d/y', '')])
  const last = treeOf(workspace)
  await loom.undo()
  expect(treeOf(workspace)).toEqual({ d: '700 folder' })
  await loom.redo()
  expect(treeOf(workspace)).toEqual(last)
})

test('a folder that was made for a file can be kept', async () => {
  const { loom, workspace } = await startLoom({ mode })
  await loom.turn([call.write('made/a', '')])
  await loom.undo({ resolutions: [{ path: 'made', choice: 'keep' }] })
  expect(Object.keys(treeOf(workspace))).toEqual(['made'])
})
