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

  /** Adds nothing that the archive holds already, and nothing to a task that has been deleted meanwhile. */
  add(taskId: string, entries: Pick<Memory, 'subtask' | 'type' | 'text'>[]): void {
    this.db.transaction(() => {
      for (const entry of entries) {
        this.db.run(
          `INSERT INTO memories (session_id, subtask, type, text, created_at)
           SELECT id, :subtask, :type, :text, :now FROM sessions
           WHERE id = :taskId AND NOT EXISTS (SELECT 1 FROM memories WHERE session_id = :taskId AND text = :text)`,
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
