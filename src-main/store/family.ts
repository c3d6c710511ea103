import type { SessionKind } from '@shared/sessions'
import type { Database } from './database'
import { noSuchSession } from './sessions'

/** A session, and its place in the changelog of the session at the top. */
export interface Member {
  id: string
  kind: SessionKind
  title: string
  workspace: string
  parent_id: string | null
  subtask: string | null
  prefix: string
  /** Whether a process holds its lease, or died with it. */
  isHeld: boolean
}

/** Opens a statement, in which `below` then holds the session `:id` and all that it started. */
export const BELOW = `WITH RECURSIVE below (id) AS (
  SELECT :id UNION ALL SELECT sessions.id FROM below JOIN sessions ON parent_id = below.id
)`

/** The whole family that a session belongs to, oldest first, and so from its top. */
export function familyOf(db: Database, sessionId: string): [Member, ...Member[]] {
  const [id = null] = db.column<string>(
    `SELECT coalesce(ledger ->> 'session_id', id) FROM sessions WHERE id = :sessionId`,
    { sessionId },
  )
  const [top, ...rest] = db
    .all<Omit<Member, 'isHeld'> & { owner: string | null }>(
      `${BELOW} SELECT id, kind, title, workspace, parent_id, subtask, owner,
         coalesce(ledger ->> 'prefix', '') AS prefix
       FROM below CROSS JOIN sessions USING (id) ORDER BY parent_id IS NOT NULL, sessions.rowid`,
      { id },
    )
    .map(({ owner, ...row }) => ({ ...row, isHeld: owner !== null }))
  if (!top) throw noSuchSession(sessionId)
  return [top, ...rest]
}
