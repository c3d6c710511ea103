import { DAY_MS, KEPT_DAYS, type Lesson } from '@shared/lessons'
import type { Page, PageQuery } from '@shared/page'
import { LoomError } from '../errors'
import type { Database } from './database'
import { readCursor, toPage } from './paging'

export const MAX_LESSONS = 100
const MAX_FIXES = 20
const KEPT_MS = KEPT_DAYS * DAY_MS
const SELECT = `SELECT id, workspace, kind, text, created_at, used_at, used_at + ${KEPT_MS} AS expires_at FROM lessons`
const NEWEST_FIRST = 'ORDER BY created_at DESC, id DESC'

export type StoredLesson = Omit<Lesson, 'offered'>
export type NewLesson = Pick<Lesson, 'kind' | 'text'>

export class LessonQueries {
  private readonly db: Database

  constructor(db: Database) {
    this.db = db
  }

  /** All of a workspace's, the newest first. */
  of(workspace: string, now: number): StoredLesson[] {
    this.expire(now)
    return this.db.all(`${SELECT} WHERE workspace = :workspace ${NEWEST_FIRST}`, { workspace })
  }

  list({ limit, cursor }: PageQuery, workspace: string | undefined, now: number): Page<StoredLesson> {
    this.expire(now)
    const { at, key } = readCursor(cursor, Number.MAX_SAFE_INTEGER)
    const rows = this.db.all<StoredLesson>(
      `${SELECT} WHERE (:workspace IS NULL OR workspace = :workspace) AND (created_at, id) < (:at, :id)
       ${NEWEST_FIRST} LIMIT :limit + 1`,
      { workspace: workspace ?? null, at, id: Number(key) || 0, limit },
    )
    return toPage(rows, limit, (last) => `${last.created_at}:${last.id}`)
  }

  get(id: number): StoredLesson {
    const lesson = this.db.get<StoredLesson>(`${SELECT} WHERE id = :id`, { id })
    if (lesson) return lesson
    throw new LoomError('not_found', `There is no lesson ${id}. It may have been deleted, or have expired.`)
  }

  /** Takes the place of `replaces`, or of a lesson with the same text. */
  put(workspace: string, { kind, text }: NewLesson, now: number, replaces?: number): StoredLesson {
    return this.db.transaction(() => {
      const [earlier = null, ...doubles] = this.db.column<number>(
        `SELECT id FROM lessons WHERE workspace = :workspace AND (id = :id OR text = :text) ORDER BY id = :id DESC`,
        { workspace, id: replaces ?? null, text },
      )
      for (const id of doubles) this.delete(id)
      const id = this.db.run(
        `INSERT OR REPLACE INTO lessons (id, workspace, kind, text, created_at, used_at)
         VALUES (:earlier, :workspace, :kind, :text, :now, :now)`,
        { earlier, workspace, kind, text, now },
      )
      this.trim(workspace, kind === 'fix')
      return this.get(id)
    })
  }

  markUsed(ids: readonly number[], now: number): void {
    const sql = 'UPDATE lessons SET used_at = :now WHERE id IN (SELECT value FROM json_each(:ids))'
    this.db.run(sql, { ids: JSON.stringify(ids), now })
  }

  delete(id: number): void {
    this.get(id)
    this.db.run('DELETE FROM lessons WHERE id = :id', { id })
  }

  /** In every workspace, also those that are never opened again. It reads first, so that it seldom takes the lock. */
  private expire(now: number): void {
    const before = { oldest: now - KEPT_MS }
    if (this.db.get('SELECT 1 FROM lessons WHERE used_at <= :oldest', before))
      this.db.run('DELETE FROM lessons WHERE used_at <= :oldest', before)
  }

  /** Fixes are counted apart, so that they never push out the user's words. */
  private trim(workspace: string, fixes: boolean): void {
    this.db.run(
      `DELETE FROM lessons WHERE id IN (
         SELECT id FROM lessons WHERE workspace = :workspace AND (kind = 'fix') = :fixes
         ORDER BY used_at DESC, created_at DESC, id DESC LIMIT -1 OFFSET :most)`,
      { workspace, fixes: Number(fixes), most: fixes ? MAX_FIXES : MAX_LESSONS },
    )
  }
}
