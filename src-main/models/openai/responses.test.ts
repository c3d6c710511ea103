import { expect, test } from 'vitest'
import { callsOf, textOf } from '@shared/messages'
import { answered, READ, setUp, shown, sse, user } from '../testing/harness'

test("stores nothing on the server, and sends back the encrypted reasoning and each message's phase", async () => {
  const { server, ask, last } = await setUp('responses')
  server.script({ thinking: 'Hm', text: 'Reading.', calls: [READ] }, {})
  await ask([user('Hi'), ...answered(await ask())])
  expect(server.rejections).toEqual([])
  expect(last().body).toMatchObject({
    store: false,
    reasoning: { summary: 'auto' },
    tools: [{ strict: false }],
    input: [
      { role: 'user' },
      { type: 'reasoning', encrypted_content: expect.any(String) },
      { role: 'assistant', phase: 'commentary', id: expect.stringMatching(/^msg/) },
      { type: 'function_call', id: expect.stringMatching(/^fc/) },
      { type: 'function_call_output' },
    ],
  })
})

test('a model without reasoning is asked for it only once', async () => {
  const { server, ask } = await setUp('responses', { thinking: 'none' })
  server.script({ calls: [READ] }, {})
  await ask([user('Hi'), ...answered(await ask())])
  expect(server.rejections).toHaveLength(1)
})

test('an account that may not see summaries keeps its reasoning', async () => {
  const { server, ask, last } = await setUp('responses')
  server.script(
    {
      error: { status: 400, message: 'Your organization must be verified to generate reasoning summaries.' },
    },
    {},
  )
  await ask()
  expect([last().body.reasoning, last().body.include]).toEqual([undefined, ['reasoning.encrypted_content']])
})

test('reads a reply that a gateway gives only at the end', async () => {
  const { server, ask } = await setUp('responses')
  const output = [
    { type: 'message', content: [{ type: 'output_text', text: 'Reading.' }] },
    { type: 'function_call', call_id: 'a', name: 'read_file', arguments: '{}' },
  ]
  server.script({ raw: sse({ type: 'response.completed', response: { output } }) })
  expect((await ask()).parts).toMatchObject([{ text: 'Reading.' }, { id: 'a', name: 'read_file' }])
})

test('an overflow that is reported inside the stream is not retried', async () => {
  const { server, ask } = await setUp('responses')
  server.script({ raw: sse({ type: 'error', code: 'context_length_exceeded', message: 'Too much.' }) })
  await expect(ask()).rejects.toMatchObject({ code: 'context_overflow' })
})

const [A, B] = ['{"a":1}', '{"b":2}']
const call = (call_id: string, json = '', id?: string) => ({
  type: 'function_call',
  id,
  call_id,
  name: 'f',
  arguments: json,
})
const message = (text: string, id?: string) => ({ type: 'message', id, content: [{ text }] })
const added = (item: object, output_index?: number) => ({
  type: 'response.output_item.added',
  item,
  output_index,
})
const done = (item: object, output_index?: number) => ({
  type: 'response.output_item.done',
  item,
  output_index,
})
const words = (delta: string, item_id?: string) => ({ type: 'response.output_text.delta', delta, item_id })
const more = (delta: string, address: object) => ({
  type: 'response.function_call_arguments.delta',
  delta,
  ...address,
})
const completed = (...output: object[]) => ({ type: 'response.completed', response: { output } })

test.each<[string, object[], string, string[]]>([
  ['a call only in the final list', [words('Hi'), completed(message('Hi'), call('a', A))], 'Hi', [A]],
  ['text only in the final list', [done(call('a', A)), completed(message('Hi'), call('a', A))], 'Hi', [A]],
  ['text that is whole only there', [words('H'), completed(message('Hi'))], 'Hi', []],
  [
    'text that it splits',
    [words('One'), words('Two'), completed(message('One'), message('Two'))],
    'OneTwo',
    [],
  ],
  ['text that it joins', [words('One', 'x'), words('Two', 'y'), completed(message('One Two'))], 'OneTwo', []],
  ['a final list that lacks a call', [done(call('a', A)), completed(call('b', B))], '', [A, B]],
  [
    'new ids in the final list',
    [done(call('a', A, 'x')), completed(call('b', '{ "a": 1 }', 'y'))],
    '',
    ['{ "a": 1 }'],
  ],
  ['text, then a call with no index', [words('Hi'), done(call('a', A)), completed()], 'Hi', [A]],
  ['two calls with no index', [done(call('a', A)), done(call('b', B)), completed()], '', [A, B]],
  ['two calls with one index', [done(call('a', A), 0), done(call('b', B), 0), completed()], '', [A, B]],
  [
    'two calls with one id',
    [done(call('a', A)), done(call('a', B)), completed(call('a', A), call('a', B))],
    '',
    [A, B],
  ],
  ['a call that is done twice', [done(call('a', A)), done(call('a', A)), completed()], '', [A]],
  [
    'calls that end in the other order',
    [added(call('a')), added(call('b')), done(call('b', B)), done(call('a', A)), completed()],
    '',
    [A, B],
  ],
  [
    'arguments only in their done event',
    [
      added(call('a'), 0),
      { type: 'response.function_call_arguments.done', output_index: 0, arguments: A },
      completed(),
    ],
    '',
    [A],
  ],
  [
    'deltas by item id alone',
    [
      added(call('a', '', 'x')),
      added(call('b', '', 'y')),
      more(A, { item_id: 'x' }),
      more(B, { item_id: 'y' }),
      completed(),
    ],
    '',
    [A, B],
  ],
  [
    'deltas that give the call id as the item id',
    [added(call('a')), added(call('b')), more(A, { item_id: 'a' }), more(B, { item_id: 'b' }), completed()],
    '',
    [A, B],
  ],
  [
    'a new item id in every event',
    [
      added(call('a', '', 'x'), 0),
      more(A, { item_id: 'y', output_index: 0 }),
      done(call('a', '', 'z'), 0),
      completed(),
    ],
    '',
    [A],
  ],
  [
    'deltas for a call that was not announced',
    [more(A, { item_id: 'x' }), completed(call('a', '', 'x'))],
    '',
    [A],
  ],
])('nothing is lost, mixed or doubled with %s', async (_name, stream, text, inputs) => {
  const { server, ask, events } = await setUp('responses')
  server.script({ raw: sse(...stream) })
  const reply = await ask()
  expect([textOf(reply), shown(events)]).toEqual([text, text])
  expect(callsOf(reply).map((made) => made.name + made.arguments)).toEqual(inputs.map((json) => `f${json}`))
})

test('reasoning that only the final list has takes its place before the answer', async () => {
  const { server, ask } = await setUp('responses')
  const reasoning = { type: 'reasoning', id: 'r', summary: [{ text: 'Hm' }], encrypted_content: 'sealed' }
  server.script({ raw: sse(words('Hi'), completed(reasoning, message('Hi'))) })
  expect((await ask()).parts).toMatchObject([
    { text: 'Hm', opaque: { encrypted_content: 'sealed' } },
    { text: 'Hi' },
  ])
})

test('a call that used up the token limit is cut off, though llama.cpp says that it is completed', async () => {
  const { server, ask } = await setUp('responses', {}, { max_output_tokens: 9 })
  const response = { status: 'completed', output: [call('a')], usage: { output_tokens: 9 } }
  server.script({ raw: sse({ type: 'response.completed', response }) })
  expect(await ask()).toMatchObject({ stop: 'length', parts: [{ cut_off: true }] })
})
