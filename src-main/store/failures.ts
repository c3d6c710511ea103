import { accessSync, constants, existsSync, statfsSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { DISK_IS_FULL, LoomError, messageOf, systemCode, troubleWriting } from '../errors'

/** Less than the log and its index need at the start. */
const NO_ROOM_BYTES = 1024 * 1024

/** Also of a row's text, which SQLite's own checks do not look into. */
export function showsDamage(error: unknown): boolean {
  const code = systemCode(error) ?? ''
  return (
    /CORRUPT|NOTADB/.test(code) ||
    (code === 'SQLITE_ERROR' && /^(malformed JSON|invalid fts5 file format)/.test(messageOf(error)))
  )
}

export function damagedDatabase(file: string, sign: string, cause?: unknown): LoomError {
  return new LoomError(
    'damaged_database',
    `${file} is damaged (${sign}), so Loom does not write to it. Quit Loom, and move ${basename(file)} and any ` +
      `${basename(file)}-wal to another folder. Then put a backup in its place, or start afresh without one. ` +
      'In that case move the folder snapshots too, which holds the copies for undo.',
    { cause },
  )
}

export function damagedLog(log: string): LoomError {
  return new LoomError(
    'damaged_database',
    `${log} is damaged. It holds the latest of what Loom saved, and has not been changed. Restore the home from a ` +
      'backup, or move that file to another folder to go on without what it holds.',
  )
}

export function explainFailure(file: string, error: unknown): unknown {
  const code = systemCode(error)
  if (error instanceof LoomError || code === undefined) return error
  if (showsDamage(error)) return damagedDatabase(file, messageOf(error), error)
  const why = code.startsWith('SQLITE_BUSY')
    ? 'another program has it locked. Close that program and try again.'
    : (troubleWriting(error) ??
      (/^SQLITE_(IOERR|CANTOPEN|READONLY)/.test(code) ? troubleAround(file) : undefined) ??
      `${messageOf(error)}. Check that the disk has room and that you may write there, then try again.`)
  return new LoomError('storage', `Loom cannot use ${file}: ${why}`, { cause: error })
}

/** SQLite keeps the system's reason to itself, and says "disk I/O error". */
function troubleAround(file: string): string | undefined {
  const home = dirname(file)
  try {
    const paths = [home, file, `${file}-wal`, `${file}-shm`, join(home, 'locks')]
    for (const path of paths.filter(existsSync)) accessSync(path, constants.W_OK)
    const { bavail, blocks, bsize } = statfsSync(home)
    return blocks > 0 && bavail * bsize < NO_ROOM_BYTES ? DISK_IS_FULL : undefined
  } catch (error) {
    return troubleWriting(error)
  }
}
