import type { Page, PageQuery } from '@shared/page'
import type { Database } from './database'
import { readCursor, toPage } from './paging'

export interface WorkspaceRow {
  path: string
  opened_at: number
}

export class WorkspaceQueries {
  private readonly db: Database

  constructor(db: Database) {
    this.db = db
  }

  /** Times are kept distinct, so that they order the list and serve as its cursor. */
  touch(path: string): WorkspaceRow {
    return this.db.transaction(() => {
      const latest = this.db.get<{ at: number | null }>('SELECT max(opened_at) AS at FROM workspaces')
      const row = { path, opened_at: Math.max(Date.now(), (latest?.at ?? 0) + 1) }
      this.db.run('INSERT OR REPLACE INTO workspaces (path, opened_at) VALUES (:path, :opened_at)', row)
      return row
    })
  }

  list({ limit, cursor }: PageQuery): Page<WorkspaceRow> {
    const rows = this.db.all<WorkspaceRow>(
      'SELECT path, opened_at FROM workspaces WHERE opened_at < :at ORDER BY opened_at DESC LIMIT :limit + 1',
      { at: readCursor(cursor, Number.MAX_SAFE_INTEGER).at, limit },
    )
    return toPage(rows, limit, (last) => String(last.opened_at))
  }
}
