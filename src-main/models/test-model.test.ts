import { describe, expect, test } from 'vitest'
import type { ModelConfig } from '@shared/settings'
import { testModel } from './test-model'
import { FORMATS, setUp } from './testing/harness'
import type { Step } from './testing/harness'

const { signal } = new AbortController()

describe.each(FORMATS)('%s', (format) => {
  test('a good model passes all three checks', async () => {
    const { connection, last } = await setUp(format, { apiKey: 'right-key' })
    expect(await testModel(connection, signal)).toMatchObject({
      ok: true,
      checks: [{ ok: true }, { ok: true }, { ok: true }],
    })
    expect(last().purpose).toBe('connection-test')
  })
})

test.each<[string, Step[], string, RegExp]>([
  ['the key is refused', [{ error: { status: 401 } }], 'The server answers', /needs an API key/],
  ['the model only talks', [{ text: 'It is 7.' }], 'The model calls a tool', /It is 7/],
  [
    'the model makes a number up',
    [{ calls: [{ name: 'get_number', arguments: {} }] }, { text: '42' }],
    'The model uses the result',
    /did not repeat/,
  ],
])('the test ends where %s', async (_name, steps, label, detail) => {
  const { server, connection } = await setUp('chat', { scriptConnectionTest: true })
  server.script(...steps)
  const { ok, checks } = await testModel(connection, signal)
  expect([ok, checks.at(-1)]).toEqual([false, { label, ok: false, detail: expect.stringMatching(detail) }])
})

test('a stopped test does not pass', async () => {
  const { connection } = await setUp('chat')
  expect(await testModel(connection, AbortSignal.abort())).toMatchObject({
    ok: false,
    checks: [{ ok: false }],
  })
})

test.each<[string, Partial<ModelConfig>, Step]>([
  ['Server URL', {}, { error: { status: 405 } }],
  ['in API key', {}, { error: { status: 401 } }],
  ['Model ID', { model: 'typo' }, {}],
  ['Context window', { context_window: 100 }, {}],
  ['Server URL and Model ID', {}, { error: { status: 400 } }],
])('a failed test points to the form: %s', async (field, config, step) => {
  const { server, connection } = await setUp('ollama', { scriptConnectionTest: true }, config)
  server.script(step)
  const detail = (await testModel(connection, signal)).checks[0]?.detail
  expect(detail).toContain(field)
  expect(detail).not.toMatch(/models\.|config\.yaml|session/)
})
