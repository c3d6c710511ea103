import type { Database } from './database'

export interface StartedCall {
  call_id: string
  turn: number
  tool: string
  /** Who or what let it run. */
  allowed_by: string
}

/** The calls with effects that were begun, whatever came of them. */
export class CallQueries {
  private readonly db: Database

  constructor(db: Database) {
    this.db = db
  }

  start(id: string, call: StartedCall): void {
    this.db.run(
      `INSERT OR REPLACE INTO started_calls (session_id, call_id, turn, tool, allowed_by, started_at)
       VALUES (:id, :call_id, :turn, :tool, :allowed_by, :now)`,
      { id, ...call, now: Date.now() },
    )
  }

  /** Of every branch. */
  ids(id: string): string[] {
    return this.db.column<string>('SELECT call_id FROM started_calls WHERE session_id = :id', { id })
  }

  wasStarted(id: string, callId: string): boolean {
    const sql = 'SELECT 1 FROM started_calls WHERE session_id = :id AND call_id = :callId'
    return this.db.get(sql, { id, callId }) !== undefined
  }
}
