import { chmod, lstat, mkdir, rmdir, symlink, unlink } from 'node:fs/promises'
import { isAbsolute } from 'node:path'
import { systemCode } from '../errors'
import type { StoredState } from '../store/changes'
import { writeAtomic } from '../workspace/atomic-write'
import { type FileState, statIfPresent } from '../workspace/file-state'
import { changedMeanwhile, stateOnDisk } from './disk'
import { sameContent, sameState, storedStateOf } from './states'

const OWNER_WRITES = 0o200

export interface Write {
  path: string
  before: StoredState
  after: FileState
}

/**
 * The only code that changes a user's files, but for its quicker form in scan/restorer.ts. It refuses a path that no
 * longer holds what was expected.
 */
export async function applyWrite({ path, before, after }: Write, temporary?: string): Promise<void> {
  const current = await stateOnDisk(path)
  if (!current || !sameState(current, before)) throw changedMeanwhile(path)
  if (current.type === after.type && sameContent(current, await storedStateOf(after))) {
    if ('mode' in after && after.mode !== undefined) await chmod(path, after.mode)
    return
  }

  const replacedInPlace = current.type === 'file' && after.type === 'file'
  if (current.type !== 'absent' && !replacedInPlace)
    await (current.type === 'directory' ? rmdir : unlink)(path)
  if (after.type === 'absent') return

  if (after.type === 'directory') await mkdir(path)
  if (after.type === 'file') await writeAtomic(path, after.bytes, { mode: after.mode, temporary })
  else if (after.type === 'symlink') await makeLink(after.target, path)
  else if (after.mode !== undefined) await chmod(path, after.mode)
}

/** Windows lets few users make a symbolic link, and anybody a junction, which a link to a folder may have been. */
async function makeLink(target: string, path: string): Promise<void> {
  await symlink(target, path).catch(async (error: unknown) => {
    const mayBeJunction = process.platform === 'win32' && systemCode(error) === 'EPERM' && isAbsolute(target)
    if (!mayBeJunction || (await statIfPresent(target))?.isFile()) throw error
    await symlink(target, path, 'junction')
  })
}

/** Lets a write into a read-only folder. Only for a folder that the same undo makes, removes or sets the mode of. */
export async function evenIfReadOnly(folder: string, write: () => Promise<void>): Promise<void> {
  try {
    await write()
  } catch (error) {
    const { mode } = await lstat(folder)
    if (systemCode(error) !== 'EACCES' || mode & OWNER_WRITES) throw error
    await chmod(folder, mode | OWNER_WRITES)
    await write().finally(() => chmod(folder, mode))
  }
}
