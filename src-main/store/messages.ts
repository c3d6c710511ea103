import type { Message, MessageBody, Notice, Usage, UserBody } from '@shared/messages'
import type { Page, PageQuery } from '@shared/page'
import type { InboxItem } from '@shared/sessions'
import { LoomError } from '../errors'
import { cutLine, flatten } from '../workspace/lines'
import { type Database, fromJson } from './database'
import { readCursor, toPage } from './paging'
import { indexInTime } from './search/indexing'
import { noSuchSession } from './sessions'

const TITLE_CHARS = 80

export interface AppendOptions {
  opensTurn?: boolean
  /** Files whose content the model learns from this message. */
  seen?: readonly { path: string; hash: string }[]
}

export interface Tip {
  head: number | null
  /** The turn that the head is in. */
  turn: number
  /** The highest turn of any branch. */
  turns: number
}

type MessageRow = Omit<Message, 'body'> & { body: string }

export class MessageQueries {
  private readonly db: Database

  constructor(db: Database) {
    this.db = db
  }

  append(id: string, body: MessageBody, { opensTurn = false, seen = [] }: AppendOptions = {}): Message {
    return this.db.transaction(() => {
      const { head, turn, turns } = this.tip(id)
      const row = { parent: head, turn: opensTurn ? turns + 1 : turn, created_at: Date.now() }
      const seq = this.db.run(
        `INSERT INTO messages (session_id, parent, turn, created_at, body)
         VALUES (:id, :parent, :turn, :created_at, :body)`,
        { id, ...row, body: JSON.stringify(body) },
      )
      indexInTime(this.db, seq, body)
      this.db.run(
        `UPDATE sessions SET head = :seq, turns = max(turns, :turn), updated_at = :created_at,
           title = iif(title = '', :title, title)
         WHERE id = :id`,
        { id, seq, ...row, title: body.role === 'user' ? titleOf(body) : '' },
      )
      if ('usage' in body && body.usage) this.charge(id, body.usage, body.cost)
      for (const file of seen) {
        this.db.run('INSERT OR REPLACE INTO seen_files VALUES (:id, :path, :hash)', { id, ...file })
        this.db.run('INSERT OR REPLACE INTO sightings VALUES (:seq, :path, :hash)', { seq, ...file })
      }
      return { seq, ...row, body }
    })
  }

  /** Adds a request to the counters of a session, and of each above it. */
  charge(id: string, usage: Usage, cost?: number): void {
    this.db.run(
      `WITH RECURSIVE line (id) AS (SELECT :id UNION ALL SELECT parent_id FROM sessions JOIN line USING (id))
       UPDATE sessions SET input_tokens = input_tokens + :input_tokens,
         output_tokens = output_tokens + :output_tokens,
         cache_read_tokens = cache_read_tokens + :cache_read_tokens,
         cache_write_tokens = cache_write_tokens + :cache_write_tokens,
         cost = iif(:cost IS NULL, cost, coalesce(cost, 0) + :cost)
       WHERE id IN line`,
      { id, ...wholeTokens(usage), cost: cost ?? null },
    )
  }

  get(id: string, seq: number): Message {
    const row = this.db.get<MessageRow>(
      'SELECT seq, parent, turn, created_at, body FROM messages WHERE seq = :seq AND session_id = :id',
      { id, seq },
    )
    if (row) return toMessage(row)
    throw new LoomError(
      'not_found',
      `Session ${id} has no message ${seq}. Its timeline lists those that you sent.`,
    )
  }

  /** Oldest first. */
  everyBranch(id: string, { limit, cursor }: PageQuery): Page<Message> {
    const rows = this.db.all<MessageRow>(
      `SELECT seq, parent, turn, created_at, body FROM messages
       WHERE session_id = :id AND seq > :at ORDER BY seq LIMIT :limit + 1`,
      { id, at: readCursor(cursor, 0).at, limit },
    )
    return toPage(rows.map(toMessage), limit, (last) => String(last.seq))
  }

  /** Walks back from the head, or from the cursor. The items are oldest first. */
  page(id: string, { limit, cursor }: PageQuery): Page<Message> {
    const rows = this.db.all<MessageRow>(
      `WITH RECURSIVE chain (seq) AS (
         SELECT seq FROM messages WHERE seq = :at AND session_id = :id
         UNION ALL SELECT parent FROM messages JOIN chain USING (seq) WHERE parent IS NOT NULL LIMIT :limit
       )
       SELECT seq, parent, turn, created_at, body FROM chain JOIN messages USING (seq) ORDER BY seq`,
      { id, at: readCursor(cursor, this.tip(id).head ?? 0).at, limit },
    )
    return {
      items: rows.map(toMessage),
      next_cursor: rows[0]?.parent?.toString() ?? null,
    }
  }

  /** The current branch after the message `known`, oldest first. Where it does not go on from that, all of it. */
  since(id: string, known = 0): { goesOn: boolean; seqs: number[] } {
    const seqs = this.db.column<number>(
      `WITH RECURSIVE chain (seq) AS (
         SELECT head FROM sessions WHERE id = :id
         UNION ALL SELECT parent FROM messages JOIN chain USING (seq) WHERE seq <> :known
       )
       SELECT seq FROM chain WHERE seq IS NOT NULL ORDER BY seq`,
      { id, known },
    )
    const goesOn = seqs[0] === known
    return { goesOn, seqs: goesOn ? seqs.slice(1) : seqs }
  }

  inbox(id: string): InboxItem[] {
    return this.db
      .all<{ id: number; body: string }>('SELECT id, body FROM inbox WHERE session_id = :id ORDER BY id', {
        id,
      })
      .map((row) => ({ id: row.id, body: fromJson<InboxItem['body']>(row.body) }))
  }

  /** Returns the whole inbox, as do the next two. */
  enqueue(id: string, ...bodies: InboxItem['body'][]): InboxItem[] {
    return this.db.transaction(() => {
      for (const body of bodies)
        this.db.run('INSERT INTO inbox (session_id, body) VALUES (:id, :body)', {
          id,
          body: JSON.stringify(body),
        })
      return this.inbox(id)
    })
  }

  dequeue(id: string, items: number[]): InboxItem[] {
    const sql = 'DELETE FROM inbox WHERE session_id = :id AND id IN (SELECT value FROM json_each(:items))'
    this.db.run(sql, { id, items: JSON.stringify(items) })
    return this.inbox(id)
  }

  /** Gives an item a new body, and exchanges the notices that came with it. */
  requeue(id: string, item: InboxItem, outdated: number[], notices: Notice[]): InboxItem[] {
    return this.db.transaction(() => {
      this.db.run('UPDATE inbox SET body = :body WHERE session_id = :id AND id = :item', {
        id,
        item: item.id,
        body: JSON.stringify(item.body),
      })
      this.dequeue(id, outdated)
      return this.enqueue(id, ...notices)
    })
  }

  /** Moves the inbox into the history. With `opensTurn`, the user's first message there starts a turn. */
  deliver(id: string, opensTurn = false): Message[] {
    if (this.inbox(id).length === 0) return []
    return this.db.transaction(() => {
      const items = this.inbox(id)
      const opener = opensTurn && items.find(({ body }) => body.role === 'user')
      const messages = items.map((item) => this.append(id, item.body, { opensTurn: item === opener }))
      this.db.run('DELETE FROM inbox WHERE session_id = :id', { id })
      return messages
    })
  }

  seenHash(id: string, path: string): string | undefined {
    const sql = 'SELECT hash FROM seen_files WHERE session_id = :id AND path = :path'
    return this.db.get<{ hash: string }>(sql, { id, path })?.hash
  }

  tip(id: string): Tip {
    const tip = this.db.get<Tip>(
      `SELECT head, coalesce(turn, 0) AS turn, turns FROM sessions LEFT JOIN messages ON seq = head
       WHERE id = :id`,
      { id },
    )
    if (!tip) throw noSuchSession(id)
    return tip
  }
}

function toMessage(row: MessageRow): Message {
  return { ...row, body: fromJson<MessageBody>(row.body) }
}

function wholeTokens(usage: Record<string, number>): Record<string, number> {
  return Object.fromEntries(Object.entries(usage).map(([key, count]) => [key, Math.round(count)]))
}

export function titleOf({ text, files }: UserBody, length = TITLE_CHARS): string {
  return cutLine(flatten(text) || flatten(files?.[0]?.name ?? ''), length) || 'Image'
}
