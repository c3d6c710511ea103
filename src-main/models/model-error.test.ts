import { inspect } from 'node:util'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import type { ModelConfig } from '@shared/settings'
import { LoomError } from '../errors'
import { faultOf, retryAfterMs } from './fault'
import type { Connection } from './model'
import { toModelError } from './model-error'
import { retryDelay } from './retry'
import { connect, FORMATS, network, setUp, user } from './testing/harness'

const failure = (code: string, words: RegExp) => ({
  kind: 'model',
  code,
  message: expect.stringMatching(words),
})

describe.each(FORMATS)('%s', (format) => {
  test('a wrong key is not retried, and is never repeated', async () => {
    const { connection } = await setUp(format, { apiKey: 'right-key' })
    const { ask, events } = connect({ ...connection, apiKey: 'sk-wrong-key' })
    const error = await ask().catch((thrown: unknown) => thrown)
    expect(error).toMatchObject(failure('auth', /Settings.*models\.mine\.api_key_env/))
    expect(inspect(error, { depth: 10 })).not.toContain('sk-wrong-key')
    expect(events).toEqual([])
  })

  test('a pasted key may have a line break after it, but not inside it', async () => {
    const { server, connection } = await setUp(format, { apiKey: 'right-key' })
    server.script({})
    expect((await connect({ ...connection, apiKey: ' right-key\n' }).ask()).stop).toBe('end')
    await expect(connect({ ...connection, apiKey: 'right\nkey' }).ask()).rejects.toMatchObject(
      failure('auth', /character/),
    )
  })

  test('an unknown model names the setting', async () => {
    const { ask } = await setUp(format, {}, { model: 'typo' })
    await expect(ask()).rejects.toMatchObject(failure('unknown_model', /"typo".*models\.mine\.model/))
  })

  test('nothing listening names the address, at once', async () => {
    const { server, ask, events } = await setUp(format)
    await server.close()
    await expect(ask()).rejects.toMatchObject(failure('unreachable', /ECONNREFUSED.*models\.mine\.base_url/))
    expect(events).toEqual([])
  })

  test('a wrong path names the address', async () => {
    const { server, connection } = await setUp(format)
    const { ask } = connect({
      ...connection,
      config: { ...connection.config, base_url: `${server.url}/wrong` },
    })
    await expect(ask()).rejects.toMatchObject(failure('unreachable', /models\.mine\.base_url/))
  })

  test('a redirect does not carry the key elsewhere', async () => {
    const { server, ask } = await setUp(format, { apiKey: 'right-key' })
    const other = await setUp(format)
    server.script({ error: { status: 307, headers: { location: `${other.server.url}/v1/messages` } } })
    await expect(ask()).rejects.toMatchObject(failure('unreachable', /moved to/))
    expect([other.server.requests, other.server.rejections]).toEqual([[], []])
  })

  test('a conversation that does not fit says what to do', async () => {
    const { ask } = await setUp(format, { contextWindow: 1000 })
    const overflow = failure('context_overflow', /Choose a model with a larger context/)
    await expect(ask([user('word '.repeat(2000))])).rejects.toMatchObject(overflow)
  })

  test("the SDKs' own variables reach no server, and the configured headers do", async () => {
    onTestFinished(() => void vi.unstubAllEnvs())
    for (const name of [
      'ANTHROPIC_API_KEY',
      'ANTHROPIC_AUTH_TOKEN',
      'OPENAI_API_KEY',
      'OPENAI_ORG_ID',
      'OPENAI_PROJECT_ID',
    ]) {
      vi.stubEnv(name, 'leaked')
    }
    const { server, ask, last } = await setUp(format, {}, { headers: { 'X-Team': 'blue' } })
    for (const vendor of ['ANTHROPIC', 'OPENAI']) {
      vi.stubEnv(`${vendor}_CUSTOM_HEADERS`, 'X-Secret: leaked')
      vi.stubEnv(`${vendor}_BASE_URL`, `${server.url}/leaked`)
    }
    server.script({})
    await ask()
    expect(last().headers['x-team']).toBe('blue')
    expect(JSON.stringify(last().headers)).not.toMatch(/leaked|authorization|api-key/)
  })

  test('a login in the address is sent as basic authentication', async () => {
    const { server, connection, last } = await setUp(format)
    server.script({})
    const base_url = connection.config.base_url?.replace('//', '//me:p%40ss@')
    await connect({ ...connection, config: { ...connection.config, base_url } }).ask()
    expect(last().headers.authorization).toBe(`Basic ${btoa('me:p@ss')}`)
  })
})

test.each<[number, unknown, string]>([
  [429, { error: { message: 'You exceeded your current quota', code: 'insufficient_quota' } }, 'auth'],
  [
    429,
    { error: { message: 'Rate limit reached for model x: context length 9000 tokens a minute' } },
    'rate_limited',
  ],
  [400, [{ error: { code: 400, message: 'API key not valid.' } }], 'auth'],
  [404, { type: 'error', error: { type: 'not_found_error', message: 'model: claude-x' } }, 'unknown_model'],
  [404, { object: 'error', message: 'The model `x` does not exist.', code: 404 }, 'unknown_model'],
  [404, { detail: 'Not Found' }, 'unreachable'],
  [200, { error: 'Unexpected endpoint or method. (POST /chat/completions)' }, 'unreachable'],
  [200, '<!DOCTYPE html><title>Welcome</title>', 'unreachable'],
  [502, '<html>Bad gateway</html>', 'server_error'],
  [400, { error: { message: 'the request exceeds the available context size' } }, 'context_overflow'],
  [
    400,
    { error: { message: 'Provider returned error', metadata: { raw: 'prompt is too long' } } },
    'context_overflow',
  ],
  [500, { error: { message: 'tools param requires --jinja flag' } }, 'bad_request'],
  [500, { error: 'model failed to load, this may be due to resource limitations' }, 'bad_request'],
  [500, { error: 'model requires more system memory (20 GiB) than is available' }, 'bad_request'],
  [
    500,
    { error: { code: 500, message: 'Jinja Exception: Conversation roles must alternate' } },
    'server_error',
  ],
  [500, { error: { message: 'Context size has been exceeded.' } }, 'context_overflow'],
  [
    400,
    { error: 'The number of tokens to keep from the initial prompt is greater than the context length' },
    'context_overflow',
  ],
  [
    400,
    { message: 'Prompt contains 40000 tokens, too large for model with 32768 maximum context length' },
    'context_overflow',
  ],
  [
    400,
    { message: "The input (9000 tokens) is longer than the model's context length (8192 tokens)." },
    'context_overflow',
  ],
  [
    400,
    { message: 'input length and `max_tokens` exceed context limit: 199000 + 8192 > 200000' },
    'context_overflow',
  ],
  [400, { error: 'the input length exceeds the context length' }, 'context_overflow'],
  [500, { error: 'context deadline exceeded; context window service unavailable' }, 'server_error'],
  [500, { error: 'cannot open docs/context window.md' }, 'server_error'],
  [
    500,
    { error: 'Failed to parse input at pos 0: out of memory, exceeds the context window' },
    'server_error',
  ],
  [400, { error: "Unknown parameter: 'context_length'" }, 'bad_request'],
  [422, { detail: [{ msg: 'field required' }] }, 'bad_request'],
])('status %i with %j is %s', (status, body, code) => {
  const connection: Connection = {
    name: 'mine',
    config: { provider: 'openai', model: 'x' },
    apiKey: undefined,
    fetch: network.plainFetch,
  }
  const text = typeof body === 'string' ? body : JSON.stringify(body)
  expect(toModelError(faultOf(text, connection, new Response(null, { status })), connection).code).toBe(code)
})

test.each<[Record<string, string>, number | undefined]>([
  [{}, undefined],
  [{ 'retry-after': '2' }, 2000],
  [{ 'retry-after': '2', 'retry-after-ms': '1500' }, 1500],
  [{ 'retry-after': 'Thu, 01 Jan 1970 00:00:09 GMT' }, 8000],
  [{ 'retry-after': 'Thu, 01 Jan 1970 00:00:00 GMT' }, 0],
  [{ 'retry-after': 'soon' }, undefined],
])('the headers %j ask for a wait of %s ms', (headers, wait) => {
  expect(retryAfterMs(new Headers(headers), 1000)).toBe(wait)
})

test('the wait doubles with each retry', () => {
  const error = new LoomError('server_error', 'Failed.')
  expect([1, 2, 3, 4, 5].map((retry) => retryDelay(error, retry, 0))).toEqual([500, 1000, 2000, 4000, 8000])
})

test('a wait of an hour is reported, not sat out', () => {
  const error = new LoomError('rate_limited', 'Limited.', { retryAfterMs: 3_600_000 })
  expect(() => retryDelay(error, 1)).toThrow(/60 minutes/)
})

test.each<[ModelConfig['provider'], string | undefined, RegExp]>([
  ['ollama', undefined, /raise models\.mine\.context_window/],
  ['openai', undefined, /Choose a model with a larger context\.$/],
  ['anthropic', undefined, /Choose a model with a larger context\.$/],
  ['openai', 'http://127.0.0.1:1234/v1', /load the model there with a larger context/],
])('an overflow of %s at %s has its own way out', (provider, base_url, way) => {
  const config = { provider, base_url, model: 'x' }
  const connection: Connection = { name: 'mine', config, apiKey: undefined, fetch: network.plainFetch }
  expect(toModelError(faultOf('prompt is too long', connection), connection).message).toMatch(way)
})
