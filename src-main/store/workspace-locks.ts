import { createHash } from 'node:crypto'
import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { type FileLock, tryLock, tryShare } from '../locks/file-lock'

/** Stands for every workspace at once. Collecting garbage takes it, so that no copy is being added or used. */
export const EVERY_WORKSPACE = '*'

/** One process at a time writes to a workspace, looks at it, or works out an undo in it. */
export class WorkspaceLocks {
  private readonly folder: string
  private readonly held = new Map<string, FileLock[]>()

  constructor(folder: string) {
    this.folder = folder
  }

  tryLock(workspace: string): boolean {
    mkdirSync(this.folder, { recursive: true, mode: 0o700 })
    const every = join(this.folder, 'snapshots')
    const name = createHash('sha256').update(workspace).digest('hex').slice(0, 24)
    const attempts =
      workspace === EVERY_WORKSPACE
        ? [() => tryLock(every)]
        : [() => tryLock(join(this.folder, `workspace-${name}`)), () => tryShare(every)]
    const locks: FileLock[] = []
    try {
      for (const attempt of attempts) {
        const lock = attempt()
        if (!lock) return false
        locks.push(lock)
      }
      this.held.set(workspace, locks.splice(0))
      return true
    } finally {
      for (const lock of locks) lock.close()
    }
  }

  unlock(workspace: string): void {
    for (const lock of this.held.get(workspace) ?? []) lock.close()
    this.held.delete(workspace)
  }

  unlockAll(): void {
    for (const workspace of this.held.keys()) this.unlock(workspace)
  }
}
