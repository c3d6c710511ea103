import { constants, copyFile, link, mkdir, readdir, realpath, rm, stat, symlink } from 'node:fs/promises'
import { dirname, join, relative } from 'node:path'
import { LoomError, messageOf } from '../errors'
import { inParallel } from '../in-parallel'
import { isInside, unlessCode } from '../workspace/paths'

/** A task's own copy of its package, so that neither an update nor a removal reaches it. */
export function keptFolderOf(home: string, taskId: string): string {
  return join(home, 'task-packages', taskId)
}

export async function keepPackage(folder: string, copy: string): Promise<void> {
  try {
    await copyPackage(await realpath(folder), copy)
  } catch (error) {
    await dropKept(copy)
    const message = `Loom cannot keep a copy of ${folder} for the task: ${messageOf(error)}. Check the disk, and try again.`
    throw new LoomError('storage', message, { cause: error })
  }
}

export function dropKept(copy: string): Promise<void> {
  return rm(copy, { recursive: true, force: true, maxRetries: 3 })
}

/** Links are followed, so that the copy stands alone. */
function copyPackage(root: string, copy: string): Promise<void> {
  /** `above` holds the real folders on the way here. */
  async function copyFolder(from: string, to: string, above: string[], isShared: boolean): Promise<void> {
    const real = await realpath(from)
    if (above.includes(real)) return
    const own = join(copy, relative(root, real))
    // A library finds its own libraries from where it really lies, so a link to one in the package stays a link.
    if (isShared && isInside(root, real) && own !== to)
      return symlink(relative(dirname(to), own), to, 'junction')
    await mkdir(to, { recursive: true, mode: 0o700 })
    const folders: string[] = []
    await inParallel(await readdir(from), async (name) => {
      const stats = await unlessCode(stat(join(from, name)), ['ENOENT', 'ELOOP'])
      if (stats?.isDirectory() && name !== '.git') folders.push(name)
      if (stats?.isFile()) await copyOne(await realpath(join(from, name)), join(to, name), isShared)
    })
    for (const name of folders)
      await copyFolder(
        join(from, name),
        join(to, name),
        [...above, real],
        isShared || name === 'node_modules',
      )
  }
  return copyFolder(root, copy, [], false)
}

/** Dependencies are large and never edited in place, so a hard link does where the disk has those. */
async function copyOne(from: string, to: string, isShared: boolean): Promise<void> {
  const copy = (): Promise<void> => copyFile(from, to, constants.COPYFILE_FICLONE)
  await (isShared ? link(from, to).catch(copy) : copy())
}
