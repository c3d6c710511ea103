import { randomUUID } from 'node:crypto'
import { existsSync, mkdirSync, readdirSync, rmSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { type FileLock, isLocked, tryLock } from '../locks/file-lock'

const OWNER_NAME = /^[\da-f-]{36}$/
const SETTLED_MS = 60_000

/**
 * Tells living Loom processes from dead ones. Each holds a file lock that the system drops when it dies, so
 * there is no heartbeat to miss during sleep, and no process id to be reused after a reboot.
 */
export class Owners {
  readonly self = randomUUID()
  private readonly folder: string
  private lock: FileLock | undefined

  constructor(folder: string) {
    this.folder = folder
  }

  /** This process's name, for a row that it is about to own. */
  claim(): string {
    if (!this.lock) {
      mkdirSync(this.folder, { recursive: true, mode: 0o700 })
      this.lock = tryLock(join(this.folder, this.self))
      this.sweep()
    }
    return this.self
  }

  isAlive(owner: string): boolean {
    if (owner === this.self) return true
    const file = join(this.folder, owner)
    if (!existsSync(file)) return false
    if (isLocked(file)) return true
    rmSync(file, { force: true })
    return false
  }

  close(): void {
    this.lock?.close()
    rmSync(join(this.folder, this.self), { force: true })
  }

  /** Removes the locks of processes that were killed while they owned nothing. */
  private sweep(): void {
    for (const owner of readdirSync(this.folder).filter((name) => OWNER_NAME.test(name))) {
      const made = statSync(join(this.folder, owner), { throwIfNoEntry: false })?.mtimeMs
      // A new file may not be locked yet.
      if (made !== undefined && Date.now() - made > SETTLED_MS) this.isAlive(owner)
    }
  }
}
