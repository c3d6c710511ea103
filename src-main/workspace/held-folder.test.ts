import { mkdirSync, renameSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { tempFolder } from '../testing/temp'
import { HeldFolder } from './held-folder'

/** What the drive adds to a folder's number. */
const drive = vi.hoisted(() => ({ shift: (): bigint => 0n }))

vi.mock('node:fs/promises', async (original) => {
  const real = await original<typeof import('node:fs/promises')>()
  async function stat(path: string) {
    const stats = await real.stat(path, { bigint: true })
    return Object.assign(stats, { ino: stats.ino + drive.shift() })
  }
  return { ...real, stat }
})

async function held(shift: () => bigint) {
  const path = join(tempFolder({ 'work/a': '' }), 'work')
  const folder = new HeldFolder(path)
  drive.shift = shift
  await folder.hold()
  onTestFinished(() => folder.release())
  return { folder, path, moveAway: () => renameSync(path, `${path}-old`) }
}

test('a folder that its drive has renumbered is still the same, and one in its place is not', async () => {
  const { folder, path, moveAway } = await held(() => 10n ** 12n)
  drive.shift = () => 0n
  await folder.confirm()
  expect(await folder.hasMoved()).toBe(false)
  moveAway()
  mkdirSync(path)
  await expect(folder.confirm()).rejects.toThrow(/was moved .* something else has its name/)
})

test('on a drive whose numbers mean nothing, a folder is lost only when its path leads nowhere', async () => {
  let asked = 0n
  const { folder, moveAway } = await held(() => ++asked)
  await folder.confirm()
  expect(await folder.hasMoved()).toBe(false)
  moveAway()
  await expect(folder.confirm()).rejects.toThrow('was moved while')
})
