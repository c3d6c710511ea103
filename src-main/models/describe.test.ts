import { once } from 'node:events'
import { createServer } from 'node:http'
import type { ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { textOf } from '@shared/messages'
import { FORMATS, onHost, png, setUp, sse, user } from './testing/harness'

const SMALL = { contextWindow: 8192, vision: false }

/** Moves the clock, and leaves the timers alone. */
function later(ms: number): void {
  onTestFinished(() => void vi.useRealTimers())
  vi.setSystemTime(Date.now() + ms)
}

test.each([
  ['anthropic', undefined, { vision: false, tools: true, thinking: true }],
  ['ollama', undefined, { vision: false, tools: true, thinking: true }],
  ['chat', 'llama.cpp', { vision: false, tools: true, thinking: true }],
  ['responses', 'llama.cpp', { vision: false, tools: true, thinking: true }],
  ['chat', 'llama.cpp-router', { vision: false, tools: true, thinking: true }],
  ['chat', 'lm-studio', { vision: false, tools: true, thinking: true }],
  ['chat', 'vllm', {}],
  [
    'chat',
    'openrouter',
    { vision: false, tools: true, thinking: true, price: { input: 3, output: 15, cache_read: 0.3 } },
  ],
] as const)('%s as %s describes its model, and is asked once', async (format, describesAs, more) => {
  const { server, ask, facts } = await setUp(format, { ...SMALL, describesAs })
  server.script({})
  const [known] = await Promise.all([facts(), ask(), facts()])
  expect(known).toEqual({ context_window: 8192, ...more, reported: ['context_window', ...Object.keys(more)] })
  await facts()
  expect(server.lookups).toEqual([...new Set(server.lookups)])
  expect(server.rejections).toEqual([])
})

test.each(['anthropic', 'chat', 'responses'] as const)(
  'where %s says nothing, the config counts, and a name does not',
  async (format) => {
    const traits = { describesModels: false, models: ['gpt-4o'] }
    const plain = await setUp(format, traits, { model: 'gpt-4o' })
    expect(await plain.facts()).toEqual({ reported: [] })
    const given = { context_window: 9000, vision: true, tools: true, price: { input: 1, output: 2 } }
    const { facts } = await setUp(format, traits, given)
    expect(await facts()).toEqual({ ...given, reported: [] })
  },
)

test.each(['llama.cpp-router', 'lm-studio'] as const)(
  '%s gives the context once the model is loaded, and again when it is reloaded',
  async (describesAs) => {
    const { server, ask, facts } = await setUp('chat', { ...SMALL, describesAs, loaded: false })
    expect((await facts()).context_window).toBeUndefined()
    server.script({})
    await ask()
    later(1000)
    expect((await facts()).context_window).toBe(8192)
    server.traits.contextWindow = 32_768
    later(20_000)
    expect((await facts()).context_window).toBe(32_768)
  },
)

test('only the configured origin is asked, and never so that a model is loaded', async () => {
  const { facts, asked } = onHost('https://gateway.example/team/v1', 'a b', await setUp('chat'))
  await facts()
  expect(asked.sort()).toEqual(
    ['api/ps', 'api/v0/models', 'api/v1/models', 'props?model=a%20b&autoload=false', 'v1/models'].map(
      (path) => `https://gateway.example/team/${path}`,
    ),
  )
})

const [REPLY] = sse({ choices: [{ delta: { content: 'Yes.' }, finish_reason: 'stop' }] })

test.each<[string, (response: ServerResponse) => unknown, number]>([
  ['404', (response) => response.writeHead(404).end(), 5],
  ['501', (response) => response.writeHead(501).end(), 1],
  ['a streamed reply', (response) => response.end(REPLY), 1],
  ['a whole reply', (response) => response.end('{"choices":[]}'), 1],
  ['something that is not HTTP', (response) => response.socket?.end('nope\r\n\r\n'), 1],
])(
  'a server that knows only its chat route, and else answers with %s, works',
  async (_name, other, count) => {
    const asked: unknown[] = []
    const server = createServer(({ method, headers }, response) => {
      if (method === 'POST') return void response.end(`${REPLY}data: [DONE]\n\n`)
      asked.push([headers['x-loom-purpose'], headers.connection])
      other(response)
    })
    await once(server.listen(0, '127.0.0.1'), 'listening')
    onTestFinished(() => server.close().closeAllConnections())
    const { ask } = await setUp(
      'chat',
      {},
      { base_url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1` },
    )
    expect([textOf(await ask()), textOf(await ask())]).toEqual(['Yes.', 'Yes.'])
    expect(asked).toEqual(Array(count).fill(['describe', 'close']))
  },
)

test('a server that hangs on the question is waited for only once', async () => {
  const turn = async (format: (typeof FORMATS)[number]) => {
    const { server, ask } = await setUp(format, { catalogFault: 'silence' })
    server.script({}, {}, {}, { text: 'Yes.' })
    for (let step = 0; step < 3; step++) await ask()
    return [textOf(await ask()), server.lookups.length === new Set(server.lookups).size]
  }
  expect(await Promise.all(FORMATS.map(turn))).toEqual(FORMATS.map(() => ['Yes.', true]))
})

describe.each(FORMATS)('%s', (format) => {
  test('Stop does not wait for the description', async () => {
    const { server, ask } = await setUp(format, { catalogFault: 'silence' })
    const stop = new AbortController()
    const reply = ask(undefined, { signal: stop.signal })
    await vi.waitFor(() => expect(server.lookups).not.toEqual([]), { interval: 5 })
    stop.abort()
    expect([(await reply).stop, server.requests]).toEqual(['interrupted', []])
  })

  test.each([400, 403, 503])('status %i for the description stops no turn', async (catalogFault) => {
    const { server, ask, facts } = await setUp(format, { ...SMALL, describesAs: 'vllm', catalogFault })
    if (format === 'anthropic') server.traits.describesAs = undefined
    server.script({ text: 'Yes.' })
    expect(textOf(await ask())).toBe('Yes.')
    server.traits.catalogFault = undefined
    expect((await facts()).context_window === 8192).toBe(catalogFault === 503)
  })

  test.each(['not JSON', 'null', '[[]]', '{"data":7,"models":[{"key":1}],"capabilities":"all"}'])(
    'the description %s stops no turn',
    async (nonsense) => {
      const { server, connection, through } = await setUp(format)
      const { ask } = through((url, init) =>
        /stream/.test(JSON.stringify(init))
          ? connection.fetch(url, init)
          : Promise.resolve(new Response(nonsense)),
      )
      server.script({ text: 'Yes.' })
      expect(textOf(await ask())).toBe('Yes.')
    },
  )

  test('a refusal of images is remembered', async () => {
    const { server, ask, facts } = await setUp(format, { vision: false, catalogFault: 404 })
    server.script({}, {})
    await ask([user('Look', png())])
    await ask([user('Look again', png(40))])
    expect([(await facts()).vision, server.requests.length]).toEqual([false, 3])
  })
})

test.each([
  [500, 'tools param requires --jinja flag'],
  [400, '"auto" tool choice requires --enable-auto-tool-choice and --tool-call-parser to be set'],
  [400, 'registry.ollama.ai/library/tiny:latest does not support tools'],
  [404, 'No endpoints found that support tool use. Try disabling "read_file".'],
  [400, '`tool calling` is not supported with this model'],
])('after %i "%s", two turns at once both go on without tools', async (status, message) => {
  const { server, ask, facts } = await setUp('chat')
  const step = ({ tools }: { tools: string[] }) =>
    tools.length > 0 ? { error: { status, message } } : { text: 'Yes.' }
  server.script(step, step, step, step)
  expect((await Promise.all([ask(), ask()])).map(textOf)).toEqual(['Yes.', 'Yes.'])
  expect(await facts()).toEqual({ tools: false, reported: ['tools'] })
})

test.each(['Could not process image', 'This model does not support image type image/webp'])(
  '"%s" does not mean that the model is blind',
  async (message) => {
    const { server, ask, facts } = await setUp('chat')
    server.script({ error: { status: 400, message } }, {})
    await ask([user('Look', png())])
    expect((await facts()).vision).toBeUndefined()
  },
)
