import { mkdirSync } from 'node:fs'
import { type MessageBody, NO_USAGE, type ReplyPart } from '@shared/messages'
import { Database, databaseFile } from '../../src-main/store/database'
import { MessageQueries } from '../../src-main/store/messages'
import { Owners } from '../../src-main/store/owners'
import { SessionQueries } from '../../src-main/store/sessions'
import type { Place } from './loom'
import type { Words } from './words'

/** In the first session alone, so that a search has to go through all the others. */
export const RARE_WORD = 'quokkaFerry'
export const RARE_PHRASE = 'the error in the test file is that'

function* turnOf(words: Words, steps: number, opening: string): Generator<MessageBody> {
  const reply = (...parts: ReplyPart[]): MessageBody => {
    return { role: 'assistant', parts, model: 'main', origin: '', stop: 'end', usage: NO_USAGE }
  }
  yield { role: 'user', text: words.prose(150) + opening, images: [] }
  for (let step = 0; step < steps; step++) {
    const [id, name, path] = [crypto.randomUUID(), 'read_file', `src/${words.word()}/${words.word()}.ts`]
    yield reply(
      { type: 'text', text: words.prose(100) },
      { type: 'tool_call', id, name, arguments: JSON.stringify({ path }) },
    )
    const text = words.code(step % 4 === 3 ? 8000 : 800)
    yield { role: 'tool', call_id: id, name, outcome: 'ok', summary: `Read ${path}`, text }
  }
  yield reply({ type: 'text', text: words.prose(800) })
}

/** Sessions of 1 to 7 turns, with 48 messages and 50 KB on average. They are stored by Loom's own queries. */
export function seedSessions({ home, workspace }: Place, words: Words, from: number, to: number): void {
  mkdirSync(home, { recursive: true })
  const db = new Database(databaseFile(home))
  const owners = new Owners(`${home}/locks`)
  const [sessions, messages] = [new SessionQueries(db, owners), new MessageQueries(db)]
  for (let n = from; n < to; n++) {
    db.transaction(() => {
      const { id } = sessions.create(workspace, { model: 'main', permission_mode: 'auto' })
      for (let turn = 0; turn <= n % 7; turn++) {
        for (const body of turnOf(words, 5, n === 0 ? `${RARE_WORD} ${RARE_PHRASE}` : ''))
          messages.append(id, body, { opensTurn: body.role === 'user' })
      }
    })
  }
  db.close()
  owners.close()
}
