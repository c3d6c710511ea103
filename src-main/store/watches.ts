import type { Page, PageQuery } from '@shared/page'
import type { SnapshotLimits } from '../config/schema'
import type { CallOrigin } from './changes'
import { type Database, fromJson } from './database'
import { UNDER_PREFIX } from './ledger'
import type { Owners } from './owners'
import { readCursor, toPage } from './paging'

export interface NewWatch extends CallOrigin {
  session_id: string
  workspace: string
  title: string
  /** `background`: the call has returned, and what it started still runs. */
  state: 'running' | 'background' | 'closed'
  /** Null for a call that ran with no snapshot. */
  limits: SnapshotLimits | null
  /** What it changed that is not recorded, in words. */
  gaps: string[]
  /** The workspace's folders that no look goes into. */
  unwatched: string[]
}

export interface Watch extends NewWatch {
  id: number
}

export interface OpenWatch extends Watch {
  limits: SnapshotLimits
  holder: 'self' | 'other' | 'dead'
}

type WatchRow = Omit<Watch, 'limits' | 'gaps' | 'unwatched'> &
  Record<'gaps' | 'unwatched' | 'owner', string> & { limits: string | null }

/** The calls whose changes are found by looking at the workspace. */
export class WatchQueries {
  private readonly db: Database
  private readonly owners: Owners

  constructor(db: Database, owners: Owners) {
    this.db = db
    this.owners = owners
  }

  add({ limits, gaps, unwatched, ...watch }: NewWatch): number {
    return this.db.run(
      `INSERT INTO watches (session_id, workspace, turn, call_id, tool, title, state, owner, limits, gaps, unwatched)
       VALUES (:session_id, :workspace, :turn, :call_id, :tool, :title, :state, :owner, :limits, :gaps, :unwatched)`,
      {
        ...watch,
        owner: this.owners.claim(),
        limits: JSON.stringify(limits),
        gaps: JSON.stringify(gaps),
        unwatched: JSON.stringify(unwatched),
      },
    )
  }

  /** Gives what has been recorded for it so far. */
  setState(id: number, state: Watch['state']): { changes: number; gaps: string[] } {
    const row = this.db.get<{ changes: number; gaps: string }>(
      'UPDATE watches SET state = :state WHERE id = :id RETURNING changes, gaps',
      { id, state },
    )
    return { changes: row?.changes ?? 0, gaps: fromJson<string[]>(row?.gaps ?? '[]') }
  }

  /** Ends a watch that can get no second look, and says why. */
  giveUp(id: number, gap: string): void {
    this.db.run(
      `UPDATE watches SET state = 'closed', gaps = iif(instr(gaps, :gap), gaps, json_insert(gaps, '$[#]', :gap))
       WHERE id = :id`,
      { id, gap },
    )
  }

  /** Oldest first. Without a workspace, those of all. */
  open(workspace?: string): OpenWatch[] {
    return this.db
      .all<WatchRow>(
        `SELECT * FROM watches INDEXED BY watches_open
         WHERE state <> 'closed' AND workspace = coalesce(:workspace, workspace) ORDER BY id`,
        { workspace: workspace ?? null },
      )
      .map((row) => {
        const alive = this.owners.isAlive(row.owner) ? 'other' : 'dead'
        return { ...toWatch(row), holder: row.owner === this.owners.self ? 'self' : alive } as OpenWatch
      })
  }

  list(sessionId: string, { limit, cursor }: PageQuery, prefix = ''): Page<Watch> {
    const rows = this.db.all<WatchRow>(
      `SELECT * FROM watches WHERE session_id = :sessionId AND id > :at AND ${UNDER_PREFIX}
       ORDER BY id LIMIT :limit + 1`,
      { sessionId, prefix, at: readCursor(cursor, 0).at, limit },
    )
    return toPage(rows.map(toWatch), limit, (last) => String(last.id))
  }
}

function toWatch({ limits, gaps, unwatched, owner: _, ...rest }: WatchRow): Watch {
  return {
    ...rest,
    limits: fromJson<SnapshotLimits | null>(limits ?? 'null'),
    gaps: fromJson<string[]>(gaps),
    unwatched: fromJson<string[]>(unwatched),
  }
}
