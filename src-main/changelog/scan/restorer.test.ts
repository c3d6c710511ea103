import { chmodSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import type { StoredState } from '../../store/changes'
import { tempFolder } from '../../testing/temp'
import { treeOf } from '../../testing/tree'
import { ABSENT } from '../../workspace/file-state'
import { copyPath, Snapshots } from '../snapshots'
import { type Restore, restoreAll } from './restorer'

test('files are made, replaced and removed, and one that is not as expected is left as it was', async () => {
  const files = { replaced: 'old', removed: 'old', taken: 'mine', edited: 'mine', kept: 'mine' }
  const [copies, workspace] = [tempFolder(), tempFolder(files)]
  for (const name of Object.keys(files)) chmodSync(join(workspace, name), 0o666)
  const saved = (text: string) =>
    new Snapshots(copies).save({ type: 'file', bytes: Buffer.from(text), mode: 0o666 })
  const [old, fresh, damaged] = [await saved('old'), await saved('new'), await saved('damaged')]
  if (damaged.type === 'file') writeFileSync(copyPath(copies, damaged.hash), 'dam')
  const steps: Record<string, [StoredState, StoredState]> = {
    made: [ABSENT, fresh],
    replaced: [old, fresh],
    removed: [old, ABSENT],
    damaged: [ABSENT, damaged],
    edited: [old, fresh],
    kept: [old, ABSENT],
    'no/folder': [ABSENT, fresh],
    taken: [ABSENT, fresh],
  }
  const restores = Object.entries(steps).map(([name, [before, after]], index): Restore => {
    return { path: join(workspace, name), before, after, temporary: join(workspace, `${index}.tmp`) }
  })

  const left = await restoreAll(copies, restores)
  expect(left.sort()).toEqual(restores.slice(3).map(({ path }) => path))
  const texts = Object.entries(treeOf(workspace)).map(([name, entry]) => `${name} ${entry.slice(4)}`)
  expect(texts.sort()).toEqual(['edited mine', 'kept mine', 'made new', 'replaced new', 'taken mine'])
  expect(statSync(join(workspace, 'made')).mode & 0o777).toBe(0o666)
})
