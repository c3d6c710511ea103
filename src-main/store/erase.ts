import { LoomError } from '../errors'
import type { Database } from './database'
import { BELOW, familyOf } from './family'
import type { Owners } from './owners'

/** Rewriting a larger database holds up its other users for too long, unless that frees a good share of it. */
const QUICK_REWRITE_BYTES = 64 * 1024 * 1024
const WORTHWHILE_SHARE = 1 / 4

const IN_FAMILY = 'IN (SELECT value FROM json_each(:ids))'

/** Deletes sessions for good. */
export class EraseQueries {
  private readonly db: Database
  private readonly owners: Owners

  constructor(db: Database, owners: Owners) {
    this.db = db
    this.owners = owners
  }

  /** Refuses while a session below this one runs, here or in another process. */
  refuseIfWorking(id: string): void {
    const working = this.db
      .all<{ id: string; owner: string }>(
        `${BELOW} SELECT id, owner FROM below CROSS JOIN sessions USING (id) WHERE id <> :id AND owner IS NOT NULL`,
        { id },
      )
      .find(({ owner }) => this.owners.isAlive(owner))
    if (working)
      throw new LoomError(
        'busy',
        `This session's task ${working.id} is running. Cancel it, then delete the session.`,
      )
  }

  /**
   * Takes all sessions below it too. For the holder of the session's lease and of its workspace's lock, under which
   * no write is pending.
   */
  session(id: string): void {
    this.db.transaction(() => {
      this.refuseIfWorking(id)
      this.refuseIfInUse(id)
      const ids = JSON.stringify(familyOf(this.db, id).map((member) => member.id))
      this.db.pragma('defer_foreign_keys = ON')
      this.db.run(
        `DELETE FROM message_terms WHERE rowid IN (SELECT seq FROM messages WHERE session_id ${IN_FAMILY})`,
        { ids },
      )
      // Asked of the schema, so that a table that is added later cannot be forgotten.
      const tables = this.db.column<string>(
        `SELECT own.name FROM sqlite_schema AS own, pragma_table_info(own.name) AS field
         WHERE own.type = 'table' AND field.name = 'session_id'`,
      )
      for (const table of tables) this.db.run(`DELETE FROM "${table}" WHERE session_id ${IN_FAMILY}`, { ids })
      this.db.run(`DELETE FROM sessions WHERE id ${IN_FAMILY}`, { ids })
    })
  }

  /** Empties the log of deleted rows and, where that is quick or pays, rewrites the index and the file. */
  traces(): void {
    const pages = Number(this.db.pragma('page_count'))
    const free = Number(this.db.pragma('freelist_count'))
    const keptBytes = (pages - free) * Number(this.db.pragma('page_size'))
    if (keptBytes < QUICK_REWRITE_BYTES || free > pages * WORTHWHILE_SHARE) {
      this.db.run(`INSERT INTO message_terms (message_terms) VALUES ('optimize')`)
      this.db.run('VACUUM')
    }
    this.db.pragma('wal_checkpoint(TRUNCATE)')
  }

  private refuseIfInUse(id: string): void {
    const sql = `SELECT owner FROM watches WHERE session_id = :id AND state <> 'closed'`
    if (this.db.column<string>(sql, { id }).some((owner) => this.owners.isAlive(owner))) {
      throw new LoomError(
        'busy',
        'A command of this session is still running. Stop it, then delete the session.',
      )
    }
  }
}
