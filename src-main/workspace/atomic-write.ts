import { randomBytes } from 'node:crypto'
import { open, rename, rm, stat } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { systemCode } from '../errors'

const RENAME_DELAYS_MS = [20, 100, 400]

export interface AtomicWriteOptions {
  /** Exact permission bits. Without them, a new file gets the user's default. */
  mode?: number
  /** Where to write first. A caller that records this name can clean up after a crash. */
  temporary?: string
}

export function temporaryBeside(path: string, tag = randomBytes(6).toString('hex')): string {
  return join(dirname(path), `.loom-${tag}.tmp`)
}

/** A reader, or a crash, finds the old content or the new, never a part. */
export async function writeAtomic(
  path: string,
  content: Buffer | string,
  { mode, temporary = temporaryBeside(path) }: AtomicWriteOptions = {},
): Promise<void> {
  const file = await open(temporary, 'wx', mode)
  try {
    try {
      await file.writeFile(content)
      await keepOwner(path, (uid, gid) => file.chown(uid, gid))
      if (mode !== undefined) await file.chmod(mode)
      await file.sync()
    } finally {
      await file.close()
    }
    await renamePatiently(temporary, path)
  } catch (error) {
    await rm(temporary, { force: true })
    throw error
  }
}

/** Matters for root in a container, and for files shared through a group. */
async function keepOwner(path: string, chown: (uid: number, gid: number) => Promise<void>): Promise<void> {
  if (process.platform === 'win32') return
  try {
    const { uid, gid } = await stat(path)
    await chown(uid, gid)
  } catch (error) {
    // A new file has no owner to keep, and only root may give a file away.
    if (!['ENOENT', 'EPERM', 'EINVAL', 'ENOTSUP'].includes(systemCode(error) ?? '')) throw error
  }
}

/** On Windows, a virus scanner or an indexer holds a fresh file for a moment. */
export async function renamePatiently(from: string, to: string): Promise<void> {
  for (const delay of process.platform === 'win32' ? RENAME_DELAYS_MS : []) {
    try {
      return await rename(from, to)
    } catch (error) {
      if (!['EPERM', 'EBUSY', 'EACCES'].includes(systemCode(error) ?? '')) throw error
      await sleep(delay)
    }
  }
  await rename(from, to)
}
