import Sqlite from 'better-sqlite3'
import { systemCode } from '../errors'

export interface FileLock {
  close(): void
}

/** A lock that the system drops when its process dies. Undefined if another holds it. */
export function tryLock(file: string): FileLock | undefined {
  return unlessBusy(file, takeAlone)
}

/** Blocks the thread while it waits, and then fails as a busy database does. */
export function waitForLock(file: string, timeout: number): FileLock {
  return take(file, takeAlone, timeout)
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

function takeAlone(lock: Sqlite.Database): void {
  lock.pragma('journal_mode = MEMORY')
  lock.exec('BEGIN EXCLUSIVE')
}

function unlessBusy(file: string, attempt: (lock: Sqlite.Database) => void): FileLock | undefined {
  try {
    return take(file, attempt, 0)
  } catch (error) {
    if (systemCode(error) === 'SQLITE_BUSY') return undefined
    throw error
  }
}

function take(file: string, attempt: (lock: Sqlite.Database) => void, timeout: number): FileLock {
  const lock = new Sqlite(file, { timeout })
  try {
    attempt(lock)
    return lock
  } catch (error) {
    lock.close()
    throw error
  }
}
