import { createHash } from 'node:crypto'
import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { type FileLock, tryLock } from './file-lock'

/** One process at a time writes to a workspace, or works out an undo in it. */
export class WorkspaceLocks {
  private readonly folder: string
  private readonly held = new Map<string, FileLock>()

  constructor(folder: string) {
    this.folder = folder
  }

  tryLock(workspace: string): boolean {
    mkdirSync(this.folder, { recursive: true, mode: 0o700 })
    const name = createHash('sha256').update(workspace).digest('hex').slice(0, 24)
    const lock = tryLock(join(this.folder, `workspace-${name}`))
    if (lock) this.held.set(workspace, lock)
    return lock !== undefined
  }

  unlock(workspace: string): void {
    this.held.get(workspace)?.close()
    this.held.delete(workspace)
  }

  unlockAll(): void {
    for (const workspace of this.held.keys()) this.unlock(workspace)
  }
}
