import { expect, test } from 'vitest'
import { answered, foreignReply, png, READ, setUp, sse, user } from '../testing/harness'

const FORMS = [
  ['adaptive', { type: 'adaptive', display: 'summarized' }],
  ['budgeted', { type: 'enabled', budget_tokens: 4096 }],
  ['none', undefined],
] as const

test.each(FORMS)(
  'asks the server, and gives a model with %s thinking its form at once',
  async (thinking, form) => {
    const { server, ask, last } = await setUp('anthropic', { thinking, maxOutputTokens: 8192 })
    server.script({})
    await ask()
    expect([last().body.thinking, last().body.max_tokens, server.rejections]).toEqual([form, 8192, []])
  },
)

test.each(FORMS)(
  'behind a gateway, learns %s thinking from refusals, once and quietly',
  async (thinking, form) => {
    const { server, ask, events, last } = await setUp('anthropic', {
      thinking,
      maxOutputTokens: 8192,
      describesModels: false,
    })
    server.script({}, {})
    await ask()
    expect(events).toEqual([])
    server.rejections.length = 0
    await ask()
    expect([last().body.thinking, last().body.max_tokens, server.rejections]).toEqual([form, 8192, []])
  },
)

test('a budget waits for the next turn when another model began this one', async () => {
  const { server, ask } = await setUp('anthropic', { thinking: 'budgeted' })
  server.script({ text: 'Done.' }, {})
  const history = [
    user('Hi'),
    ...answered(foreignReply([{ type: 'tool_call', id: 'a', name: 'read_file', arguments: '{}' }])),
  ]
  await ask([...history, await ask(history), user('Next')])
  expect(server.requests.map(({ body }) => 'thinking' in body)).toEqual([false, true])
})

test('redacted and textless thinking go back in their order', async () => {
  const { server, ask, last } = await setUp('anthropic')
  server.script({ redactedThinking: true, thinking: '', calls: [READ] }, {})
  await ask([user('Hi'), ...answered(await ask())])
  const content = [{ type: 'redacted_thinking' }, { type: 'thinking', thinking: '' }, { type: 'tool_use' }]
  expect([last().body.messages, server.rejections]).toMatchObject([[{}, { content }, {}], []])
})

test('marks the system text and the ends of this request and the last for the cache', async () => {
  const { server, ask, last } = await setUp('anthropic')
  server.script({})
  const reply = foreignReply([{ type: 'text', text: 'Yes' }])
  await ask([user('one'), reply, user('two'), reply, user('three')])
  const marked = [...JSON.stringify(last().body).matchAll(/"([^"]*)","cache_control"/g)].map(
    (match) => match[1],
  )
  expect(marked).toEqual(['Be brief.', 'two', 'three'])
})

test('an image over 5 MB is described, and the others are sent', async () => {
  const { server, ask, last } = await setUp('anthropic')
  server.script({})
  await ask([user('Look', png(4_500_000), png())])
  expect(server.rejections).toEqual([])
  expect(last().messages).toEqual([
    { role: 'user', text: expect.stringContaining('too large'), images: [png().data] },
  ])
})

test.each([
  [true, 200_000],
  [false, 500_000],
])('where the server describes its models (%s), the context is %i', async (describesModels, tokens) => {
  const traits = { describesModels, contextWindow: 200_000 }
  const { server, ask, model } = await setUp('anthropic', traits, { context_window: 500_000 })
  server.script({})
  await ask()
  expect((await model.facts(new AbortController().signal)).context_window).toBe(tokens)
})

test('a call that comes whole needs no end of its block, and unknown events pass', async () => {
  const { server, ask } = await setUp('anthropic')
  const content_block = { type: 'tool_use', id: 'a', name: 'read_file', input: { path: 'a.txt' } }
  const events = sse(
    { type: 'content_block_start', content_block },
    { type: 'news', delta: 1 },
    { type: 'message_stop' },
  )
  server.script({ raw: ['event: status\ndata: busy\n\n', ...events] })
  expect((await ask()).parts).toMatchObject([{ arguments: '{"path":"a.txt"}' }])
})
