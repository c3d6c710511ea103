import { expect, test } from 'vitest'
import { callsOf, textOf } from '@shared/messages'
import { answered, foreignReply, READ, setUp, shown, sse, user } from '../testing/harness'

const DONE = 'data: [DONE]\n\n'
const chunk = (delta: object, finish_reason?: string) => ({ choices: [{ delta, finish_reason }] })
const piece = (index?: number, id?: string, name?: string, json?: unknown) => ({
  index,
  id,
  function: { name, arguments: json },
})
const _ = undefined
const [A, B] = ['{"a":1}', '{"b":2}']

test.each<[string, object[], string[]]>([
  [
    'no index',
    [piece(_, 'x', 'f', '{"a"'), piece(_, _, _, ':1}'), piece(_, 'y', 'f', B)],
    [`f${A}`, `f${B}`],
  ],
  ['no index and no id', [piece(_, _, 'f', A), piece(_, _, 'f', ''), piece(_, _, _, B)], [`f${A}`, `f${B}`]],
  [
    'the same index',
    [piece(0, 'x', 'f', A), piece(0, 'y', 'g', '{"b"'), piece(0, _, _, ':2}')],
    [`f${A}`, `g${B}`],
  ],
  [
    'the same id',
    [piece(0, 'x', 'f', '{"a"'), piece(1, 'x', 'f', B), piece(0, 'x', _, ':1}')],
    [`f${A}`, `f${B}`],
  ],
  ['the same index and id', [piece(0, 'x', 'f', A), piece(0, 'x', 'f', B)], [`f${A}`, `f${B}`]],
  [
    'ids alone, interleaved',
    [piece(_, 'x', 'f', '{"a"'), piece(_, 'y', 'g', B), piece(_, 'x', _, ':1}')],
    [`f${A}`, `g${B}`],
  ],
  [
    'the name in every delta',
    [piece(0, 'x', 'f', '{"a"'), piece(0, 'x', 'f', ':1}'), piece(0, 'x', 'f', '')],
    [`f${A}`],
  ],
  ['a new id in every delta', [piece(0, 'x', 'f', '{"a"'), piece(0, 'y', '', ':1}')], [`f${A}`]],
  [
    'a new id and the name in every delta',
    [piece(0, 'w', 'f', ''), piece(0, 'x', 'f', '{"a"'), piece(0, 'y', 'f', ':1}'), piece(0, 'z', 'f', '')],
    [`f${A}`],
  ],
  [
    'one index, and one call without arguments',
    [piece(0, 'x', 'f'), piece(0, 'y', 'f', A), piece(0, 'z', 'f')],
    ['f{}', `f${A}`, 'f{}'],
  ],
  ['a name in pieces', [piece(0, 'x', 'read'), piece(0, _, '_'), piece(0, _, 'file', A)], [`read_file${A}`]],
  ['a new index in every delta', [piece(0, 'x', 'f', '{"a"'), piece(1, _, _, ':1}')], [`f${A}`]],
  ['a late name', [piece(0, 'x'), piece(0, _, 'f', A)], [`f${A}`]],
  ['no arguments', [piece(0, _, 'f'), piece(0, _, 'g')], ['f{}', 'g{}']],
  ['arguments as an object', [piece(0, 'x', 'f', { a: 1 })], [`f${A}`]],
])('calls are kept apart with %s, and run on finish_reason "stop"', async (_name, deltas, expected) => {
  const { server, ask } = await setUp('chat')
  server.script({ raw: sse(...deltas.map((delta) => chunk({ tool_calls: [delta] })), chunk({}, 'stop')) })
  const calls = callsOf(await ask())
  expect(calls.map((call) => call.name + call.arguments)).toEqual(expected)
  expect(new Set(calls.map(({ id }) => id).filter(Boolean)).size).toBe(expected.length)
})

test('tolerates comments, empty events, chunks without choices, split characters and a missing finish_reason', async () => {
  const { server, ask } = await setUp('chat')
  const events = sse({}, chunk({ content: 'é🙂' }), {
    choices: null,
    usage: { prompt_tokens: 7, completion_tokens: 2 },
  })
  const bytes = Buffer.from([': keep-alive\r\n\r\n', 'data:\n\n', ...events, DONE].join(''))
  server.script({ raw: [...bytes].map((byte) => Uint8Array.of(byte)), chunkDelayMs: 1 })
  expect(await ask()).toMatchObject({
    stop: 'end',
    parts: [{ text: 'é🙂' }],
    usage: { input_tokens: 7, output_tokens: 2 },
  })
})

test.each([
  ['reasoning_content', { reasoning_content: 'Let me see.', content: 'Yes.' }],
  ['reasoning', { reasoning: 'Let me see.', content: 'Yes.' }],
  ['tags', { content: '<think>\nLet me see.\n</think>\n\nYes.' }],
  ['open_tag', { content: '<think>\nLet me see.\n</think>\n\nYes.' }],
] as const)(
  'thinking in %s is shown as thinking, and goes back the same way',
  async (chatThinking, sentBack) => {
    const { server, ask, events, last } = await setUp('chat', { chatThinking })
    server.script({ thinking: 'Let me see.', text: 'Yes.' }, { thinking: 'Once more.', text: 'Still yes.' })
    const reply = await ask()
    expect(reply.parts).toEqual([
      { type: 'thinking', text: 'Let me see.' },
      { type: 'text', text: 'Yes.' },
    ])
    await ask([user('Hi'), reply, user('Sure?')])
    expect(last().body.messages).toContainEqual({ role: 'assistant', ...sentBack })
    expect([shown(events, 'thinking'), shown(events)]).toEqual(['Once more.', 'Still yes.'])
  },
)

test('opaque fields go back whole and unchanged', async () => {
  const { server, ask, last } = await setUp('chat', { chatOpaque: true })
  server.script({ thinking: 'A longer thought', calls: [READ] }, {})
  await ask([user('Hi'), ...answered(await ask())])
  expect(server.rejections).toEqual([])
  expect(last().body.messages).toContainEqual(
    expect.objectContaining({
      reasoning_details: [
        { type: 'reasoning.text', index: 0, text: 'A longer thought', signature: expect.any(String) },
      ],
      tool_calls: [
        expect.objectContaining({ extra_content: { google: { thought_signature: expect.any(String) } } }),
      ],
    }),
  )
})

test('uses max_completion_tokens where max_tokens is refused', async () => {
  const { server, ask } = await setUp('chat', { unknownFields: ['max_tokens'] }, { max_output_tokens: 500 })
  server.script({}, {})
  await ask()
  await ask()
  expect(server.requests.map(({ body }) => body.max_completion_tokens)).toEqual([undefined, 500, 500])
})

test.each(['stream_options', 'reasoning_content'])('does without %s where it is refused', async (field) => {
  const { server, ask } = await setUp('chat', { unknownFields: [field] })
  server.script({ thinking: 'Hm', calls: [READ] }, { text: 'Done.' })
  expect(textOf(await ask([user('Hi'), ...answered(await ask())]))).toBe('Done.')
  expect(server.rejections).toHaveLength(1)
})

test('suits a template that wants the roles to alternate', async () => {
  const { server, ask } = await setUp('chat', { alternatingRoles: true })
  server.script({ calls: [READ] }, { text: 'Done.' })
  const opening = [user('One'), user('Two')]
  expect(textOf(await ask([...opening, ...answered(await ask(opening)), user('Three')]))).toBe('Done.')
})

test.each([
  ['The `reasoning_content` in the thinking mode must be passed back to the API.', /"reasoning_content":""/],
  ['Function call is missing a thought_signature in functionCall parts', /skip_thought_signature_validator/],
  [
    'Tool call id was toolu_1 but must be a-z, A-Z, 0-9, with a length of 9.',
    /"tool_call_id":"[a-zA-Z\d]{9}"/,
  ],
])("another model's call is made to suit a server that says: %s", async (message, remedy) => {
  const { server, ask, last } = await setUp('chat')
  server.script({ error: { status: 400, message } }, {})
  await ask([
    user('Hi'),
    ...answered(foreignReply([{ type: 'tool_call', id: 'toolu_1', name: 'read_file', arguments: '{}' }])),
  ])
  expect(JSON.stringify(last().body)).toMatch(remedy)
})

test('a model that wants the Responses API names the setting', async () => {
  const { server, ask } = await setUp('chat')
  const message =
    'Function tools with reasoning_effort are not supported in /v1/chat/completions. Please use /v1/responses instead.'
  server.script({ error: { status: 400, message } })
  await expect(ask()).rejects.toThrow('Set models.mine.api to responses')
})

test.each([
  ['a plain reply', { text: 'Hello.' }],
  ['a reply with a reasoning field', { thinking: 'Hm', text: 'Hello.' }],
])('after %s, a closing tag is part of the answer', async (_name, first) => {
  const { server, ask } = await setUp('chat')
  const text = 'It ends like this\n</think>\n\nThat is all.'
  server.script(first, { text })
  expect((await ask([user('Hi'), await ask(), user('And?')])).parts).toEqual([{ type: 'text', text }])
})

test('an answer that shows the closing tag stays whole, and the next is shown once', async () => {
  const { server, ask, events } = await setUp('chat')
  const text = 'The template ends with:\n</think>\nand so on.'
  server.script({ text }, { text: 'Second answer.' })
  const reply = await ask()
  expect(reply.parts).toEqual([{ type: 'text', text }])
  await ask([user('Hi'), reply, user('And?')])
  expect([shown(events, 'thinking'), shown(events)]).toEqual(['', 'Second answer.'])
})
