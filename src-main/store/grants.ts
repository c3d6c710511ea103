import type { Page, PageQuery } from '@shared/page'
import type { Grant } from '@shared/permissions'
import type { Database } from './database'
import { readCursor, toPage } from './paging'

export type NewGrant = Omit<Grant, 'id'>

export class GrantQueries {
  private readonly db: Database

  constructor(db: Database) {
    this.db = db
  }

  add(grant: NewGrant): void {
    this.db.run(
      'INSERT OR IGNORE INTO grants (workspace, kind, target) VALUES (:workspace, :kind, :target)',
      grant,
    )
  }

  has(grant: NewGrant): boolean {
    const sql = 'SELECT 1 FROM grants WHERE workspace = :workspace AND kind = :kind AND target = :target'
    return this.db.get(sql, grant) !== undefined
  }

  remove(id: number): void {
    this.db.run('DELETE FROM grants WHERE id = :id', { id })
  }

  list({ limit, cursor }: PageQuery): Page<Grant> {
    const rows = this.db.all<Grant>(
      'SELECT id, workspace, kind, target FROM grants WHERE id > :at ORDER BY id LIMIT :limit + 1',
      { at: readCursor(cursor, 0).at, limit },
    )
    return toPage(rows, limit, (last) => String(last.id))
  }
}
