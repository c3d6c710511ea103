import { describe, expect, test, vi } from 'vitest'
import { callsOf, textOf } from '@shared/messages'
import { FOREVER } from '../../e2e/model-server/gate'
import { FORMATS, setUp, shown, sse } from './testing/harness'
import type { Format } from './testing/harness'

const INPUT = '{"path":"a.txt"}'
const FINISH = { choices: [{ delta: { content: 'Hi' }, finish_reason: 'stop' }] }
const USAGE = { choices: [], usage: { completion_tokens: 2 } }
const ANTHROPIC_START = { type: 'content_block_start', content_block: { type: 'text', text: 'Hi' } }
const ANTHROPIC_STOP = {
  type: 'message_delta',
  delta: { stop_reason: 'end_turn' },
  usage: { output_tokens: 2 },
}

/** The least that makes the reply "Hi", of two tokens. No event has a name. */
const LEAST: Record<Format, string[]> = {
  anthropic: sse(ANTHROPIC_START, ANTHROPIC_STOP, { type: 'message_stop' }),
  chat: sse(FINISH, USAGE),
  responses: sse(
    { type: 'response.output_text.delta', delta: 'Hi' },
    { type: 'response.completed', response: { usage: { output_tokens: 2 } } },
  ),
  ollama: ['{"message":{"content":"Hi"},"done":true,"eval_count":2}\n'],
}
const HI = { stop: 'end', parts: [{ text: 'Hi' }], usage: { output_tokens: 2 } }

const CALL = { id: 'a', function: { name: 'read_file', arguments: INPUT } }
const DOCUMENTS: Record<Format, object> = {
  anthropic: {
    content: [
      { type: 'text', text: 'Hi' },
      { type: 'tool_use', id: 'a', name: 'read_file', input: { path: 'a.txt' } },
    ],
    stop_reason: 'tool_use',
    usage: { output_tokens: 2 },
  },
  chat: { choices: [{ message: { content: 'Hi', tool_calls: [CALL] } }], usage: { completion_tokens: 2 } },
  responses: {
    error: null,
    output: [
      { type: 'message', content: [{ text: 'Hi' }] },
      { type: 'function_call', call_id: 'a', ...CALL.function },
    ],
    usage: { output_tokens: 2 },
  },
  ollama: { message: { content: 'Hi', tool_calls: [CALL] }, done: true, eval_count: 2 },
}

describe.each(FORMATS)('%s', (format) => {
  test('a reply ends at its last event, though the server keeps the connection open', async () => {
    const { server, ask, last } = await setUp(format)
    server.script({ raw: LEAST[format], hold: FOREVER })
    expect(await ask()).toMatchObject(HI)
    expect(last().aborted).toBe(false)
    await vi.waitFor(() => expect(last().aborted).toBe(true))
  })

  test('the last event needs no line break after it', async () => {
    const { server, ask } = await setUp(format)
    server.script({ raw: [LEAST[format].join('').trimEnd()] })
    expect(await ask()).toMatchObject(HI)
  })

  test('connections are used again when the stream ends a little after its last event', async () => {
    const { server, ask } = await setUp(format)
    for (let step = 0; step < 8; step++) {
      server.script({ raw: LEAST[format], chunkDelayMs: 5 })
      await ask()
    }
    expect(new Set(server.requests.map(({ clientPort }) => clientPort)).size).toBeLessThan(8)
  })

  test('a server that does not stream gives the same reply', async () => {
    const { server, ask, events } = await setUp(format)
    const json = JSON.stringify(DOCUMENTS[format])
    server.script({ raw: ['\n', json.slice(0, 20), json.slice(20)], chunkDelayMs: 1 })
    expect(await ask()).toMatchObject({ ...HI, parts: [{ text: 'Hi' }, { id: 'a', arguments: INPUT }] })
    expect(shown(events)).toBe('Hi')
  })
})

describe.each([
  ['chat', sse(FINISH)],
  ['anthropic', sse(ANTHROPIC_START, ANTHROPIC_STOP)],
] as const)('%s, after the reason for stopping', (format, raw) => {
  test('a lost connection keeps the reply', async () => {
    const { server, ask, events } = await setUp(format)
    server.script({ raw, hold: vi.waitUntil(() => shown(events)), breaks: 'reset' })
    expect([textOf(await ask()), server.requests.length]).toEqual(['Hi', 1])
  })

  test('half an event keeps the reply', async () => {
    const { server, ask } = await setUp(format)
    server.script({ raw: [...raw, 'data: {"usa'] })
    expect(textOf(await ask())).toBe('Hi')
  })

  test('endless keep-alives do not hold the reply', async () => {
    const { server, ask } = await setUp(format)
    const pings = Array.from({ length: 1000 }, () => ': wait\n\nevent: ping\ndata: {}\n\n')
    server.script({ raw: [...raw, ...pings], chunkDelayMs: 100 })
    expect(textOf(await ask())).toBe('Hi')
  })
})

test('calls that each come with a finish_reason all arrive', async () => {
  const { server, ask } = await setUp('chat')
  const chunks = ['a', 'b'].map((id) => ({
    choices: [{ delta: { tool_calls: [{ ...CALL, id }] }, finish_reason: 'tool_calls' }],
    usage: {},
  }))
  server.script({ raw: sse(...chunks), chunkDelayMs: 5 })
  expect(callsOf(await ask())).toHaveLength(2)
})

test.each([
  [{ error: 'Unexpected endpoint or method.' }, 'unreachable'],
  [{ status: 'ok' }, 'unreachable'],
  [{ error: { code: 402, message: 'Pay first.' } }, 'auth'],
])('%j with status 200 is no reply', async (document, code) => {
  const { server, ask } = await setUp('chat')
  server.script({ raw: [JSON.stringify(document)] })
  await expect(ask()).rejects.toMatchObject({ code })
})
