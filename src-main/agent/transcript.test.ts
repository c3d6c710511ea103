import { expect, onTestFinished, test } from 'vitest'
import { type Message, type MessageBody, NO_USAGE } from '@shared/messages'
import { openStore, type Store } from '../store/store'
import { tempFolder } from '../testing/temp'
import { shapeOf, viewOf } from './context/view'
import { readBranch, Transcript } from './transcript'

const OUTPUT = 'A line of the file.\n'.repeat(500)
const PICTURE = { media_type: 'image/png' as const, data: 'A'.repeat(8000) }
const TURN_MESSAGES = 6

const bodiesOf = (messages: readonly Message[]): MessageBody[] => messages.map(({ body }) => body)

/** Two steps, and then a compaction that summarises all but the last two turns and folds all but this one. */
function turnOf(n: number): MessageBody[] {
  const steps = [`${n}a`, `${n}b`].flatMap((id): MessageBody[] => [
    {
      ...{ role: 'assistant', model: 'm', origin: 'o', stop: 'end', usage: NO_USAGE },
      parts: [{ type: 'tool_call', id, name: 'write_file', arguments: JSON.stringify({ content: OUTPUT }) }],
    },
    { role: 'tool', call_id: id, name: 'write_file', outcome: 'ok', summary: 'Wrote', text: OUTPUT },
  ])
  const shape = { summarised: Math.max(0, n - 1) * TURN_MESSAGES, folded: n * TURN_MESSAGES, summary: OUTPUT }
  return [
    { role: 'user', text: `Turn ${n}`, images: [PICTURE] },
    ...steps,
    {
      role: 'notice',
      text: 'Summarised',
      compaction: { ...shape, kind: 'summary', tokens_before: 2, tokens_after: 1 },
    },
  ]
}

async function open() {
  const real = await openStore(tempFolder())
  onTestFinished(() => real.close())
  const { id } = await real.sessions.create('/w', { model: 'm', permission_mode: 'ask' })
  let read = 0
  const page: Store['messages']['page'] = async (...args) => {
    const result = await real.messages.page(...args)
    read += result.items.length
    return result
  }
  const messages = new Proxy(real.messages, {
    get: (target, name): unknown => (name === 'page' ? page : Reflect.get(target, name)),
  })
  const store = { ...real, messages }
  let turns = 0
  return {
    store: real,
    id,
    async load() {
      read = 0
      return { transcript: await Transcript.load(store, id, () => {}), read }
    },
    async addTurns(transcript: Transcript, count: number) {
      for (const end = turns + count; turns < end; turns++)
        for (const body of turnOf(turns)) await transcript.append(body, { opensTurn: body.role === 'user' })
    },
  }
}

test('memory does not hold what is summarised or folded, and the model is sent the same', async () => {
  const { store, id, load, addTurns } = await open()
  const { transcript } = await load()
  await addTurns(transcript, 3)
  const early = JSON.stringify(transcript.history).length
  await addTurns(transcript, 10)
  expect((JSON.stringify(transcript.history).length - early) / 10).toBeLessThan(400)

  const stored = await readBranch(store, id)
  const sent = (history: readonly MessageBody[]): MessageBody[] =>
    viewOf(history, shapeOf(history)).filter((body) => body.role !== 'notice' || body.for_model)
  expect(sent(transcript.history)).toEqual(sent(bodiesOf(stored)))
  expect((await load()).transcript.history).toEqual(transcript.history)
  expect(await transcript.whole(3, 20)).toEqual(stored.slice(3, 20))
  expect(transcript.callIds).toContain('0a')
})

test('a turn reads only the messages that are new to this process, and all of them after a rewind', async () => {
  const { store, id, load, addTurns } = await open()
  await addTurns((await load()).transcript, 3)
  await addTurns((await load()).transcript, 1)
  expect(await load()).toMatchObject({ read: 0, transcript: { turn: 4 } })

  const fromElsewhere = await store.messages.append(id, { role: 'user', text: 'From elsewhere', images: [] })
  const { transcript, read } = await load()
  expect([read, transcript.messages.at(-1)]).toEqual([1, fromElsewhere])

  const head = transcript.messages[TURN_MESSAGES - 1]?.seq ?? null
  await store.branches.moveHead(id, { head, todos: [], briefing: undefined, news: undefined })
  await store.messages.append(id, { role: 'user', text: 'Another way', images: [] })
  expect((await load()).transcript.messages).toEqual(await readBranch(store, id))
})
