import { createHash } from 'node:crypto'
import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join, sep } from 'node:path'
import Sqlite from 'better-sqlite3'
import { expect } from 'vitest'
import { callsOf, type MessageBody } from '@shared/messages'
import { PAGE } from './damage'

const CONTENT_NAME = /^[\da-f]{64}$/

interface MessageRow {
  seq: number
  parent: number | null
  body: string
}

/** Read-only, so that looking repairs nothing. */
export function inDatabase<Result>(home: string, read: (db: Sqlite.Database) => Result): Result {
  const db = new Sqlite(join(home, 'state.db'), { readonly: true })
  try {
    return db.transaction(read)(db)
  } finally {
    db.close()
  }
}

/** Holds at every moment, also right after a kill. SQLite's own check includes the search index's structure. */
export function expectSoundDatabase(home: string): void {
  inDatabase(home, (db) => {
    expect(db.pragma('integrity_check', { simple: true }), 'integrity').toBe('ok')
    expect(db.pragma('foreign_key_check'), 'foreign keys').toEqual([])
    if (!db.prepare(`SELECT 1 FROM sqlite_schema WHERE name = 'message_terms'`).get()) return
    const column = (sql: string): unknown[] => db.prepare(sql).pluck().all()
    expect(
      column('SELECT rowid FROM message_terms UNION ALL SELECT seq FROM unindexed ORDER BY 1'),
      'each message is in the search index, or waits for it',
    ).toEqual(column('SELECT seq FROM messages ORDER BY 1'))
  })
}

/** The messages from a session's first to its head. */
export function historyOf(home: string, session: string): MessageBody[] {
  return inDatabase(home, (db) => {
    const rows = db.prepare<[string], MessageRow>('SELECT * FROM messages WHERE session_id = ?').all(session)
    const bySeq = new Map(rows.map((row) => [row.seq, row]))
    const head = db.prepare<[string], number | null>('SELECT head FROM sessions WHERE id = ?').pluck()
    const history: MessageBody[] = []
    for (let seq = head.get(session) ?? null; seq !== null;) {
      const row = bySeq.get(seq)
      if (!row) throw new Error(`Session ${session} lacks message ${seq}`)
      history.push(JSON.parse(row.body) as MessageBody)
      seq = row.parent
    }
    return history.reverse()
  })
}

export function sessionsOf(home: string): string[] {
  return inDatabase(home, (db) =>
    db.prepare<[], string>('SELECT id FROM sessions ORDER BY rowid').pluck().all(),
  )
}

/** Each call has exactly one result, in every session. Holds once no turn runs, and a Loom has recovered. */
export function expectValidHistories(home: string): void {
  for (const session of sessionsOf(home)) {
    const history = historyOf(home, session)
    const calls = history.flatMap((body) => (body.role === 'assistant' ? callsOf(body) : []))
    const answered = history.flatMap((body) => (body.role === 'tool' ? body.call_id : []))
    expect(answered.sort(), `the results in ${session}`).toEqual(calls.map(({ id }) => id).sort())
  }
}

/** Nothing is left half done, and no session is still held. Holds when `expectValidHistories` does. */
export function expectSettled(home: string): void {
  inDatabase(home, (db) => {
    const open = {
      writes: db.prepare(`SELECT id FROM operations WHERE state = 'pending'`).all(),
      commands: db.prepare(`SELECT title FROM watches WHERE state != 'closed'`).all(),
      leases: db.prepare('SELECT id FROM sessions WHERE owner IS NOT NULL').all(),
    }
    expect(open).toEqual({ writes: [], commands: [], leases: [] })
  })
}

/** Each saved copy that has a file of its own holds what its name says. */
export function expectWholeSnapshots(home: string): void {
  const folder = join(home, 'snapshots')
  const paths = existsSync(folder) ? readdirSync(folder, { recursive: true, encoding: 'utf8' }) : []
  const damaged = paths.filter((path) => {
    const name = path.replace(sep, '')
    if (!CONTENT_NAME.test(name)) return false
    return (
      createHash('sha256')
        .update(readFileSync(join(folder, path)))
        .digest('hex') !== name
    )
  })
  expect(damaged, 'damaged snapshots').toEqual([])
}

/** All of the above, for a home in which nothing runs. */
export function expectSoundHome(home: string): void {
  expectSoundDatabase(home)
  expectValidHistories(home)
  expectSettled(home)
  expectWholeSnapshots(home)
}

/** Where a table's first page begins in the file. */
export function pageOf(home: string, table: string): number {
  const sql = 'SELECT rootpage FROM sqlite_schema WHERE name = ?'
  return (Number(inDatabase(home, (db) => db.prepare(sql).pluck().get(table))) - 1) * PAGE
}
