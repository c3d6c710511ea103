import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { Reply } from '@shared/messages'
import type { MessageBody } from '@shared/messages'
import { FOREVER } from '../../e2e/model-server/gate'
import {
  answered,
  connect,
  foreignReply,
  FORMATS,
  NOW,
  png,
  READ,
  resultsFor,
  retries,
  setUp,
  shown,
  user,
} from './testing/harness'
import type { Format, SeenRequest, Step } from './testing/harness'

const words = fc.oneof(
  fc.string({ unit: 'binary', maxLength: 12 }),
  fc.constantFrom('', ' \n', 'cut \ud83d', '\\ud83d', 'plain'),
)
const callArguments = fc.constantFrom(
  '',
  '{"path":"a"}',
  '{"pa',
  '[1]',
  'null',
  '{"a":"\\ud83d"}',
  '{"a":"\ud83d"}',
)
const callName = fc.constantFrom('read_file', 'functions.read file', '')
const images = fc.array(
  fc.constantFrom(png(), { ...png(), media_type: 'image/jpeg' as const }, { ...png(), data: 'AAAA' }),
  { maxLength: 2 },
)
const step = fc.record(
  {
    thinking: words,
    text: words,
    redactedThinking: fc.boolean(),
    stop: fc.constantFrom(undefined, undefined, 'length' as const, 'refused' as const),
    calls: fc.array(
      fc.record({ name: callName, arguments: callArguments, id: fc.constantFrom(undefined, '', 'call_0') }),
      { maxLength: 3 },
    ),
  },
  { requiredKeys: [] },
)
const action = fc.oneof(
  fc.record({ type: fc.constant('user' as const), text: words, images }),
  fc.record({ type: fc.constant('notice' as const), text: fc.option(words, { nil: undefined }) }),
  fc.record({
    type: fc.constant('foreign' as const),
    id: fc.constantFrom('functions.read:', 'x'.repeat(80)),
    callName,
    callArguments,
  }),
  fc.record({
    type: fc.constant('switch' as const),
    format: fc.constantFrom(...FORMATS),
    model: fc.constantFrom('scripted', 'scripted-mini'),
  }),
  fc.record({
    type: fc.constant('stopped' as const),
    at: fc.constantFrom('thinking' as const, 'text' as const),
  }),
  { weight: 4, arbitrary: fc.record({ type: fc.constant('step' as const), step }) },
)

/** A request as the units that a cache compares: its tools and system text, then each message or block. */
function units({ format, body }: SeenRequest): unknown[] {
  const plain = JSON.parse(
    JSON.stringify(body, (key, value) => (key === 'cache_control' ? undefined : value)),
  )
  const messages: { role: string; content: unknown[] }[] = plain.input ?? plain.messages
  const blocks =
    format === 'anthropic'
      ? messages.flatMap(({ role, content }) => content.map((block) => [role, block]))
      : messages
  return [plain.tools, plain.system ?? plain.instructions, ...blocks]
}

test.each([
  ['adaptive', true, 40],
  ['budgeted', true, 40],
  ['adaptive', false, 15],
] as const)(
  'any history is valid for every provider, and each request extends the last (%s thinking, tool support: %s)',
  async (thinking, tools, numRuns) => {
    const { server, connection, last } = await setUp('chat', {
      thinking,
      chatOpaque: true,
      alternatingRoles: !tools,
    })
    const configFor = (format: Format, model = 'scripted') => ({ ...server.config(format), model, tools })

    const property = fc.asyncProperty(
      fc.constantFrom(...FORMATS),
      fc.array(action, { minLength: 6, maxLength: 14 }),
      async (format, actions) => {
        const history: MessageBody[] = [user('Hi')]
        let config = configFor(format)
        let before: unknown[] = []
        async function request(next: Step, stopAt?: 'thinking' | 'text') {
          server.script(next)
          // A new model and a copy of the history each time, as after a restart.
          const reply = await connect({ ...connection, config }).ask(JSON.parse(JSON.stringify(history)), {
            stopWhen: (events) => stopAt !== undefined && shown(events, stopAt) !== '',
          })
          expect(server.rejections.splice(0)).toEqual([])
          expect(units(last()).slice(0, before.length)).toEqual(before)
          before = units(last())
          history.push(Reply.parse(reply), ...resultsFor(reply).reverse())
        }

        for (const next of actions) {
          if (next.type === 'user') history.push(user(next.text, ...next.images))
          if (next.type === 'notice') history.push({ role: 'notice', text: 'News', for_model: next.text })
          if (next.type === 'step') await request(next.step)
          if (next.type === 'stopped')
            await request({ thinking: 'Let me see', text: 'So far', hold: FOREVER }, next.at)
          if (next.type === 'switch') [config, before] = [configFor(next.format, next.model), []]
          if (next.type === 'foreign') {
            const call = { id: next.id + history.length, name: next.callName, arguments: next.callArguments }
            history.push(
              ...answered(
                foreignReply([
                  { type: 'thinking', text: 'Hm', opaque: { signature: 'x' } },
                  { type: 'tool_call', ...call },
                ]),
              ),
            )
            before = []
          }
        }
        for (const other of FORMATS) {
          ;[config, before] = [configFor(other), []]
          await request({})
        }
      },
    )
    await fc.assert(property, { seed: 20, numRuns })
  },
  60_000,
)

describe.each(FORMATS)('%s', (format) => {
  test('results go in the order of their calls, then what the user typed meanwhile', async () => {
    const { server, ask, last } = await setUp(format)
    server.script(
      {
        calls: [
          { ...READ, id: 'a' },
          { ...READ, id: 'b' },
        ],
      },
      {},
    )
    const reply = await ask()
    const notices: MessageBody[] = [
      { role: 'notice', text: 'For people' },
      { role: 'notice', text: 'Undone', for_model: 'It was undone.' },
    ]
    await ask([user('Hi'), reply, ...resultsFor(reply).reverse(), user('Also this'), ...notices])
    expect(
      last()
        .messages.slice(2)
        .map(({ text }) => text),
    ).toEqual(['Result of a', 'Result of b', 'Also this', 'It was undone.'])
  })

  test('an image is sent, under its true type', async () => {
    const { server, ask, last } = await setUp(format)
    server.script({})
    await ask([user('What is this?', { ...png(), media_type: 'image/gif' })])
    expect(last().messages).toEqual([{ role: 'user', text: 'What is this?', images: [png().data] }])
  })

  test('a model without vision is told of the image, now and later', async () => {
    const { server, connection, ask, last } = await setUp(format, { vision: false })
    server.script({ text: 'I cannot see it.' }, {})
    const question = user('Look', png())
    const reply = await ask([question])
    expect(reply.opaque?.unseen_images).toMatch(/did not see 1 image/)
    const refusals = server.rejections.length
    expect(refusals).toBe(format === 'anthropic' || format === 'ollama' ? 0 : 1)

    const later = await connect(connection).ask([question, reply, user('Never mind')])
    expect(later.opaque?.unseen_images).toBeUndefined()
    expect(last().messages[0]).toEqual({
      role: 'user',
      text: expect.stringMatching(/^Look\n\n.*attached an image/),
    })
    expect(server.rejections).toHaveLength(refusals)
  })

  test('what a refusal of images taught changes no earlier message after a restart', async () => {
    const { server, connection, ask, last } = await setUp(format, { vision: false, catalogFault: 404 })
    const history: MessageBody[] = [user('Look', png(), { ...png(), data: 'AAAA' })]
    const restarted = () => connect(connection).ask(history)
    let before: unknown[] = []
    for (const [next, images] of [
      [() => ask(history), []],
      [restarted, [png(1)]],
      [() => ask(history), []],
      [restarted, []],
    ] as const) {
      server.script({ text: 'Unseen.' })
      history.push(await next(), user('More', ...images))
      expect(units(last()).slice(0, before.length)).toEqual(before)
      before = units(last())
    }
  })

  test('a refused image costs neither earlier nor later ones', async () => {
    const { server, ask, events, last } = await setUp(format)
    server.script(
      { text: 'A cat.' },
      { error: { status: 400, message: 'Could not process image' } },
      { text: 'Unseen.' },
      {},
    )
    const history: MessageBody[] = [user('First', png(1))]
    history.push(await ask(history), user('Second', png(2)))
    history.push(await ask(history), user('Third', png(3)))
    expect(retries(events)).toMatchObject([{ reason: expect.stringContaining('refused an image') }])
    await ask(history)
    expect(last().messages.flatMap((message) => message.images ?? [])).toEqual([png(1).data, png(3).data])
  })

  test.each([400, 500])(
    'an image that a server fails on in other words (%i) breaks no later request',
    async (status) => {
      const { server, connection, ask, last } = await setUp(format)
      const fails = { error: { status, message: 'unexpected EOF', headers: NOW } }
      server.script(
        ...Array(8).fill(({ messages }: SeenRequest) => (messages[0]?.images ? fails : { text: 'Hm.' })),
      )
      const question = user('Look', png())
      const reply = await ask([question])
      expect(reply.opaque?.unseen_images).toContain('the server refused it')
      const requests = server.requests.length
      await connect(connection).ask([question, reply, user('Never mind')])
      expect([server.requests.length - requests, last().messages[0]?.images]).toEqual([1, undefined])
    },
  )

  test('a full context is reported at once, and costs no image', async () => {
    const { server, ask, events } = await setUp(format)
    server.script({ error: { status: 400, message: 'The prompt is too long with its images' } })
    await expect(ask([user('Look', png())])).rejects.toMatchObject({ code: 'context_overflow' })
    expect([events, server.requests.length]).toEqual([[], 1])
  })

  test('after a switch, no other model gets the thinking, and call ids suit it', async () => {
    const { server, connection, ask, last } = await setUp(format, { chatOpaque: true })
    server.script({ thinking: 'My own thought', calls: [{ ...READ, id: 'one' }] })
    const reply = await ask()
    const odd = foreignReply([
      { type: 'tool_call', id: 'functions.read:0', name: 'read_file', arguments: '{}' },
    ])
    for (const other of FORMATS) {
      server.script({})
      const config = { ...server.config(other), ...(other === format && { model: 'scripted-mini' }) }
      await connect({ ...connection, config }).ask([user('Hi'), ...answered(reply), ...answered(odd)])
      expect(JSON.stringify(last().body)).not.toMatch(/My own thought|signature"/)
      expect(last().messages.flatMap(({ callId }) => callId ?? [])).toEqual([
        'one',
        expect.stringMatching(/^\w{9}$/),
      ])
    }
    expect(server.rejections).toEqual([])
  })

  test('images that are too many together are all described', async () => {
    const { server, ask, last } = await setUp(format)
    const tooLarge = { error: { status: 413 } }
    server.script({ text: 'A cat.' }, tooLarge, tooLarge, {})
    const first = user('First', png())
    await ask([first, await ask([first]), user('Second', png())])
    expect(last().messages.flatMap((message) => message.images ?? [])).toEqual([])
  })
})

test('thinking without a signature never goes back to Anthropic', async () => {
  const { server, ask, last } = await setUp('anthropic')
  server.script({ thinking: 'Unsigned thought', text: 'An answer' }, {})
  const reply = await ask()
  const parts = reply.parts.map(({ opaque: _, ...part }) => part)
  await ask([user('Hi'), { ...reply, parts }, user('Go on')])
  expect(JSON.stringify(last().body).match(/Unsigned thought|An answer/g)).toEqual(['An answer'])
})

describe.each(['anthropic', 'chat', 'responses'] as const)('%s', (format) => {
  test('a refused signature costs one retry, also after a restart, and newer thinking still goes back', async () => {
    const { server, connection, ask, events, last } = await setUp(format, { chatOpaque: true })
    server.script({ thinking: 'Old thought', calls: [READ] }, { thinking: 'New thought', calls: [READ] }, {})
    const history: MessageBody[] = [user('Hi'), ...answered(await ask())]
    server.traits.signingKey = 'second'
    history.push(...answered(await ask(history)))
    expect(retries(events)).toHaveLength(1)

    await connect(connection).ask(history)
    expect(server.rejections).toHaveLength(1)
    expect(JSON.stringify(last().body).match(/(Old|New) thought/g)).not.toContain('Old thought')
    expect(JSON.stringify(last().body)).toContain('New thought')
  })

  test('a refusal that leaving things out does not cure is reported', async () => {
    const { server, ask } = await setUp(format)
    const refusal = { error: { status: 400, message: 'Invalid `signature` in `thinking` block' } }
    server.script({ thinking: 'Hm', calls: [READ] }, refusal, refusal, {})
    await expect(ask([user('Hi'), ...answered(await ask())])).rejects.toMatchObject({ code: 'bad_request' })
  })
})
