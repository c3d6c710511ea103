import {
  accessSync,
  constants,
  existsSync,
  lstatSync,
  mkdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs'
import { dirname, join } from 'node:path'
import Sqlite from 'better-sqlite3'
import { messageOf, systemCode } from '../errors'
import { type FileLock, tryLock, tryShare, waitForLock } from '../locks/file-lock'
import { damagedDatabase, damagedLog, showsDamage } from './failures'
import { damageInLog } from './wal'

/** Another Loom may be checking or migrating a large database. */
const OPENING_LIMIT_MS = 120_000
const PAGE_BYTES = 4096

/**
 * What is settled about the file before SQLite may write to it. It is never opened but by SQLite, since closing it
 * would drop this process's locks on it.
 */
export class DatabaseFile {
  private readonly path: string
  private readonly log: string
  private readonly notes: Record<'opening' | 'users' | 'left' | 'damaged', string>
  private inUse: FileLock | undefined
  private isFirstUser = false

  constructor(path: string) {
    const named = (name: string): string => join(dirname(path), 'locks', `database-${name}`)
    this.path = path
    this.log = `${path}-wal`
    this.notes = {
      opening: named('opening'),
      users: named('users'),
      left: named('left'),
      damaged: named('damaged'),
    }
  }

  /** Makes the file if there is none, and runs `connect` while no other Loom opens it. */
  open<Result>(connect: () => Result): Result {
    mkdirSync(dirname(this.notes.opening), { recursive: true, mode: 0o700 })
    const opening = waitForLock(this.notes.opening, OPENING_LIMIT_MS)
    try {
      const alone = tryLock(this.notes.users)
      alone?.close()
      this.isFirstUser = alone !== undefined
      if (this.isUnborn()) this.create()
      // SQLite would give its log the same mode, and then fail also once the file is writable again.
      accessSync(this.path, constants.W_OK)
      // SQLite would take it for a new database, and delete its log.
      if (statSync(this.path).size === 0) throw damagedDatabase(this.path, 'it is empty')
      if (this.isFirstUser) this.checkLog()
      const result = connect()
      this.inUse = tryShare(this.notes.users)
      return result
    } finally {
      opening.close()
    }
  }

  /** Reads every page, so it looks only where damage was met before, or the file is not as Loom left it. */
  findDamage(probe: Sqlite.Database): string | undefined {
    const wasDamaged = this.knownDamage() !== undefined
    if (!wasDamaged && (!this.isFirstUser || this.isAsLeft())) return undefined
    const pageBytes = Number(probe.pragma('page_size', { simple: true }))
    // Where the disk filled up while the file grew, the log has the rest.
    const isCut = statSync(this.path).size % pageBytes > 0 && !this.hasLog()
    const damage = isCut ? 'it is cut short' : firstFault(probe)
    if (damage !== undefined) this.noteDamage(damage)
    else {
      rmSync(this.notes.damaged, { force: true })
      this.noteSound()
    }
    return damage
  }

  noteDamage(sign: string): void {
    note(this.notes.damaged, () => sign)
  }

  /** What a Loom has met, and no check has cleared since. */
  knownDamage(): string | undefined {
    return existsSync(this.notes.damaged) ? readFileSync(this.notes.damaged, 'utf8') : undefined
  }

  /** After the connection has closed. */
  leave(): void {
    this.noteSound()
    this.inUse?.close()
  }

  private noteSound(): void {
    if (!existsSync(this.notes.damaged)) note(this.notes.left, () => this.stamp())
  }

  private isAsLeft(): boolean {
    return existsSync(this.notes.left) && readFileSync(this.notes.left, 'utf8') === this.stamp()
  }

  private stamp(): string {
    const { ino, size, mtimeMs } = statSync(this.path)
    return `${ino} ${size} ${mtimeMs}`
  }

  /** Earlier Looms made the file in place, and one that was killed then left its first page and a journal. */
  private isUnborn(): boolean {
    const stats = lstatSync(this.path, { throwIfNoEntry: false })
    return !stats || (stats.isFile() && stats.size <= PAGE_BYTES && existsSync(`${this.path}-journal`))
  }

  /** Whole or not at all, so that an empty file is never Loom's own doing. */
  private create(): void {
    const draft = `${this.path}-new`
    const clear = (): void => ['', '-journal'].forEach((end) => rmSync(draft + end, { force: true }))
    try {
      clear()
      writeFileSync(draft, '', { mode: 0o600 })
      const connection = new Sqlite(draft)
      try {
        connection.pragma('journal_mode = WAL')
      } finally {
        connection.close()
      }
      // The log of a database that was moved aside may hold its latest messages, and would ruin the new one.
      if (this.hasLog()) renameSync(this.log, `${this.log}-${Date.now()}`)
      for (const end of ['', '-wal', '-shm', '-journal']) rmSync(this.path + end, { force: true })
      renameSync(draft, this.path)
    } finally {
      clear()
    }
  }

  private hasLog(): boolean {
    return Boolean(statSync(this.log, { throwIfNoEntry: false })?.size)
  }

  private checkLog(): void {
    const look = (): number | undefined => (this.hasLog() ? damageInLog(readFileSync(this.log)) : undefined)
    const at = look()
    // Twice, since an older Loom may be writing to it.
    if (at !== undefined && look() === at) throw damagedLog(this.log)
  }
}

function firstFault(probe: Sqlite.Database): string | undefined {
  try {
    // The quick check does not compare an index with its table, and a session would then just seem to be gone.
    return probe.pragma('integrity_check(1)', { simple: true }) === 'ok'
      ? undefined
      : 'some of its pages are not valid'
  } catch (error) {
    if (!showsDamage(error)) throw error
    return messageOf(error)
  }
}

/** A note that the disk refuses only costs a check, or leaves the damage to be met again. */
function note(file: string, text: () => string): void {
  try {
    writeFileSync(file, text(), { mode: 0o600 })
  } catch (error) {
    if (systemCode(error) === undefined) throw error
  }
}
