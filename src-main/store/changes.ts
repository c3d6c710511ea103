import type { Certainty } from '@shared/changes'
import type { Page, PageQuery } from '@shared/page'
import { LoomError } from '../errors'
import { type Database, fromJson } from './database'
import { familyOf, type Member } from './family'
import { UNDER_PREFIX } from './ledger'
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
  /** The content seems to come from a place that is not recorded, so an undo asks before it removes it. */
  only_copy?: true
  /** Other calls of the session's family that ran at the same time, and are as likely to have made it. */
  rivals?: CallOrigin[]
}

/** What an undo did to a change's path. */
export interface UndoStep extends StoredStep {
  /** The folders that this left empty and that went too, from the root down. Format 1 does not have them. */
  emptied?: { path: string; state: StoredState }[]
}

export interface CallOrigin {
  turn: number
  call_id: string
  tool: string
}

export interface NewChange extends CallOrigin {
  /** Relative to the workspace, or absolute outside it. */
  path: string
  step: StoredStep
  /** Parent folders that were made for it. An undo removes them once they are empty. */
  made_folders: string[]
  /** The default is `exact`. */
  certainty?: Certainty
}

export interface StoredChange extends Required<NewChange> {
  id: number
  session_id: string
  undo: { operation: number; step: UndoStep } | null
  created_at: number
}

/** A place in a session: a turn, less the calls that it had made by then. */
export interface Moment {
  turn: number
  earlierCalls: string[]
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

  /** The sessions that share a changelog with this one. */
  family(sessionId: string): [Member, ...Member[]] {
    return familyOf(this.db, sessionId)
  }

  /** The turn of each call with effects that a session began. */
  turnsOfCalls(sessionId: string): { call_id: string; turn: number }[] {
    return this.db.all('SELECT call_id, turn FROM started_calls WHERE session_id = :sessionId', { sessionId })
  }

  /** Those of a task's present plan, and those that it replaced. */
  subtaskIds(sessionId: string): string[] {
    return this.db.column('SELECT id FROM subtasks WHERE session_id = :sessionId ORDER BY position', {
      sessionId,
    })
  }

  list(sessionId: string, { limit, cursor }: PageQuery, prefix = ''): Page<StoredChange> {
    const rows = this.db.all<ChangeRow>(
      `SELECT * FROM changes WHERE session_id = :sessionId AND id > :at AND ${UNDER_PREFIX}
       ORDER BY id LIMIT :limit + 1`,
      { sessionId, prefix, at: readCursor(cursor, 0).at, limit },
    )
    return toPage(rows.map(toChange), limit, (last) => String(last.id))
  }

  get(sessionId: string, id: number): StoredChange | undefined {
    const sql = 'SELECT * FROM changes WHERE session_id = :sessionId AND id = :id'
    const row = this.db.get<ChangeRow>(sql, { sessionId, id })
    return row && toChange(row)
  }

  /** Whether any path that it changed ends like this, in any letter case. */
  touchedEnding(sessionId: string, ending: string): boolean {
    const sql = `SELECT 1 FROM changes WHERE session_id = :sessionId AND path LIKE '%' || :ending`
    return this.db.get(sql, { sessionId, ending }) !== undefined
  }

  touched(sessionId: string, path: string): boolean {
    const sql = 'SELECT 1 FROM changes WHERE session_id = :sessionId AND path = :path'
    return this.db.get(sql, { sessionId, path }) !== undefined
  }

  add(sessionId: string, change: NewChange): void {
    this.db.run(
      `INSERT INTO changes (session_id, turn, call_id, tool, path, step, made_folders, certainty, created_at)
       VALUES (:sessionId, :turn, :call_id, :tool, :path, :step, :made_folders, :certainty, :now)`,
      {
        ...change,
        sessionId,
        step: JSON.stringify(change.step),
        made_folders: JSON.stringify(change.made_folders),
        certainty: change.certainty ?? 'exact',
        now: Date.now(),
      },
    )
  }

  momentOf(sessionId: string, seq: number): Moment {
    const sql = 'SELECT turn FROM messages WHERE session_id = :sessionId AND seq = :seq'
    const turn = this.db.get<{ turn: number }>(sql, { sessionId, seq })?.turn
    if (turn === undefined) throw new LoomError('not_found', `This session has no message ${seq}.`)
    const earlier = this.db.all<{ id: string }>(
      `SELECT body ->> 'call_id' AS id FROM messages
       WHERE session_id = :sessionId AND turn = :turn AND seq <= :seq AND body ->> 'role' = 'tool'`,
      { sessionId, turn, seq },
    )
    return { turn, earlierCalls: earlier.map(({ id }) => id) }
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
        : { operation: undone_by, step: fromJson<UndoStep>(undo_step) },
  }
}
