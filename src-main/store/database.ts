import { closeSync, existsSync, openSync } from 'node:fs'
import { join } from 'node:path'
import Sqlite from 'better-sqlite3'
import { LoomError, messageOf, systemCode } from '../errors'
import { MIGRATIONS } from './migrations'

const BUSY_TIMEOUT_MS = 5000

type Parameters = Record<string, string | number | null>

/** A connection that prepares each statement once. */
export class Database {
  private readonly connection: Sqlite.Database
  private readonly statements = new Map<string, Sqlite.Statement<[Parameters]>>()

  constructor(file: string, migrations: readonly string[] = MIGRATIONS) {
    if (existsSync(file)) checkVersion(file, migrations.length)
    else closeSync(openSync(file, 'a', 0o600))
    this.connection = new Sqlite(file, { timeout: BUSY_TIMEOUT_MS })
    try {
      this.connection.pragma('journal_mode = WAL')
      // The journal must reach the disk before the files that it describes.
      this.connection.pragma('synchronous = FULL')
      // What is deleted is overwritten, so that it cannot be read out of the file.
      this.connection.pragma('secure_delete = ON')
      this.migrate(file, migrations)
    } catch (error) {
      this.connection.close()
      throw error
    }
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
    return this.connection.transaction(work).immediate()
  }

  /** Its queries all see one state, whatever other processes write meanwhile. */
  reading<Result>(work: () => Result): Result {
    return this.connection.transaction(work).deferred()
  }

  close(): void {
    this.connection.close()
  }

  private prepare(sql: string): Sqlite.Statement<[Parameters]> {
    const statement = this.statements.get(sql) ?? this.connection.prepare<[Parameters]>(sql)
    this.statements.set(sql, statement)
    return statement
  }

  private migrate(file: string, migrations: readonly string[]): void {
    if (versionOf(this.connection) === migrations.length) return
    this.transaction(() => {
      // Another process may have migrated while this one waited for the lock.
      const version = versionOf(this.connection)
      refuseNewer(file, version, migrations.length)
      for (const migration of migrations.slice(version)) this.connection.exec(migration)
      this.connection.pragma(`user_version = ${migrations.length}`)
    })
  }
}

export function databaseFile(home: string): string {
  return join(home, 'state.db')
}

export function explainFailure(file: string, error: unknown): unknown {
  const code = systemCode(error)
  if (error instanceof LoomError || code === undefined) return error
  const wayOut = /CORRUPT|NOTADB/.test(code)
    ? 'The file is damaged. Restore it from a backup, or move it aside to start afresh.'
    : code.startsWith('SQLITE_BUSY')
      ? 'Another program has it locked. Close that program and try again.'
      : 'Check that the disk has room and that you may write there, then try again.'
  return new LoomError('storage', `Loom cannot use ${file}: ${messageOf(error)}. ${wayOut}`, {
    cause: error,
  })
}

/** For JSON that the store itself wrote. */
// oxlint-disable-next-line typescript/no-unnecessary-type-parameters -- the column decides the shape
export function fromJson<Value>(json: string): Value {
  return JSON.parse(json) as Value
}

function versionOf(connection: Sqlite.Database): number {
  return Number(connection.pragma('user_version', { simple: true }))
}

/** Read-only, since even closing a writable connection would move the log into the file. */
function checkVersion(file: string, known: number): void {
  const probe = new Sqlite(file, { readonly: true, timeout: BUSY_TIMEOUT_MS })
  try {
    refuseNewer(file, versionOf(probe), known)
  } finally {
    probe.close()
  }
}

function refuseNewer(file: string, version: number, known: number): void {
  if (version <= known) return
  throw new LoomError(
    'newer_database',
    `${file} was written by a newer Loom (format ${version}; this one knows ${known}). It has not been ` +
      'changed. Update Loom, or set LOOM_HOME to another folder.',
  )
}
