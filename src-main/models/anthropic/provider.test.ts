import { expect, test } from 'vitest'
import { answered, foreignReply, png, READ, setUp, user } from '../testing/harness'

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
