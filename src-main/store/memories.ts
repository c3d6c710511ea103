import type { Page, PageQuery } from '@shared/page'
import type { Memory } from '@shared/tasks'
import type { Database } from './database'
import { readCursor, toPage } from './paging'

/** Each task's archive. */
export class MemoryQueries {
  private readonly db: Database

  constructor(db: Database) {
    this.db = db
  }

  add(taskId: string, entries: Pick<Memory, 'subtask' | 'type' | 'text'>[]): void {
    this.db.transaction(() => {
      for (const entry of entries) {
        this.db.run(
          `INSERT INTO memories (session_id, subtask, type, text, created_at)
           VALUES (:taskId, :subtask, :type, :text, :now)`,
          { taskId, ...entry, now: Date.now() },
        )
      }
    })
  }

  list(taskId: string, { limit, cursor }: PageQuery): Page<Memory> {
    const rows = this.db.all<Memory>(
      `SELECT id, subtask, type, text, created_at FROM memories
       WHERE session_id = :taskId AND id > :at ORDER BY id LIMIT :limit + 1`,
      { taskId, at: readCursor(cursor, 0).at, limit },
    )
    return toPage(rows, limit, ({ id }) => String(id))
  }
}
