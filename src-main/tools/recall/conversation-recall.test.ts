import fc from 'fast-check'
import { expect, test } from 'vitest'
import { type MessageBody, NO_USAGE } from '@shared/messages'
import { tempFolder } from '../../testing/temp'
import { runTool, testContext } from '../testing/run-tool'
import { conversationRecallTool } from './conversation-recall'

const user = (text: string): MessageBody => ({ role: 'user', text, images: [] })
const result = (text: string, name = 'read_file'): MessageBody => ({
  role: 'tool',
  call_id: 'a',
  name,
  outcome: 'ok',
  text,
  summary: '',
})
const wrote = (content: string): MessageBody => ({
  role: 'assistant',
  parts: [{ type: 'tool_call', id: 'a', name: 'write_file', arguments: JSON.stringify({ content }) }],
  model: 'm',
  origin: '',
  stop: 'end',
  usage: NO_USAGE,
})

/** Each message is a turn of its own. */
const messagesOf = (bodies: MessageBody[]) =>
  bodies.map((body, at) => ({ seq: at, parent: null, turn: at + 1, created_at: 0, body }))

function recallIn(subtasks: Record<string, MessageBody[]> = {}) {
  const related = Object.entries(subtasks).map(([name, bodies]) => ({
    name,
    read: async () => messagesOf(bodies),
  }))
  const context = { ...testContext(tempFolder(), { maxResultChars: 2000 }), related }
  return async (bodies: MessageBody[], args: object) =>
    (
      await runTool(conversationRecallTool, args, {
        ...context,
        conversation: async (from, to) => messagesOf(bodies).slice(from, to),
      })
    ).text
}

const NOISE = Array.from({ length: 40 }, (_, at) => result(`What is the plan for day ${at}?`))

test.each([
  ['what is the wifi password', user('The WiFi password is hunter-2')],
  [
    'the password of the safe',
    result(`${'The safe is old. '.repeat(900)}The safe has the password hunter-2.`),
  ],
  ['a[0].b(*)', result('x = a[0].b(*) + 1')],
  ['仓库的密码', user('请记住，仓库密码是七七三')],
  ['first line second line', wrote('first line\nsecond line')],
  ['ÄRGER', result(`${'🧵 '.repeat(5000)}kein Ärger hier${' 🧵'.repeat(5000)}`)],
])('"%s" finds its message first, however old it is', async (query, body) => {
  const text = await recallIn()([body, ...NOISE, user(query)], { query })
  expect(text).toMatch(/^\[message 1, turn 1,/)
  expect(text).toMatch(/hunter-2|\(\*\) \+ 1|七七三|second line|kein Ärger hier/)
  expect(text.length).toBeLessThanOrEqual(2000)
  expect(text).not.toMatch(/\p{Surrogate}/u)
})

test('matches come in pages, may be held to a range of turns, and leave out what recall itself returned', async () => {
  const recall = recallIn()
  const bodies = [...NOISE, result('the plan', 'conversation_recall')]
  expect(await recall(bodies, { query: 'plan' })).toMatch(/day 0[^]*day 1[^]*38 more matches.*offset 2/)
  expect(await recall(bodies, { query: 'plan', offset: 2 })).toMatch(/^\[message 3,/)
  expect(await recall(bodies, { query: 'plan', from_turn: 40 })).toMatch(/day 39\?$/)
  expect(await recall(bodies, { query: 'zebra' })).toMatch(/^Nothing holds these words/)
})

test.each([
  [{}, 'Give query, or turn as a number or a range such as "1-2". The turns are 1 to 40.'],
  [{ turn: 'the first' }, 'turn as a number or a range'],
  [{ from_turn: 41 }, 'There is no such turn. The turns are 1 to 40.'],
  [{ message: 41 }, 'There are only 40 messages.'],
])('%j is answered with what to do', async (args, message) => {
  await expect(recallIn()(NOISE, args)).rejects.toThrow(message)
})

test.each([
  [{ turn: '2' }, [2]],
  [{ turn: '2-4' }, [2, 3, 4]],
  [{ turn: 'turns 2 to 3' }, [2, 3]],
  [{ turn: '2', subtask: 'none' }, [2]],
  [{ query: 'day 7?', turn: '', from_turn: 0, to_turn: 0, message: 0, offset: 0 }, [8, 18]],
])('%j reads as a small model means it', async (args, turns) => {
  const text = await recallIn()(NOISE, args)
  expect([...text.matchAll(/, turn (\d+),/g)].map(([, turn]) => Number(turn))).toEqual(turns)
})

test("the user's latest message comes last only while the model sees it", async () => {
  const compaction = {
    summarised: 9,
    summary: '',
    folded: 9,
    kind: 'summary',
    tokens_before: 2,
    tokens_after: 1,
  } as const
  const bodies = [user('The plan is to sail'), ...NOISE]
  const recall = recallIn()
  expect(await recall(bodies, { query: 'plan' })).not.toContain('sail')
  expect(await recall([...bodies, { role: 'notice', text: '', compaction }], { query: 'plan' })).toContain(
    'sail',
  )
})

test('a message that is only an image can be found again', async () => {
  const images = [{ media_type: 'image/png' as const, data: 'AAAA' }]
  expect(await recallIn()([{ role: 'user', text: '', images }], { turn: '1' })).toContain('with 1 image')
})

test('the pages of a range join up to exactly what was said', async () => {
  const recall = recallIn()
  const text = fc.string({
    unit: fc.constantFrom('a', ' ', '\r\n', '\t', '织', '🧵'),
    minLength: 1,
    maxLength: 1500,
    size: 'max',
  })
  const property = fc.asyncProperty(fc.array(text, { minLength: 1, maxLength: 6 }), async (texts) => {
    let joined = ''
    for (let offset: string | undefined = '0'; offset !== undefined;) {
      const page: string = await recall(texts.map(user), { from_turn: 1, offset: Number(offset) })
      expect(Buffer.byteLength(page)).toBeLessThanOrEqual(2000)
      offset = /offset (\d+)\.\]$/.exec(page)?.[1]
      joined += page.replace(/(^|\n\n)\[message .*\]\n|\n\n\[There is more.*$/g, '')
    }
    expect(joined).toBe(texts.join(''))
  })
  await fc.assert(property, { seed: 5, numRuns: 40 })
})

test("an excerpt from a subtask says how to read all of it, and a range of turns means the session's own", async () => {
  const name = '织'.repeat(80)
  const long = result(`${'Dust. '.repeat(900)}The key is under the mat.`)
  const recall = recallIn({ [name]: [user('Find the key'), long, long, long] })
  const own = [user('Go')]
  const found = await recall(own, { query: 'key' })
  expect(found).toContain(`under the mat.\n[An excerpt from offset`)
  expect(found).toContain(`recall message 2 with subtask ${name}.]`)
  expect(Buffer.byteLength(found)).toBeLessThanOrEqual(2000)
  expect(await recall(own, { subtask: name, message: 2 })).toMatch(/Dust[^]*There is more/)
  expect(await recall(own, { subtask: name, message: 2, offset: 5400 })).toMatch(
    /\]\nThe key is under the mat\.$/,
  )
  expect(await recall(own, { query: 'key', turn: '1' })).toMatch(/^Nothing holds/)
})
