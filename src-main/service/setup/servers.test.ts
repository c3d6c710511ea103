import type { RequestListener } from 'node:http'
import { expect, onTestFinished, test, vi } from 'vitest'
import { ServerId } from '@shared/setup'
import { startModelServer } from '../../../e2e/model-server'
import { CHAT, layer, type OllamaModel, startOllama } from '../../../e2e/support/ollama'
import { startSite } from '../../../e2e/support/site'
import type { Engine } from '../engine'
import { findServer } from './servers'
import { detect } from './setup'
import { closedLater, firstRun } from './testing/first-run'

const json =
  (routes: Record<string, object>, status = 200): RequestListener =>
  ({ url = '' }, response) =>
    response.writeHead(status).end(JSON.stringify(routes[url] ?? routes['*']))

async function find(id: ServerId, listener: RequestListener, patienceMs = 10_000) {
  const { url } = closedLater(await startSite(listener))
  const search = { fetch, env: {}, signal: new AbortController().signal, patienceMs }
  return findServer(id, { provider: id === 'ollama' ? id : 'openai', base_url: url }, search)
}

async function withOllama(models: OllamaModel[] = [], config?: (url: string) => string) {
  const ollama = closedLater(await startOllama(models))
  const files = config && { 'config.yaml': config(ollama.url) }
  const run = await firstRun({ env: { LOOM_LOCAL_SERVERS: `ollama=${ollama.url}` }, files })
  const download = (expected: object) =>
    vi.waitFor(
      async () => expect((await run.loom.call('downloads.list', {})).items).toMatchObject([expected]),
      { timeout: 10_000, interval: 5 },
    )
  async function pull(model: string) {
    const before = ollama.pulls.length
    const { id } = await run.loom.call('setup.pull', { model })
    return { id, stream: await vi.waitUntil(() => ollama.pulls[before], { interval: 5 }) }
  }
  return { ...run, ollama, download, pull }
}

test("Ollama's chat models are listed, the most suitable first, and a cloud model is not called local", async () => {
  const { loom, ollama } = await withOllama([
    { name: 'big:120b-cloud', size: 380, remote_host: 'https://ollama.com:443' },
    { name: 'renamed', size: 380, remote_host: 'https://ollama.com:443' },
    { name: 'vectors', size: 1e8, capabilities: ['embedding'] },
    { name: 'nomic-embed-text', size: 1e8 },
    { name: 'too-large', size: 1e15, capabilities: CHAT },
    { name: 'no-tools', size: 3e8, capabilities: ['completion'] },
    { name: 'small', size: 1e8, capabilities: CHAT },
    { name: 'qwen3:4b', size: 2e8, capabilities: CHAT },
  ])
  const [source, ...others] = (await loom.call('setup.detect', {})).sources
  expect(others).toEqual([])
  expect(source?.models.map(({ id, recipient }) => [id, recipient?.host])).toEqual([
    ...['qwen3:4b', 'small', 'no-tools', 'too-large'].map((id) => [id, undefined]),
    ['big:120b-cloud', 'ollama.com'],
    ['renamed', 'ollama.com'],
  ])
  expect(ollama.shown).not.toContain('renamed')
  expect(source?.offers.map(({ model }) => model)).not.toContain('qwen3:4b')
})

test('a model of LM Studio or llama.cpp answers once it is chosen', async () => {
  const studio = closedLater(await startModelServer({ describesAs: 'lm-studio' }))
  const llama = closedLater(await startModelServer({ describesAs: 'llama.cpp' }))
  const { loom } = await firstRun({
    env: { LOOM_LOCAL_SERVERS: `lm-studio=${studio.url},llama.cpp=${llama.url}` },
  })
  const { sources } = await loom.call('setup.detect', { only: 'servers' })
  expect(sources.map(({ id }) => id)).toEqual(['lm-studio', 'llama.cpp'])
  for (const { id, models } of sources)
    await loom.call('setup.use', { source: id, model: models[0]?.id ?? '' })

  const { models, default_model } = await loom.call('settings.get', {})
  expect([models.map(({ name }) => name), default_model]).toEqual([['scripted', 'scripted-2'], 'scripted-2'])
  for (const { settings } of models)
    expect(await loom.call('models.test', { settings })).toMatchObject({ ok: true })
  expect([studio.requests.length, llama.requests.length]).toEqual([2, 2])
})

test('an older LM Studio lists its loaded model first, and no embedding model', async () => {
  const data = [
    { id: 'vectors', type: 'embeddings', state: 'loaded' },
    { id: 'resting', type: 'llm', state: 'not-loaded' },
    { id: 'awake', type: 'vlm', state: 'loaded' },
  ]
  const source = await find(
    'lm-studio',
    json({ '/api/v0/models': { data }, '*': { error: 'Unexpected endpoint' } }),
  )
  expect(source?.models.map(({ id }) => id)).toEqual(['awake', 'resting'])
})

test.each<[string, RequestListener]>([
  ['a web page', (_, response) => response.writeHead(200, { 'content-type': 'text/html' }).end('<html>')],
  ['another API', json({ '*': { data: [{ id: 'a', owned_by: 'someone' }] } })],
  ['a login', json({ '*': { error: 'Unauthorized' } }, 401)],
  ['a broken service', json({ '*': { error: 'Down' } }, 503)],
  ['a redirect', (_, response) => response.writeHead(302, { location: '/login' }).end()],
  ['silence', () => undefined],
])('%s on the port is not taken for a model server', async (name, listener) => {
  const found = ServerId.options.map((id) => find(id, listener, name === 'silence' ? 50 : undefined))
  expect(await Promise.all(found)).toEqual([undefined, undefined, undefined])
})

test('llama.cpp says when it is loading, or needs a key', async () => {
  const loading = json({ '*': { error: { message: 'Loading model', type: 'unavailable_error' } } }, 503)
  expect((await find('llama.cpp', loading))?.problem).toContain('still loading')

  const list = json({ '*': { data: [{ id: 'tiny.gguf', owned_by: 'llamacpp' }] } })
  const refuse = json({ '*': { error: { message: 'Invalid API Key', type: 'authentication_error' } } }, 401)
  const locked = await find('llama.cpp', (request, response) =>
    (request.url === '/v1/models' ? list : refuse)(request, response),
  )
  expect(locked).toMatchObject({ models: [], problem: expect.stringContaining('needs a key') })
})

test('a model that the config has, however it is spelt, gets no second entry and keeps its settings', async () => {
  const { loom, config } = await withOllama(
    [{ name: 'coder:latest' }, { name: 'writer:latest' }],
    (url) =>
      `models:\n  writer: { provider: anthropic, model: other }\n  mine:\n    provider: ollama\n    model: coder\n    base_url: ${url.replace('127.0.0.1', 'localhost')}/\n    tier: 2\n    api_key_env: NOT_SET_TODAY\n`,
  )
  const before = config() as object
  const use = async (model: string) => (await loom.call('setup.use', { source: 'ollama', model })).name
  expect(await use('coder:latest')).toBe('mine')
  expect(config()).toEqual({ ...before, default_model: 'mine' })
  expect(await Promise.all([use('writer:latest'), use('writer:latest')])).toEqual(['writer-2', 'writer-2'])
  const { sources } = await loom.call('setup.detect', {})
  expect(sources[0]?.models.map(({ saved_as }) => saved_as)).toEqual(['mine', 'writer-2'])
})

test('a broken config hides nothing that was found, and stops a download before it starts', async () => {
  const { loom, ollama } = await withOllama([{ name: 'coder' }], () => 'models: [')
  expect((await loom.call('setup.detect', {})).sources[0]?.models).toHaveLength(1)
  await expect(loom.call('setup.pull', { model: 'a' })).rejects.toMatchObject({ code: 'bad_config' })
  expect(ollama.pulls).toEqual([])
})

test('a wrong OLLAMA_HOST is shown as the problem of Ollama alone', async () => {
  const fetch = vi.fn<typeof globalThis.fetch>().mockRejectedValue(new Error('Nothing listens'))
  vi.stubEnv('TERM', 'xterm').stubEnv('LOOM_LOCAL_SERVERS', '').stubEnv('OLLAMA_HOST', 'two words')
  onTestFinished(() => void vi.unstubAllEnvs())
  const engine = {
    network: { plainFetch: fetch },
    closing: new AbortController().signal,
  } as unknown as Engine
  expect(await detect(engine, { only: 'servers' })).toMatchObject([
    { id: 'ollama', problem: expect.stringContaining('OLLAMA_HOST is not an address') },
  ])
  expect(fetch).toHaveBeenCalled()
})

test('a pull sums its layers, can be cancelled and resumed, and ends in the config', async () => {
  const { loom, ollama, pull, download, config } = await withOllama()
  const first = await pull('qwen3:4b')
  first.stream.say(layer('a', 10, 100), layer('a', 60, 100), layer('b', undefined, 50), layer('b', 5, 50))
  await download({ step: 'Downloading', done_bytes: 65, total_bytes: 150 })
  await loom.call('setup.pull', { model: 'qwen3:4b' })
  await loom.call('downloads.cancel', { id: first.id })
  await download({ state: 'cancelled' })
  await vi.waitUntil(() => first.stream.hungUp)

  const second = await pull('qwen3:4b')
  second.stream.end(layer('a', 100, 100), { status: 'verifying sha256 digest' }, { status: 'success' })
  await download({ state: 'done', model: 'qwen3-4b' })
  expect(ollama.pulls.map(({ model }) => model)).toEqual(['qwen3:4b', 'qwen3:4b'])
  expect(config()).toEqual({
    default_model: 'qwen3-4b',
    models: {
      'qwen3-4b': { provider: 'ollama', model: 'qwen3:4b', base_url: ollama.url, context_window: 16_384 },
    },
  })
})

test('a pull that fails says why, and saves nothing', async () => {
  const { loom, ollama, pull, download } = await withOllama()
  const failure = (words: string) =>
    download({ state: 'failed', error: { code: 'download_failed', message: expect.stringContaining(words) } })
  for (const [lines, words] of [
    [[{ error: 'pull model manifest: file does not exist' }], 'Check the name'],
    [[layer('a', 1, 9), { error: 'write blob: no space left on device' }], 'Free some disk space'],
    [[layer('a', 9, 9)], 'ended early'],
  ] as const) {
    const { stream } = await pull('coder')
    stream.end(...lines)
    await failure(words)
  }
  await pull('coder')
  ollama.close()
  await failure('Start it, then try again')
  await expect(loom.call('setup.pull', { model: 'big:120b-cloud' })).rejects.toThrow(
    "runs on Ollama's servers",
  )
  expect((await loom.call('settings.get', {})).models).toEqual([])
})
