import type { Page, PageQuery } from '@shared/page'
import { type Database, fromJson } from './database'
import { readCursor, toPage } from './paging'

/** What was at a path, with a file's bytes named by their hash. */
export type StoredState =
  | { type: 'absent' }
  | { type: 'file'; hash: string; mode?: number }
  | { type: 'symlink'; target: string }
  | { type: 'directory'; mode?: number }

export interface StoredStep {
  before: StoredState
  after: StoredState
}

export interface NewChange {
  turn: number
  call_id: string
  tool: string
  /** Relative to the workspace, or absolute outside it. */
  path: string
  step: StoredStep
  /** Parent folders that were made for it. An undo removes them once they are empty. */
  made_folders: string[]
}

export interface StoredChange extends NewChange {
  id: number
  session_id: string
  undo: { operation: number; step: StoredStep } | null
  created_at: number
}

type ChangeRow = Omit<StoredChange, 'step' | 'made_folders' | 'undo'> & {
  step: string
  made_folders: string
  undone_by: number | null
  undo_step: string | null
}

export class ChangeQueries {
  private readonly db: Database

  constructor(db: Database) {
    this.db = db
  }

  list(sessionId: string, { limit, cursor }: PageQuery): Page<StoredChange> {
    const rows = this.db.all<ChangeRow>(
      'SELECT * FROM changes WHERE session_id = :sessionId AND id > :at ORDER BY id LIMIT :limit + 1',
      { sessionId, at: readCursor(cursor, 0).at, limit },
    )
    return toPage(rows.map(toChange), limit, (last) => String(last.id))
  }

  get(sessionId: string, id: number): StoredChange | undefined {
    const sql = 'SELECT * FROM changes WHERE session_id = :sessionId AND id = :id'
    const row = this.db.get<ChangeRow>(sql, { sessionId, id })
    return row && toChange(row)
  }
}

function toChange({ step, made_folders, undone_by, undo_step, ...rest }: ChangeRow): StoredChange {
  return {
    ...rest,
    step: fromJson<StoredStep>(step),
    made_folders: fromJson<string[]>(made_folders),
    undo:
      undone_by === null || undo_step === null
        ? null
        : { operation: undone_by, step: fromJson<StoredStep>(undo_step) },
  }
}
