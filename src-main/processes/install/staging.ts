import { randomUUID } from 'node:crypto'
import { rmSync } from 'node:fs'
import { mkdir, readdir, rm, stat } from 'node:fs/promises'
import { join } from 'node:path'
import { type FileLock, isLocked, tryLock } from '../../locks/file-lock'
import { isUnfinished, withPackagesLocked } from '../../locks/package-swap'
import { unlessCode } from '../../workspace/paths'
import { userProcesses } from '../catalog'

const ALL_OF_IT = { recursive: true, force: true, maxRetries: 3 }
const LOCK = '.lock'

/**
 * For staged and kept packages. A rename must reach it from `shelf`, the user's processes or skills, which may be linked
 * from another disk.
 */
export async function packagesFolder(home: string, shelf: string): Promise<string> {
  const [own, theirs] = await Promise.all([stat(home), unlessCode(stat(shelf), ['ENOENT'])])
  return theirs && theirs.dev !== own.dev ? join(shelf, '.packages') : join(home, 'packages')
}

/** A private folder. A lock that ends with its Loom tells it from one that a kill left behind. */
export class Staging {
  readonly folder: string
  private readonly home: string
  private readonly lock: FileLock | undefined

  private constructor(home: string, folder: string) {
    this.home = home
    this.folder = folder
    this.lock = tryLock(folder + LOCK)
  }

  /** Also clears away the stale ones. */
  static async open(home: string, signal: AbortSignal, shelf = userProcesses(home)): Promise<Staging> {
    const parent = join(await packagesFolder(home, shelf), 'staging')
    await mkdir(parent, { recursive: true, mode: 0o700 })
    // Under the lock, an unfinished swap has first taken back what it moved here.
    async function sweepAndOpen(): Promise<Staging> {
      const paths = (await readdir(parent)).map((name) => join(parent, name.replace(LOCK, '')))
      for (const path of new Set(paths)) if (!isLocked(path + LOCK)) await clear(path)
      const folder = join(parent, randomUUID())
      await mkdir(folder, { mode: 0o700 })
      return new Staging(home, folder)
    }
    return withPackagesLocked(home, sweepAndOpen, signal)
  }

  /** During a swap it is only given up, for the next `open` to clear. */
  async drop(): Promise<void> {
    if (isUnfinished(this.home)) return this.lock?.close()
    await rm(this.folder, ALL_OF_IT).finally(() => this.lock?.close())
    await rm(this.folder + LOCK, ALL_OF_IT)
  }

  /** For when Loom quits, and waits for nothing. */
  dropNow(): void {
    this.lock?.close()
    if (isUnfinished(this.home)) return
    for (const path of [this.folder, this.folder + LOCK]) rmSync(path, ALL_OF_IT)
  }
}

async function clear(folder: string): Promise<void> {
  // What cannot go yet, as a git that outlived its Loom still writes there, goes the next time.
  for (const path of [folder, folder + LOCK])
    await unlessCode(rm(path, ALL_OF_IT), ['ENOTEMPTY', 'EBUSY', 'EPERM'])
}
