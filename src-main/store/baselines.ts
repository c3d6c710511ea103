import { ChangeQueries, type NewChange, type StoredState } from './changes'
import { type Database, fromJson } from './database'
import { BELOW } from './family'
import type { StoredWrite } from './journal'
import type { Watch } from './watches'

export type LeftOutReason =
  'git' | 'cache' | 'excluded' | 'own' | 'large' | 'special' | 'cloud' | 'unreadable'

export type SeenState = Exclude<StoredState, { type: 'absent' }> | { type: 'left_out'; reason: LeftOutReason }

/** What a look found at one path, and the signs by which the next can tell that it is the same. */
export interface BaselineEntry {
  state: SeenState
  size: number
  mtime: number
  ctime: number
  inode: number
  /** False where a write could still leave all those signs as they are. */
  settled: boolean
}

export interface BaselineHead {
  id: number
  version: number
  operation: number
}

/** What a look puts down to the open calls. */
export interface Findings {
  /** The session that gets the changes. */
  session_id: string
  changes: NewChange[]
  /** Each open call, and what it is to say of the look. */
  calls: { watch: Watch; gaps: string[] }[]
}

const MAX_GAPS = 20

const UNWATCHED = `workspace NOT IN (SELECT workspace FROM watches WHERE state <> 'closed')`

/** Each workspace as the latest look found it. The scanner runs these on a connection of its own. */
export class BaselineQueries {
  private readonly db: Database

  constructor(db: Database) {
    this.db = db
  }

  head(workspace: string): BaselineHead | undefined {
    return this.db.get('SELECT id, version, operation FROM baselines WHERE workspace = :workspace', {
      workspace,
    })
  }

  entries({ id }: BaselineHead): Map<string, BaselineEntry> {
    const rows = this.db.all<{ path: string; entry: string }>(
      'SELECT path, entry FROM baseline_entries WHERE baseline = :id',
      { id },
    )
    return new Map(rows.map(({ path, entry }) => [path, fromJson<BaselineEntry>(entry)]))
  }

  latestOperation(): number {
    return this.db.get<{ id: number | null }>('SELECT max(id) AS id FROM operations')?.id ?? 0
  }

  /** What Loom itself has written since an operation, in order. Of all workspaces, since one may hold another. */
  writesSince(operation: number): StoredWrite[] {
    return this.db
      .column<string>(`SELECT writes FROM operations WHERE id > :operation AND state = 'done' ORDER BY id`, {
        operation,
      })
      .flatMap((writes) => fromJson<StoredWrite[]>(writes))
  }

  /** A watch is under the session at the top, and the start of its call under the session that made it. */
  startOf({ session_id: id, call_id }: Watch): number {
    const sql = `${BELOW} SELECT started_at FROM below CROSS JOIN sessions USING (id) CROSS JOIN started_calls
      ON session_id = below.id AND call_id = substr(:call_id, length(coalesce(ledger ->> 'prefix', '')) + 1)
      WHERE coalesce(ledger ->> 'prefix', '') || call_id = :call_id`
    return this.db.column<number>(sql, { id, call_id })[0] ?? 0
  }

  /** One transaction, so that a crash neither loses a change nor lets the next look find it again. */
  save(
    workspace: string,
    updates: Map<string, BaselineEntry | undefined>,
    findings?: Findings,
  ): BaselineHead {
    return this.db.transaction(() => {
      const head = this.db.get<BaselineHead>(
        `INSERT INTO baselines (workspace, version, operation) VALUES (:workspace, 1, :operation)
         ON CONFLICT (workspace) DO UPDATE SET version = version + 1, operation = :operation
         RETURNING id, version, operation`,
        { workspace, operation: this.latestOperation() },
      ) as BaselineHead
      const { id } = head
      for (const [path, entry] of updates) {
        if (entry) {
          const sql = 'INSERT OR REPLACE INTO baseline_entries VALUES (:id, :path, :entry)'
          this.db.run(sql, { id, path, entry: JSON.stringify(entry) })
        } else this.db.run('DELETE FROM baseline_entries WHERE baseline = :id AND path = :path', { id, path })
      }
      if (findings) this.record(findings)
      return head
    })
  }

  /** Lets go of what a session brought into the baseline. The next look takes in what is still there. */
  release(sessionId: string): void {
    this.db.transaction(() => {
      const head = this.db.get<{ id: number }>(
        `UPDATE baselines SET version = version + 1
         WHERE workspace = (SELECT workspace FROM sessions WHERE id = :sessionId) AND ${UNWATCHED} RETURNING id`,
        { sessionId },
      )
      this.db.run(
        `DELETE FROM baseline_entries
         WHERE baseline = :id AND path IN (SELECT path FROM changes WHERE session_id = :sessionId)`,
        { id: head?.id ?? null, sessionId },
      )
    })
  }

  /** Drops the baselines of workspaces that have no session, or all. A running command keeps its own. */
  drop(which: 'orphaned' | 'all'): void {
    const orphaned = which === 'all' ? '' : 'AND workspace NOT IN (SELECT workspace FROM sessions)'
    this.db.run(`DELETE FROM baselines WHERE ${UNWATCHED} ${orphaned}`)
  }

  /** Every content that an undo, a redo, a recovery or the next look may need. */
  neededHashes(): Set<string> {
    const rows = this.db.all<{ hash: string }>(
      `WITH steps (step) AS (
         SELECT step FROM changes UNION ALL SELECT undo_step FROM changes
         UNION ALL SELECT value FROM operations, json_each(writes) WHERE state <> 'rolled_back'
       )
       SELECT step ->> '$.before.hash' AS hash FROM steps UNION SELECT step ->> '$.after.hash' FROM steps
       UNION SELECT entry ->> '$.state.hash' FROM baseline_entries`,
    )
    return new Set(rows.map(({ hash }) => hash))
  }

  private record({ session_id, changes, calls }: Findings): void {
    const queries = new ChangeQueries(this.db)
    for (const change of changes) queries.add(session_id, change)
    for (const { watch, gaps } of calls) {
      const own = changes.filter(
        ({ call_id }) => watch.session_id === session_id && call_id === watch.call_id,
      )
      this.addTo(watch, own.length, gaps)
    }
  }

  private addTo(watch: Watch, count: number, gaps: string[]): void {
    this.db.run('UPDATE watches SET changes = changes + :count, gaps = :gaps WHERE id = :id', {
      id: watch.id,
      count,
      gaps: JSON.stringify([...new Set([...watch.gaps, ...gaps])].slice(0, MAX_GAPS)),
    })
  }
}
