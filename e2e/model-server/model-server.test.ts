import { describe, expect, onTestFinished, test } from 'vitest'
import { FORMATS, MODEL, startModelServer } from './index'
import type { Format, Traits } from './index'

const PATHS = {
  anthropic: '/v1/messages',
  chat: '/v1/chat/completions',
  responses: '/v1/responses',
  ollama: '/api/chat',
}

const user = (content: unknown) => ({ role: 'user', content })
const assistant = (content: unknown) => ({ role: 'assistant', content })
const text = (words: string, rest = {}) => ({ type: 'text', text: words, ...rest })

function call(format: Format, id: string, input: unknown = { path: 'a' }): object {
  const json = typeof input === 'string' ? input : JSON.stringify(input)
  if (format === 'anthropic') return assistant([{ type: 'tool_use', id, name: 'read', input }])
  if (format === 'responses') return { type: 'function_call', call_id: id, name: 'read', arguments: json }
  const written = { name: 'read', arguments: format === 'chat' ? json : input }
  return { ...assistant(''), tool_calls: [{ id, type: 'function', function: written }] }
}

function result(format: Format, id: string): object {
  if (format === 'anthropic') return user([{ type: 'tool_result', tool_use_id: id, content: 'done' }])
  if (format === 'responses') return { type: 'function_call_output', call_id: id, output: 'done' }
  return { role: 'tool', tool_call_id: id, content: 'done' }
}

async function post(format: Format, messages: object[], traits: Partial<Traits> = {}, fields = {}) {
  const server = await startModelServer(traits)
  onTestFinished(() => server.close())
  server.script({ text: 'Hello' })
  const body = {
    model: MODEL,
    stream: true,
    max_tokens: 2000,
    [format === 'responses' ? 'input' : 'messages']: messages,
  }
  const send = async () => {
    const response = await fetch(server.url + PATHS[format], {
      method: 'POST',
      body: JSON.stringify({ ...body, ...fields }),
    })
    return { status: response.status, answer: await response.text() }
  }
  return { server, send, ...(await send()) }
}

async function expectRefusal(reason: RegExp, ...request: Parameters<typeof post>) {
  const { server, status, answer } = await post(...request)
  expect(status).toBeGreaterThanOrEqual(400)
  expect(answer).toMatch(reason)
  expect(server.rejections).toEqual([expect.stringMatching(reason)])
}

describe.each(FORMATS)('%s', (format) => {
  const hi = user('hi')
  const pair = (id: string, input?: unknown) => [call(format, id, input), result(format, id)]

  test('answers a valid history, and records it in the common form', async () => {
    const { server, status, answer } = await post(format, [hi, ...pair('c1'), user('more')])
    expect([status, server.rejections]).toEqual([200, []])
    expect(answer).toContain('Hello')
    expect(server.requests[0]?.messages).toEqual([
      { role: 'user', text: 'hi' },
      { role: 'assistant', text: '', calls: [{ id: 'c1', name: 'read', arguments: { path: 'a' } }] },
      { role: 'tool', text: 'done', callId: 'c1' },
      { role: 'user', text: 'more' },
    ])
  })

  test('says so when the script has run out', async () => {
    const { send } = await post(format, [hi])
    expect(await send()).toEqual({ status: 400, answer: expect.stringContaining('no step left') })
  })

  test.each<[string, RegExp, object[], Partial<Traits>?]>([
    ['an unanswered call', /without results/, [hi, call(format, 'c1'), hi]],
    [
      'a message between a call and its result',
      /without results/,
      [hi, call(format, 'c1'), hi, result(format, 'c1')],
    ],
    ['an orphaned result', /Unexpected tool result/, [hi, result(format, 'c1')]],
    ['a second result', /Unexpected tool result/, [hi, ...pair('c1'), result(format, 'c1')]],
    ['a repeated id', /unique/, [hi, ...pair('c1'), ...pair('c1')]],
    ['broken arguments', /JSON object/, [hi, ...pair('c1', '{"pa')]],
    ['an empty reply', /non-/, [hi, assistant(''), hi]],
    ['a history that ends in a reply', /must end/, [hi, assistant('so')]],
    ['half a character', /surrogate/, [user('\ud83d')]],
    ['a wrong key', /API key/, [hi], { apiKey: 'secret' }],
    ['an unknown model', /not found/, [hi], { models: [] }],
    ['an overlong prompt', /too long|context/, [user('word '.repeat(100))], { contextWindow: 50 }],
  ])('refuses %s', (_name, reason, messages, traits) => expectRefusal(reason, format, messages, traits))
})

const thought = (rest: object) => assistant([{ type: 'thinking', thinking: 'hm', ...rest }, text('so')])
const reasoning = (rest: object) => ({ type: 'reasoning', id: 'rs_1', summary: [], ...rest })
const marked = text('hi', { cache_control: { type: 'ephemeral' } })
const paired = (format: Format, id: string) => [user('hi'), call(format, id), result(format, id)]
const budget = { thinking: { type: 'enabled', budget_tokens: 1024 } }

test.each<[string, RegExp, ...Parameters<typeof post>]>([
  ['an ill-formed id', /pattern/, 'anthropic', paired('anthropic', 'functions.read:0')],
  ['unsigned thinking', /signature/, 'anthropic', [user('hi'), thought({}), user('hi')]],
  [
    'a foreign signature',
    /Invalid `signature`/,
    'anthropic',
    [user('hi'), thought({ signature: 'x' }), user('hi')],
  ],
  ['five cache markers', /maximum of 4/, 'anthropic', [user([marked, marked, marked, marked, marked])]],
  ['a budget for an adaptive model', /not supported/, 'anthropic', [user('hi')], {}, budget],
  [
    'a budget in a turn that began without',
    /Expected `thinking`/,
    'anthropic',
    paired('anthropic', 'c1'),
    { thinking: 'budgeted' },
    budget,
  ],
  ['too many output tokens', /maximum allowed/, 'anthropic', [user('hi')], { maxOutputTokens: 100 }],
  ['a long id', /length 40/, 'chat', paired('chat', 'c'.repeat(41))],
  [
    'two user messages for a strict template',
    /alternate/,
    'chat',
    [user('a'), user('b')],
    { alternatingRoles: true },
  ],
  ['an unknown field', /max_tokens/, 'chat', [user('hi')], { unknownFields: ['max_tokens'] }],
  [
    'reasoning without its content',
    /not persisted/,
    'responses',
    [user('hi'), reasoning({}), assistant('so'), user('hi')],
  ],
  [
    'foreign reasoning',
    /verified/,
    'responses',
    [user('hi'), reasoning({ encrypted_content: 'x' }), assistant('so'), user('hi')],
  ],
  [
    'a call without its reasoning',
    /required 'reasoning'/,
    'responses',
    [user('hi'), { ...call('responses', 'c1'), id: 'fc_1_rs_1' }, result('responses', 'c1')],
  ],
  [
    'reasoning for a model without it',
    /reasoning/,
    'responses',
    [user('hi')],
    { thinking: 'none' },
    { reasoning: {} },
  ],
  [
    'thinking for a model without it',
    /thinking/,
    'ollama',
    [user('hi')],
    { thinking: 'none' },
    { think: true },
  ],
  ['a prompt past the default context', /dropped/, 'ollama', [user('word '.repeat(5000))]],
])('refuses %s', (_name, ...request) => expectRefusal(...request))
