import { randomUUID } from 'node:crypto'
import { join } from 'node:path'
import { type MessageBody, NO_USAGE, type Reply } from '@shared/messages'
import Database from 'better-sqlite3'
import { expect, type Loom } from './loom'
import type { LoomWindow } from './window'

const MESSAGES_A_TURN = 4
const TURNS_A_SUMMARY = 25

function reply(...parts: Reply['parts']): Reply {
  return { role: 'assistant', parts, model: 'local', origin: 'stored', stop: 'end', usage: NO_USAGE }
}

function turnOf(turn: number): MessageBody[] {
  const id = `call_${turn}`
  const text = `Answer ${turn} is that the **total** of cart ${turn} comes from \`subtotal\`, less the discount, as src/cart.js:6 shows.

- The price of each item is multiplied by its quantity.
- The discount is a *percentage*, and not a sum.

\`\`\`js
const total = subtotal(items) * (1 - percentOff / 100)
\`\`\``
  return [
    { role: 'user', text: `Question ${turn}: how is the total worked out?`, images: [] },
    reply(
      { type: 'thinking', text: `Musing ${turn} is about rounding.` },
      { type: 'tool_call', id, name: 'read_file', arguments: '{"path":"notes.txt"}' },
    ),
    {
      role: 'tool',
      call_id: id,
      name: 'read_file',
      outcome: 'ok',
      summary: 'Read notes.txt',
      text: `${'A line of the notes.\n'.repeat(30)}Note ${turn} costs $5.00 (net).`,
    },
    reply({ type: 'text', text }),
  ]
}

function summaryOf(messages: number): MessageBody {
  const sizes = { summarised: messages, folded: messages, tokens_before: 90_000, tokens_after: 900 }
  return { role: 'notice', text: 'Summarised.', compaction: { kind: 'summary', summary: 'Carts.', ...sizes } }
}

/** Stores a session of about this many messages, summarised now and then as a real one is. */
function writeSession(db: Database.Database, workspace: string, title: string, messages: number): void {
  const [id, now, turns] = [randomUUID(), Date.now(), messages / MESSAGES_A_TURN]
  const append = db.prepare(
    'INSERT INTO messages (session_id, parent, turn, created_at, body) VALUES (?, ?, ?, ?, ?)',
  )
  db.prepare(
    `INSERT INTO sessions (id, workspace, title, model, permission_mode, turns, created_at, updated_at)
       VALUES (?, ?, ?, 'local', 'auto', ?, ?, ?)`,
  ).run(id, workspace, title, turns, now, now)
  let head: number | bigint | null = null
  let count = 0
  for (let turn = 1; turn <= turns; turn++) {
    const bodies = turnOf(turn)
    if (turn % TURNS_A_SUMMARY === 0 && turn < turns) bodies.push(summaryOf(count + bodies.length))
    for (const body of bodies) head = append.run(id, head, turn, now, JSON.stringify(body)).lastInsertRowid
    count += bodies.length
  }
  db.prepare('UPDATE sessions SET head = ? WHERE id = ?').run(head, id)
}

/** Stores a session for each title. Loom must have made its database. */
export function writeSessions(loom: Loom, titles: string[], messages: number): void {
  const db = new Database(join(loom.home, 'state.db'))
  db.transaction(() =>
    titles.forEach((title) => writeSession(db, loom.workspace, title, messages)),
  ).immediate()
  db.close()
}

/** Stores a session, and lists it in the window. */
export async function storeSession(loom: Loom, window: LoomWindow, title: string, messages: number) {
  await expect(window.composer).toBeVisible()
  writeSessions(loom, [title], messages)
  await window.refocus()
  const row = window.field('Sessions').getByText(title, { exact: true })
  await expect(row).toBeVisible()
  return row
}
