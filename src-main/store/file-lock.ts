import Sqlite from 'better-sqlite3'
import { systemCode } from '../errors'

export interface FileLock {
  close(): void
}

/** A lock that the system drops when its process dies. Undefined if another holds it. */
export function tryLock(file: string): FileLock | undefined {
  return unlessBusy(file, (lock) => {
    lock.pragma('journal_mode = MEMORY')
    lock.exec('BEGIN EXCLUSIVE')
  })
}

/** Many may hold it at once, but not while another has it from `tryLock`. */
export function tryShare(file: string): FileLock | undefined {
  return unlessBusy(file, (lock) => void lock.exec('BEGIN; SELECT 1 FROM sqlite_schema'))
}

export function isLocked(file: string): boolean {
  // A read, so that two processes that look at once do not take each other for the holder.
  const probe = unlessBusy(file, (lock) => void lock.pragma('user_version'))
  probe?.close()
  return probe === undefined
}

function unlessBusy(file: string, attempt: (lock: Sqlite.Database) => void): FileLock | undefined {
  const lock = new Sqlite(file, { timeout: 0 })
  try {
    attempt(lock)
    return lock
  } catch (error) {
    lock.close()
    if (systemCode(error) === 'SQLITE_BUSY') return undefined
    throw error
  }
}
