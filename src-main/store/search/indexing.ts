import { callsOf, type MessageBody } from '@shared/messages'
import { type Database, fromJson } from '../database'
import { indexTerms } from './terms'

/** Other processes wait for a batch to be written, and this one's other requests for all of it. */
const BATCH_CHARS = 200_000
const BATCH_MESSAGES = 500

/** Entering many at once costs little more than entering one. */
const MOST_WAITING = 32

/** After an append. The steps of a turn wait for its end or for a full batch, and a search enters them itself. */
export function indexInTime(db: Database, seq: number, body: MessageBody): void {
  const isStep = body.role === 'tool' || (body.role === 'assistant' && callsOf(body).length > 0)
  if (isStep && seq % MOST_WAITING !== 0) return
  // Long outputs fill several batches. What was left here would pile up until the next search.
  while (indexBatch(db, seq - MOST_WAITING));
}

/** Does nothing if another process has indexed or deleted the message meanwhile. */
function indexMessage(db: Database, seq: number, terms: string): void {
  if (!db.get('DELETE FROM unindexed WHERE seq = :seq RETURNING seq', { seq })) return
  db.run('INSERT INTO message_terms (rowid, terms) VALUES (:seq, :terms)', { seq, terms })
}

/** Indexes some of the messages that wait for it. False once there are none. */
export function indexBatch(db: Database, after = 0): boolean {
  const batch = new Map<number, string>()
  let chars = 0
  const waiting = 'SELECT seq FROM unindexed WHERE seq > :after LIMIT :limit'
  for (const seq of db.column<number>(waiting, { after, limit: BATCH_MESSAGES })) {
    const [body] = db.column<string>('SELECT body FROM messages WHERE seq = :seq AND json_valid(body)', {
      seq,
    })
    batch.set(seq, body === undefined ? '' : indexTerms(fromJson<MessageBody>(body)))
    chars += body?.length ?? 0
    if (chars >= BATCH_CHARS) break
  }
  if (batch.size === 0) return false
  db.transaction(() => batch.forEach((terms, seq) => indexMessage(db, seq, terms)))
  return true
}
