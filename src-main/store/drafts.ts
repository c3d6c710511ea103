import { randomUUID } from 'node:crypto'
import { isAbsolute } from 'node:path'
import type { DraftChange, PartContent, StoredDraft } from '@shared/composer'
import type { Page, PageQuery } from '@shared/page'
import { type Database, fromJson } from './database'
import type { Owners } from './owners'
import { readCursor, toPage } from './paging'
import { noSuchSession } from './sessions'

const RECALLED = { texts: 200, characters: 2_000_000, sessions: 200 }
/** A message on its way has a row too, whose place is `held OWNER SINCE ID`. */
const IS_HELD = `place GLOB 'held *'`

interface DraftRow {
  rowid: number
  place: string
  text: string
  parts: string
}

type Owner = { place: string; session: string | null }

/** What the message box keeps, and what it can bring back. */
export class DraftQueries {
  private readonly db: Database
  private readonly owners: Owners

  constructor(db: Database, owners: Owners) {
    this.db = db
    this.owners = owners
  }

  list({ limit, cursor }: PageQuery): Page<StoredDraft> {
    this.reclaim()
    return this.db.reading(() => {
      const rows = this.db.all<DraftRow>(
        `SELECT rowid, place, text, parts FROM drafts WHERE rowid > :at AND NOT ${IS_HELD}
         ORDER BY rowid LIMIT :limit + 1`,
        { at: readCursor(cursor, 0).at, limit },
      )
      const { items, next_cursor } = toPage(rows, limit, ({ rowid }) => String(rowid))
      return { items: items.map((row) => this.toDraft(row)), next_cursor }
    })
  }

  /** Gives the ids of the parts that it has no content for. */
  save({ place, text, parts }: DraftChange): string[] {
    return this.db.transaction(() => {
      const owner = this.ownerOf(place)
      if (!owner && (text || parts?.length)) throw noSuchSession(place)
      if (!owner) return []
      const missing = parts ? this.saveParts(owner, parts) : []
      this.db.run(
        `INSERT INTO drafts VALUES (:place, :session, coalesce(:text, ''), coalesce(:parts, '[]'))
         ON CONFLICT DO UPDATE SET text = coalesce(:text, text), parts = coalesce(:parts, parts)`,
        { ...owner, text: text ?? null, parts: parts ? JSON.stringify(parts.map(({ id }) => id)) : null },
      )
      this.db.run(`DELETE FROM drafts WHERE place = :place AND text = '' AND parts = '[]'`, { place })
      return missing
    })
  }

  /** Keeps a message that was sent at the time `since`. Gives the place to release. */
  hold(sessionId: string, text: string, since: number): string {
    const place = `held ${this.owners.claim()} ${since} ${randomUUID()}`
    const sql = `INSERT INTO drafts SELECT :place, id, :text, '[]' FROM sessions WHERE id = :sessionId`
    this.db.run(sql, { place, sessionId, text })
    return place
  }

  release(place: string): void {
    this.db.run('DELETE FROM drafts WHERE place = :place', { place })
  }

  /** The newest first and each text once, beginning with this session's. */
  sentTexts(workspace: string, sessionId?: string): string[] {
    const sessions = this.db.column<string>(
      `SELECT id FROM sessions WHERE workspace = :workspace AND kind = 'conversation'
       ORDER BY id IS :first DESC, updated_at DESC LIMIT :limit`,
      { workspace, first: sessionId ?? null, limit: RECALLED.sessions },
    )
    const texts = new Set<string>()
    let room = RECALLED.characters
    for (const id of sessions) {
      for (const text of [...this.textsIn('inbox', id), ...this.textsIn('messages', id)]) {
        if (text.trim() === '' || text.length > room || texts.has(text)) continue
        room -= text.length
        if (texts.add(text).size === RECALLED.texts) return [...texts]
      }
    }
    return [...texts]
  }

  /** What a dead Loom held, and did not store, goes in front of its session's draft. */
  private reclaim(): void {
    for (const place of this.db.column<string>(
      `SELECT place FROM drafts WHERE ${IS_HELD} ORDER BY rowid DESC`,
    )) {
      const [, owner = '', since] = place.split(' ')
      if (this.owners.isAlive(owner)) continue
      this.db.transaction(() => {
        this.db.run(
          `INSERT INTO drafts SELECT session_id, session_id, text, parts FROM drafts AS held
           WHERE place = :place AND NOT EXISTS (
             SELECT 1 FROM (
               SELECT body FROM messages WHERE session_id = held.session_id AND created_at >= :since
               UNION ALL SELECT body FROM inbox WHERE session_id = held.session_id
             ) WHERE body ->> 'role' = 'user' AND body ->> 'text' = held.text
           )
           ON CONFLICT DO UPDATE SET text = excluded.text || iif(text = '', '', char(10) || text)`,
          { place, since: Number(since) },
        )
        this.release(place)
      })
    }
  }

  private textsIn(table: 'inbox' | 'messages', id: string): string[] {
    return this.db.column<string>(
      `SELECT body ->> 'text' FROM ${table} WHERE session_id = :id AND body ->> 'role' = 'user'
       ORDER BY rowid DESC LIMIT :limit`,
      { id, limit: RECALLED.texts },
    )
  }

  private ownerOf(place: string): Owner | undefined {
    if (isAbsolute(place)) return { place, session: null }
    return this.db.get<Owner>('SELECT id AS place, id AS session FROM sessions WHERE id = :place', { place })
  }

  private saveParts(owner: Owner, parts: NonNullable<DraftChange['parts']>): string[] {
    const { place } = owner
    const ids = parts.map(({ id }) => id)
    this.db.run(
      'DELETE FROM draft_parts WHERE place = :place AND id NOT IN (SELECT value FROM json_each(:ids))',
      { place, ids: JSON.stringify(ids) },
    )
    for (const { id, content } of parts) {
      if (!content) continue
      const sql = 'INSERT OR REPLACE INTO draft_parts VALUES (:place, :id, :session, :content)'
      this.db.run(sql, { ...owner, id, content: JSON.stringify(content) })
    }
    const stored = this.db.column<string>('SELECT id FROM draft_parts WHERE place = :place', { place })
    return ids.filter((id) => !stored.includes(id))
  }

  private toDraft({ place, text, parts }: DraftRow): StoredDraft {
    const rows = this.db.all<{ id: string; content: string }>(
      `SELECT part.id, content FROM json_each(:parts) AS listed
       JOIN draft_parts AS part ON place = :place AND part.id = listed.value ORDER BY listed.key`,
      { place, parts },
    )
    return {
      place,
      text,
      parts: rows.map(({ id, content }) => ({ id, content: fromJson<PartContent>(content) })),
    }
  }
}
