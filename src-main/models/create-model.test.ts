import { describe, expect, test, vi } from 'vitest'
import { callsOf, Reply, textOf } from '@shared/messages'
import type { MessageBody } from '@shared/messages'
import { FOREVER } from '../../e2e/model-server/gate'
import { MAX_RETRIES } from './retry'
import { answered, FORMATS, NOW, READ, retries, setUp, shown, SYSTEM, user } from './testing/harness'

describe.each(FORMATS)('%s', (format) => {
  test('streams thinking, text and calls, and takes their results', async () => {
    const { server, ask, events, last } = await setUp(format)
    server.script(
      { thinking: 'Look first.', text: 'Reading 文件 🙂', calls: [{ ...READ, id: 'one' }] },
      { text: 'Done.' },
    )
    const reply = await ask()
    expect(Reply.parse(reply)).toMatchObject({
      model: 'mine',
      stop: 'end',
      parts: [
        { type: 'thinking', text: 'Look first.' },
        { type: 'text', text: 'Reading 文件 🙂' },
        { type: 'tool_call', id: 'one', name: 'read_file', arguments: '{"path":"a.txt"}' },
      ],
    })
    expect([shown(events, 'thinking'), shown(events)]).toEqual(['Look first.', 'Reading 文件 🙂'])
    expect(events.at(-1)).toEqual({ type: 'call_drafting', name: 'read_file' })
    expect(reply.usage).toMatchObject({ input_tokens: 22, output_tokens: 24 })

    expect(textOf(await ask([user('Hi'), ...answered(reply)]))).toBe('Done.')
    expect(last()).toMatchObject({ system: SYSTEM, tools: ['read_file'] })
    expect(last().messages.slice(1)).toEqual([
      { role: 'assistant', text: 'Reading 文件 🙂', calls: [{ id: 'one', ...READ }] },
      { role: 'tool', text: 'Result of one', callId: 'one' },
    ])
    expect(JSON.stringify(last().body)).toContain('Look first.')
    expect(server.rejections).toEqual([])
  })

  test('Stop ends the stream, keeps the words so far, and the reply can be retried', async () => {
    const { server, ask, last } = await setUp(format)
    server.script(
      { thinking: 'Hmm.', text: 'Half an answer', calls: [READ], hold: FOREVER },
      { text: 'The rest' },
    )
    const reply = await ask(undefined, { stopWhen: (events) => shown(events) === 'Half an answer' })
    expect(reply).toMatchObject({
      stop: 'interrupted',
      parts: [{ text: 'Hmm.' }, { text: 'Half an answer' }],
    })
    // At once, not after the two seconds of grace that a whole reply gets.
    await vi.waitFor(() => expect(last().aborted).toBe(true), 1000)

    await ask([user('Hi'), reply])
    expect(last().messages.map(({ text }) => text)).toEqual(['Hi', 'Half an answer', 'Continue.'])
    expect(JSON.stringify(last().body)).not.toContain('Hmm.')
  })

  test('Stop works while the server is silent', async () => {
    const { server, ask } = await setUp(format)
    const stop = new AbortController()
    server.script(() => (stop.abort(), { silence: FOREVER }))
    expect(await ask(undefined, { signal: stop.signal })).toMatchObject({ stop: 'interrupted', parts: [] })
  })

  test('Stop ends the wait for a retry', async () => {
    const { server, ask, events } = await setUp(format)
    server.script({ error: { status: 429, headers: { 'retry-after': '100' } } })
    const reply = await ask(undefined, { stopWhen: (seen) => seen.length > 0 })
    expect(reply).toMatchObject({ stop: 'interrupted', parts: [] })
    expect(events).toEqual([
      { type: 'retry', attempt: 1, delay_ms: 100_000, reason: expect.stringContaining('429') },
    ])
  })

  test('a call that was half written at Stop is dropped', async () => {
    const { server, ask } = await setUp(format)
    server.script({ calls: [READ, READ] })
    expect(await ask(undefined, { stopWhen: () => true })).toMatchObject({ stop: 'interrupted', parts: [] })
  })

  test('retries a busy server, visibly', async () => {
    const { server, ask, events } = await setUp(format)
    server.script(...[429, 500, 529].map((status) => ({ error: { status, headers: NOW } })), {
      text: 'At last',
    })
    expect(textOf(await ask())).toBe('At last')
    expect(retries(events).map(({ attempt }) => attempt)).toEqual([1, 2, 3])
  })

  test('gives up after a bounded number of requests', async () => {
    const { server, ask } = await setUp(format)
    server.script(...Array.from({ length: 30 }, () => ({ error: { status: 503, headers: NOW } })))
    await expect(ask()).rejects.toMatchObject({
      code: 'server_error',
      message: expect.stringContaining('tried 6 times'),
    })
    expect(server.requests).toHaveLength(MAX_RETRIES + 1)
  })

  test.each(['reset', 'early', 'overloaded'] as const)(
    'a broken stream (%s) doubles no text or call',
    async (breaks) => {
      const { server, ask, events } = await setUp(format)
      server.script({ text: 'One answer', calls: [READ], breaks }, { text: 'One answer', calls: [READ] })
      const reply = await ask()
      expect([textOf(reply), shown(events), callsOf(reply).length]).toEqual(['One answer', 'One answer', 1])
      expect(retries(events)).toHaveLength(1)
    },
  )

  test('calls get unique ids from a server that repeats or omits them', async () => {
    const { server, ask } = await setUp(format)
    const history: MessageBody[] = [user('Hi')]
    for (let step = 0; step < 3; step++) {
      server.script({ calls: ['call_0', 'call_0', ''].map((id) => ({ ...READ, id })) })
      history.push(...answered(await ask(history)))
    }
    const ids = history.flatMap((body) => (body.role === 'tool' ? [body.call_id] : []))
    expect(new Set(ids).size).toBe(9)
    expect(server.rejections).toEqual([])
  })

  test('empty arguments mean {}, and broken ones are kept for the error but never sent back', async () => {
    const { server, ask, last } = await setUp(format)
    server.script(
      {
        calls: [
          { name: 'read_file', arguments: '' },
          { name: 'read file!', arguments: '{"path": oops' },
        ],
      },
      {},
    )
    const reply = await ask()
    expect(callsOf(reply).map((call) => call.arguments)).toEqual(['{}', '{"path": oops'])
    await ask([user('Hi'), ...answered(reply)])
    expect(last().messages[1]?.calls).toMatchObject([
      { arguments: {} },
      { name: 'read_file_', arguments: {} },
    ])
  })

  test('only the call that the token limit reached is cut off', async () => {
    const { server, ask } = await setUp(format)
    server.script({ calls: [READ, { name: 'read_file', arguments: '{"pa' }], stop: 'length' })
    const reply = await ask()
    expect([reply.stop, ...callsOf(reply).map((call) => call.cut_off)]).toEqual(['length', undefined, true])
  })

  test('an empty reply is never sent back', async () => {
    const { server, ask, last } = await setUp(format)
    server.script({ thinking: 'Nothing to say.', text: ' \n' }, {})
    await ask([user('Hi'), await ask(), user('Well?')])
    expect(last().messages.map(({ text }) => text)).toEqual(['Hi', 'Well?'])
  })

  test('a side request names its purpose, and needs neither tools nor a system text', async () => {
    const { server, ask, last } = await setUp(format)
    server.script({ text: 'A summary' })
    await ask(undefined, { purpose: 'summary', system: '', tools: [] })
    expect(last().purpose).toBe('summary')
  })
})

describe.each(['anthropic', 'chat', 'responses'] as const)('%s', (format) => {
  test('a refused reply has no calls', async () => {
    const { server, ask } = await setUp(format)
    server.script({ text: 'I will', calls: [READ], stop: 'refused' })
    expect(await ask()).toMatchObject({ stop: 'refused', parts: [{ text: 'I will' }] })
  })

  test('counts the cached part of the prompt', async () => {
    const { server, ask } = await setUp(format)
    server.script({})
    expect((await ask()).usage.cache_read_tokens).toBe(format === 'anthropic' ? 10 : 11)
  })
})
