import { join } from 'node:path'
import Sqlite from 'better-sqlite3'
import { hasCode, LoomError, messageOf, systemCode } from '../errors'
import { DatabaseFile } from './database-file'
import { damagedDatabase, explainFailure, showsDamage } from './failures'
import { MIGRATIONS } from './migrations'

const BUSY_TIMEOUT_MS = 5000

type Parameters = Record<string, string | number | null>

/** A connection that prepares each statement once. */
export class Database {
  private readonly path: string
  private readonly file: DatabaseFile
  private damage: LoomError | undefined
  private readonly connection: Sqlite.Database
  private readonly inTransaction: Sqlite.Transaction<(work: () => unknown) => unknown>
  private readonly statements = new Map<string, Sqlite.Statement<[Parameters]>>()

  constructor(path: string, migrations: readonly string[] = MIGRATIONS) {
    this.path = path
    this.file = new DatabaseFile(path)
    this.connection = this.file.open(() => this.connect(migrations))
    this.inTransaction = this.connection.transaction((work: () => unknown) => work())
  }

  // oxlint-disable-next-line typescript/no-unnecessary-type-parameters -- the SQL decides the row's shape
  get<Row>(sql: string, parameters: Parameters = {}): Row | undefined {
    return this.prepare(sql).get(parameters) as Row | undefined
  }

  all<Row>(sql: string, parameters: Parameters = {}): Row[] {
    return this.prepare(sql).all(parameters) as Row[]
  }

  /** The first value of each row. */
  column<Value>(sql: string, parameters: Parameters = {}): Value[] {
    return this.prepare(sql).pluck().all(parameters) as Value[]
  }

  pragma(source: string): unknown {
    return this.connection.pragma(source, { simple: true })
  }

  /** Returns the id of the row that was inserted, if one was. */
  run(sql: string, parameters: Parameters = {}): number {
    return Number(this.prepare(sql).run(parameters).lastInsertRowid)
  }

  /** Takes the write lock first, so that a second process waits instead of failing half-way. */
  transaction<Result>(work: () => Result): Result {
    return this.inTransaction.immediate(work) as Result
  }

  /** Its queries all see one state, whatever other processes write meanwhile. */
  reading<Result>(work: () => Result): Result {
    return this.inTransaction.deferred(work) as Result
  }

  /** For what the next step works out anew. It survives a crash, and a power cut from the next commit on. */
  runUnflushed(sql: string, parameters: Parameters): void {
    this.connection.exec('PRAGMA synchronous = NORMAL')
    try {
      this.run(sql, parameters)
    } finally {
      this.connection.exec('PRAGMA synchronous = FULL')
    }
  }

  /** Puts a query's failure in words. From the first sign of damage on, nothing more is written. */
  explain(error: unknown): unknown {
    if (!this.damage && showsDamage(error)) {
      this.damage = damagedDatabase(this.path, messageOf(error), error)
      this.file.noteDamage(messageOf(error))
      this.connection.pragma('query_only = ON')
    }
    const isRefusedWrite = systemCode(error) === 'SQLITE_READONLY'
    // A row that seems to be gone may be what was damaged.
    const isMissing = hasCode(error, 'not_found')
    return this.damage && (isRefusedWrite || isMissing) ? this.damage : explainFailure(this.path, error)
  }

  close(): void {
    this.connection.close()
    this.file.leave()
  }

  private prepare(sql: string): Sqlite.Statement<[Parameters]> {
    const statement = this.statements.get(sql) ?? this.connection.prepare<[Parameters]>(sql)
    this.statements.set(sql, statement)
    return statement
  }

  /** A damaged database is opened for reading, so that its other sessions can still be exported. */
  private connect(migrations: readonly string[]): Sqlite.Database {
    // Read-only, since even closing a writable connection would move the log into the file.
    const probe = new Sqlite(this.path, { readonly: true, timeout: BUSY_TIMEOUT_MS })
    let connection = probe
    try {
      const version = versionOf(probe)
      refuseNewer(this.path, version, migrations.length)
      const sign = this.file.findDamage(probe)
      if (sign !== undefined) {
        this.damage = damagedDatabase(this.path, sign)
        if (version < migrations.length) throw this.damage
        return probe
      }
      probe.close()
      connection = new Sqlite(this.path, { timeout: BUSY_TIMEOUT_MS })
      connection.pragma('journal_mode = WAL')
      // The journal must reach the disk before the files that it describes.
      connection.pragma('synchronous = FULL')
      // What is deleted is overwritten, so that it cannot be read out of the file.
      connection.pragma('secure_delete = ON')
      // In KB. The default of 16 MB fills with all that is written, which the system caches anyway.
      connection.pragma('cache_size = -4000')
      migrate(connection, this.path, migrations)
      return connection
    } catch (error) {
      connection.close()
      throw error
    }
  }
}

export function databaseFile(home: string): string {
  return join(home, 'state.db')
}

/** For JSON that the store itself wrote. */
// oxlint-disable-next-line typescript/no-unnecessary-type-parameters -- the column decides the shape
export function fromJson<Value>(json: string): Value {
  try {
    return JSON.parse(json) as Value
  } catch {
    throw new Sqlite.SqliteError('a row cannot be read', 'SQLITE_CORRUPT')
  }
}

function versionOf(connection: Sqlite.Database): number {
  return Number(connection.pragma('user_version', { simple: true }))
}

function migrate(connection: Sqlite.Database, path: string, migrations: readonly string[]): void {
  if (versionOf(connection) === migrations.length) return
  connection
    .transaction(() => {
      // An older Loom opens the file without waiting for its turn, and may have migrated meanwhile.
      const version = versionOf(connection)
      refuseNewer(path, version, migrations.length)
      for (const migration of migrations.slice(version)) connection.exec(migration)
      connection.pragma(`user_version = ${migrations.length}`)
    })
    .immediate()
}

function refuseNewer(file: string, version: number, known: number): void {
  if (version <= known) return
  throw new LoomError(
    'newer_database',
    `${file} was written by a newer Loom (format ${version}; this one knows ${known}). It has not been ` +
      'changed. Update Loom, or set LOOM_HOME to another folder.',
  )
}
