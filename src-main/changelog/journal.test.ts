import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { openLog } from '../log'
import { openStore } from '../store/store'
import { tempFolder } from '../testing/temp'
import { treeOf } from '../testing/tree'
import { ABSENT, type FileWrite, readState } from '../workspace/file-state'
import { Changelog } from './changelog'
import { applyUnrecorded } from './record'
import { Snapshots } from './snapshots'

/** Leaves what a process would that died after `done` of the two writes of a move, then recovers. */
async function dieDuringMove(
  done: number,
  meanwhile?: (workspace: string) => void,
  workspace = tempFolder({ from: 'content' }),
) {
  const home = tempFolder()
  const file = await readState(join(workspace, 'from'))
  const writes: FileWrite[] = [
    { path: join(workspace, 'to'), before: ABSENT, after: file },
    { path: join(workspace, 'from'), before: file, after: ABSENT },
  ]
  const dying = await openStore(home)
  const { id } = await dying.sessions.create(workspace, { model: 'm', permission_mode: 'auto' })
  const snapshots = new Snapshots(join(home, 'snapshots'))
  const saved = await Promise.all(
    writes.map(async (write) => ({
      ...write,
      before: await snapshots.save(write.before),
      after: await snapshots.save(write.after),
    })),
  )
  const origin = { turn: 1, call_id: 'c', tool: 'move_file', made_folders: [] }
  const changes = saved.map(({ path, ...step }) => ({ ...origin, path, step }))
  const operation = await dying.journal.begin({
    sessionId: id,
    workspace,
    writes: JSON.stringify(saved),
    effect: JSON.stringify({ type: 'call', changes }),
  })
  await applyUnrecorded(writes.slice(0, done))
  // Of a single write, and of one among many.
  for (const tag of done === 0 ? [operation, `${operation}-0`] : [])
    writeFileSync(join(workspace, `.loom-write-${tag}.tmp`), 'cont')
  meanwhile?.(workspace)

  const store = await openStore(home)
  onTestFinished(() => store.close())
  const changelog = new Changelog({ store, home, log: openLog(home), onChanges: () => undefined })
  const recover = () => changelog.recover()
  const whileAlive = treeOf(workspace)
  await recover()
  expect(treeOf(workspace)).toEqual(whileAlive)
  await dying.close()
  await recover()
  return {
    files: Object.keys(treeOf(workspace)),
    changes: (await changelog.list(id, { limit: 9 })).items.length,
  }
}

test.each([0, 1])('a move cut off after %i of its writes is taken back', async (done) => {
  expect(await dieDuringMove(done)).toEqual({ files: ['from'], changes: 0 })
})

test('a move whose writes were all made is in the changelog', async () => {
  expect(await dieDuringMove(2)).toEqual({ files: ['to'], changes: 2 })
})

test('recovery leaves alone what the user has edited since', async () => {
  const edit = (workspace: string) => writeFileSync(join(workspace, 'to'), 'mine')
  expect(await dieDuringMove(1, edit)).toEqual({ files: ['from', 'to'], changes: 0 })
  expect(await dieDuringMove(2, edit)).toEqual({ files: ['to'], changes: 2 })
})

test('a private folder is private again, though the recovery that brought it back was cut off', async () => {
  const workspace = tempFolder()
  mkdirSync(join(workspace, 'from'), 0o700)
  await dieDuringMove(2, () => mkdirSync(join(workspace, 'from'), 0o755), workspace)
  expect(treeOf(workspace)).toEqual({ from: '700 folder' })
})
