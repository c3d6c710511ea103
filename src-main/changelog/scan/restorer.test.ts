import { statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { tempFolder } from '../../testing/temp'
import { treeOf } from '../../testing/tree'
import { hashBytes } from '../../workspace/file-state'
import { copyPath, Snapshots } from '../snapshots'
import { restoreAll } from './restorer'

test('files come back whole and with their modes, and one that cannot is left as it was', async () => {
  const [copies, workspace] = [tempFolder(), tempFolder({ taken: 'mine' })]
  const names = ['plain', 'taken', 'damaged', 'no/folder']
  const restores = []
  for (const [index, name] of names.entries()) {
    const bytes = Buffer.from(`held by ${name}`)
    await new Snapshots(copies).save({ type: 'file', bytes })
    const [path, hash] = [join(workspace, name), await hashBytes(bytes)]
    if (name === 'damaged') writeFileSync(copyPath(copies, hash), 'held')
    restores.push({ path, hash, mode: 0o666, temporary: join(workspace, `${index}.tmp`) })
  }

  const left = await restoreAll(copies, restores)
  expect(left.sort()).toEqual(['damaged', 'no/folder', 'taken'].map((name) => join(workspace, name)))
  expect(treeOf(workspace)).toEqual({
    plain: expect.stringContaining('held by plain'),
    taken: expect.stringContaining('mine'),
  })
  expect(statSync(join(workspace, 'plain')).mode & 0o777).toBe(0o666)
})
