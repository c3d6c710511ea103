import { rmSync, utimesSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test, vi } from 'vitest'
import { gate } from '../../e2e/model-server/gate'
import { treeOf } from '../testing/tree'
import { Driver, startLoom } from './testing/driver'
import { call, signalFile } from './testing/fixture'

const mode = 'auto'
const files = { 'a.txt': 'one\n', 'b.txt': 'other\n' }

const copiesIn = (home: string) =>
  Object.entries(treeOf(join(home, 'snapshots')))
    .filter(([, entry]) => !entry.endsWith(' folder'))
    .map(([name, entry]) => ({ path: join(home, 'snapshots', name), text: entry.slice(4) }))
const textsIn = (home: string) =>
  copiesIn(home)
    .map(({ text }) => text)
    .sort()
const copyOf = (home: string, text: string) => copiesIn(home).find((copy) => copy.text === text)!.path
const statusOf = ({ service, fixture }: Driver) =>
  service.call('snapshots.status', { workspace: fixture.workspace })

test.each([
  ['an edit', call.edit('a.txt', 'one', '1')],
  ['a command', call.shell('echo 1 > a.txt')],
])('with no snapshot, %s runs only if the user says so, also in auto mode', async (_, change) => {
  const { loom, home, read, resultsSent } = await startLoom({ files, mode })
  writeFileSync(join(home, 'snapshots'), 'not a folder')
  for (const approved of [false, true]) {
    await loom.begin([change])
    const approval = await loom.approval()
    expect(approval).toMatchObject({
      always: null,
      reason: expect.stringMatching(/cannot be undone.*could not save/),
    })
    expect(read('a.txt')).toBe('one\n')
    await loom.answer(approval, { approved })
    await loom.next('turn_ended')
    expect(read('a.txt')).toBe(approved ? '1\n' : 'one\n')
  }
  expect(resultsSent()[0]).toMatch(/could not save a copy.*denied/)
  expect(await loom.undo()).toMatchObject({
    status: 'nothing',
    not_covered: [expect.stringContaining('ran without a snapshot')],
  })

  rmSync(join(home, 'snapshots'))
  await loom.turn([call.shell('rm a.txt')])
  await loom.undo()
  expect(read('a.txt')).toBe('1\n')
})

test('a damaged copy is never restored, and the other files can be undone without it', async () => {
  const { loom, home, read } = await startLoom({ files, mode })
  await loom.turn([call.edit('a.txt', 'one', '1'), call.shell('rm b.txt')])
  writeFileSync(copyOf(home, 'one\n'), 'rot\n')
  await expect(loom.undo()).rejects.toThrow('copy of a.txt is missing or damaged')
  expect([read('a.txt'), read('b.txt')]).toEqual(['1\n', undefined])
  expect((await loom.undo({ dry_run: true })).damaged).toEqual(['a.txt'])
  await loom.undo({ resolutions: [{ path: 'a.txt', choice: 'keep' }] })
  expect([read('a.txt'), read('b.txt')]).toEqual(['1\n', 'other\n'])
})

test('copies that were lost or cut short are saved again before the next command', async () => {
  const { loom, fixture, home, read } = await startLoom({ files, mode })
  // Old enough for their stamps to be trusted.
  await loom.turn([call.watched('sleep 0.2')])
  for (const { path } of copiesIn(home)) rmSync(path)
  await loom.turn([call.shell('rm a.txt')])
  await loom.undo()
  await loom.service.close()
  writeFileSync(copyOf(home, 'other\n'), '')
  const restarted = await Driver.open(fixture, { id: loom.id })
  await restarted.turn([call.shell('rm b.txt')])
  await restarted.undo()
  expect([read('a.txt'), read('b.txt')]).toEqual(['one\n', 'other\n'])
})

test('the first snapshot is taken while the model is still answering, and only where something may be written', async () => {
  const { loom, server, home } = await startLoom({ files, mode: 'read-only' })
  await loom.turn()
  expect((await statusOf(loom)).state).toBe('none')
  await loom.service.call('sessions.update', { session_id: loom.id, permission_mode: 'ask' })
  const reply = gate()
  server.script({ text: 'Hello.', hold: reply.held })
  await loom.send('Hi')
  await vi.waitFor(async () => expect((await statusOf(loom)).state).toBe('ready'))
  expect(textsIn(home)).toEqual(['one\n', 'other\n'])
  reply.open()
  await loom.next('turn_ended')
})

test.each([{ max_files: 1 }, { max_total_mb: 1 }])(
  'a workspace over %o gets a notice and no copies, and file tools stay undoable',
  async (snapshots) => {
    const { loom, home, read } = await startLoom({
      mode,
      snapshots,
      files: { ...files, c: Buffer.alloc(2e6) },
    })
    await loom.turn([call.shell('rm b.txt'), call.edit('a.txt', 'one', '1')])
    expect(loom.events).toContainEqual(
      expect.objectContaining({
        status: expect.objectContaining({
          state: 'too_large',
          problem: expect.stringContaining(`snapshots.${Object.keys(snapshots)[0]}`),
        }),
      }),
    )
    expect(textsIn(home)).toEqual(['1\n', 'one\n'])
    expect((await loom.undo()).not_covered).toEqual([expect.stringContaining('too large to snapshot')])
    expect([read('a.txt'), read('b.txt')]).toEqual(['one\n', undefined])
  },
)

test('when a command makes the workspace too large, what it did to the earlier files is still recorded', async () => {
  const { loom, read } = await startLoom({ mode, files, snapshots: { max_files: 5 } })
  await loom.turn([call.shell('rm a.txt; touch 1 2 3 4 5 6')])
  expect((await loom.undo()).not_covered[0]).toContain('new files are not recorded')
  expect([read('a.txt'), read('1')]).toEqual(['one\n', ''])
})

test('content is stored once, and deleting a session frees only what no other needs', async () => {
  const { loom, fixture, home, read } = await startLoom({
    mode,
    files: { a: 'shared', b: 'shared', c: 'own' },
  })
  const other = await Driver.open(fixture, { mode })
  await loom.turn([call.shell('rm a c; printf made > d')])
  await other.turn([call.shell('rm b'), call.write('e', 'redo me')])
  await other.undo({ path: 'e' })
  const { copies, bytes } = await loom.service.call('snapshots.usage', {})
  expect([copies, textsIn(home)]).toEqual([4, ['made', 'own', 'redo me', 'shared']])

  const { freed_bytes } = await loom.service.call('sessions.delete', { session_id: loom.id })
  expect(textsIn(home)).toEqual(['redo me', 'shared'])
  expect((await loom.service.call('snapshots.usage', {})).bytes).toBe(bytes - freed_bytes)
  await other.service.call('snapshots.collect', {})
  await other.redo()
  await other.turn([call.watched()])
  await other.undo({ path: 'b' })
  expect(['b', 'd', 'e'].map(read)).toEqual(['shared', 'made', 'redo me'])
  expect(await other.changes()).toHaveLength(2)

  await other.service.call('sessions.delete', { session_id: other.id })
  expect(textsIn(home)).toEqual([])
})

test('freeing space while a command runs keeps what that command may destroy', async () => {
  const { loom, read } = await startLoom({ mode, files })
  const { wait, go } = signalFile()
  await loom.begin([call.shell(`rm a.txt; ${wait}`)])
  await vi.waitFor(() => expect(read('a.txt')).toBeUndefined())
  expect(await loom.service.call('snapshots.collect', {})).toEqual({ freed_bytes: 0 })
  go()
  await loom.next('turn_ended')
  await loom.undo()
  expect(read('a.txt')).toBe('one\n')
})

test("the copies of the user's own earlier versions are collected after a day", async () => {
  const { loom, home, write } = await startLoom({ mode, files })
  await loom.turn([call.watched()])
  write('a.txt', 'newer\n')
  await loom.turn([call.watched()])
  expect(textsIn(home)).toContain('one\n')
  utimesSync(join(home, 'locks/collected'), 0, 0)
  await loom.turn()
  await loom.service.close()
  expect(textsIn(home)).toEqual(['newer\n', 'other\n'])
})
