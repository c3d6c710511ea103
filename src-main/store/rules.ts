import type { Page, PageQuery } from '@shared/page'
import type { Grant, Verdict } from '@shared/permissions'
import type { Database } from './database'
import { readCursor, toPage } from './paging'

/** One of the two is set. */
export type RuleOwner = { workspace: string | null; session_id: string | null }

export interface SavedRule extends RuleOwner {
  id: number
  verdict: Verdict
  rule: string
}

export class RuleQueries {
  private readonly db: Database

  constructor(db: Database) {
    this.db = db
  }

  add(owner: RuleOwner, verdict: Verdict, rules: readonly string[]): void {
    this.db.transaction(() => {
      for (const rule of rules) {
        this.db.run(
          `INSERT OR IGNORE INTO rules (workspace, session_id, verdict, rule)
           VALUES (:workspace, :session_id, :verdict, :rule)`,
          { ...owner, verdict, rule },
        )
      }
    })
  }

  /** The session's first. */
  of(owners: RuleOwner): SavedRule[] {
    return this.db.all<SavedRule>(
      `SELECT id, workspace, session_id, verdict, rule FROM rules
       WHERE workspace = :workspace OR session_id = :session_id ORDER BY session_id IS NULL, id`,
      owners,
    )
  }

  copy(from: string, to: string): void {
    this.db.run(
      'INSERT INTO rules (session_id, verdict, rule) SELECT :to, verdict, rule FROM rules WHERE session_id = :from',
      { from, to },
    )
  }

  /** Whether there was one. */
  remove(id: number): boolean {
    return this.db.get('DELETE FROM rules WHERE id = :id RETURNING id', { id }) !== undefined
  }

  grants({ limit, cursor }: PageQuery): Page<Grant> {
    const rows = this.db.all<{ id: number; workspace: string; rule: string }>(
      `SELECT id, workspace, rule FROM rules
       WHERE id > :at AND workspace IS NOT NULL AND verdict = 'allow'
         AND (rule GLOB 'shell_execute(*)' OR rule GLOB 'edit_file(*)')
       ORDER BY id LIMIT :limit + 1`,
      { at: readCursor(cursor, 0).at, limit },
    )
    const grants = rows.map(({ rule, ...row }): Grant => {
      const pattern = rule.slice(rule.indexOf('(') + 1, -1)
      const target = pattern.startsWith('=') ? pattern.slice(1) : pattern.replace(/ \*$/, '')
      return { ...row, kind: rule.startsWith('edit_file') ? 'file' : 'command', target }
    })
    return toPage(grants, limit, (last) => String(last.id))
  }
}
