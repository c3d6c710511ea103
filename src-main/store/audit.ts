import type { Page, PageQuery } from '@shared/page'
import type { AuditEntry } from '@shared/permission-operations'
import { type Database, fromJson } from './database'
import { BELOW } from './family'
import { readCursor, toPage } from './paging'

const MAX_TEXT = 2000

type Row = Omit<AuditEntry, 'decided_by' | 'arguments' | 'changes'> & { seq: number } & Record<
    'decided_by' | 'top' | 'prefix',
    string
  >

/** The audit is a view of the stored results, so it cannot disagree with them. */
export class AuditQueries {
  private readonly db: Database

  constructor(db: Database) {
    this.db = db
  }

  /** Of a session and all below it, the latest first. Calls are named as in the changelog of the top session. */
  list(id: string, { limit, cursor }: PageQuery): Page<AuditEntry> {
    // A call that a crash cut off has its permission only in started_calls.
    const rows = this.db.all<Row>(
      `${BELOW} SELECT seq, iif(below.id = :id, turn, ledger ->> 'turn') AS turn, messages.created_at AS at,
         coalesce(ledger ->> 'session_id', below.id) AS top, coalesce(ledger ->> 'prefix', '') AS prefix,
         body ->> 'call_id' AS call_id, body ->> 'name' AS tool,
         body ->> 'outcome' AS outcome, body ->> 'summary' AS summary,
         iif(body ->> 'outcome' = 'ok', NULL, substr(body ->> 'text', 1, ${MAX_TEXT})) AS problem,
         coalesce(body -> 'decided_by', (
           SELECT json_group_array('Allowed: ' || allowed_by) FROM started_calls
           WHERE session_id = below.id AND call_id = body ->> 'call_id'
         )) AS decided_by
       FROM below CROSS JOIN sessions USING (id) CROSS JOIN messages ON session_id = below.id
       WHERE seq < :at AND body ->> 'role' = 'tool'
       ORDER BY seq DESC LIMIT :limit + 1`,
      { id, at: readCursor(cursor, Number.MAX_SAFE_INTEGER).at, limit },
    )
    const changes = new Map(
      this.db
        .all<{ call_id: string; count: number }>(
          'SELECT call_id, count(*) AS count FROM changes WHERE session_id = :top GROUP BY call_id',
          { top: rows[0]?.top ?? id },
        )
        .map(({ call_id, count }) => [call_id, count]),
    )
    const { items, next_cursor } = toPage(rows, limit, (last) => String(last.seq))
    return {
      next_cursor,
      items: items.map(({ seq, decided_by, top: _, prefix, ...row }) => ({
        ...row,
        call_id: prefix + row.call_id,
        arguments: this.argumentsOf(seq, row.call_id),
        decided_by: fromJson<string[]>(decided_by),
        changes: changes.get(prefix + row.call_id) ?? 0,
      })),
    }
  }

  /** From the reply that the result at `seq` answers. */
  private argumentsOf(seq: number, callId: string): string {
    const [text = ''] = this.db.column<string>(
      `WITH RECURSIVE chain (parent, body) AS (
         SELECT parent, body FROM messages WHERE seq = :seq
         UNION ALL SELECT messages.parent, messages.body FROM chain JOIN messages ON seq = chain.parent
         WHERE chain.body ->> 'role' = 'tool'
       )
       SELECT substr(part.value ->> 'arguments', 1, ${MAX_TEXT}) FROM chain, json_each(body, '$.parts') AS part
       WHERE part.value ->> 'id' = :callId`,
      { seq, callId },
    )
    return text
  }
}
