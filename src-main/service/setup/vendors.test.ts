import { expect, test } from 'vitest'
import { VendorId, VENDORS } from '@shared/vendors'
import { startOllama } from '../../../e2e/support/ollama'
import { createFetch } from '../../network/fetch'
import { commandEnvironment } from '../../shell/environment'
import { closedLater, firstRun } from './testing/first-run'
import { suitableModels, VendorList } from './vendor-models'
import { askVendor } from './vendors'

const hostOf = (id: VendorId) => new URL(VENDORS[id].url).host
const keyOf = (id: VendorId) => `secret-1-of-${id}`
const accounts = () =>
  Object.fromEntries(VendorId.options.map((id) => [hostOf(id), { key: keyOf(id), models: ['chat'] }]))
const allKeys = Object.fromEntries(VendorId.options.map((id) => [VENDORS[id].keyVariable, `${keyOf(id)}\n`]))

test('each key goes to its own vendor alone, and is in no answer, config or command', async () => {
  const { loom, vendors, read } = await firstRun({ env: allKeys, accounts: accounts() })
  const { sources } = await loom.call('setup.detect', {})
  expect(sources.map(({ id, problem, models }) => [id, problem, models[0]?.recipient?.host])).toEqual(
    VendorId.options.map((id) => [id, null, hostOf(id)]),
  )
  expect(new Set(vendors.seen)).toEqual(new Set(VendorId.options.map((id) => `${hostOf(id)} ${keyOf(id)}`)))

  for (const source of VendorId.options) await loom.call('setup.use', { source, model: 'chat' })
  const settings = await loom.call('settings.get', {})
  expect(settings.models.map(({ key }) => key)).toEqual(VendorId.options.map(() => 'environment'))
  expect(
    JSON.stringify([sources, settings, read('config.yaml'), commandEnvironment(allKeys, [])]),
  ).not.toContain('secret')
})

test('a refused key comes with its fix and none of its letters, also where the list is open to all', async () => {
  const env = { OPENAI_API_KEY: 'secret-expired', OPENROUTER_API_KEY: 'secret-expired' }
  const { loom } = await firstRun({ env, accounts: accounts() })
  const { sources } = await loom.call('setup.detect', { only: 'keys' })
  expect(sources).toMatchObject([
    { models: [], problem: expect.stringMatching(/refused the key in OPENAI_API_KEY.*platform.openai.com/) },
    { models: [], problem: expect.stringMatching(/refused the key in OPENROUTER_API_KEY/) },
  ])
  expect(JSON.stringify(sources)).not.toContain('secret')
})

test.each([
  [{ OPENAI_API_KEY: 'sk-or-v1-abc' }, 'is for OpenRouter'],
  [
    { OPENAI_API_KEY: 'abc', OPENAI_BASE_URL: 'https://gateway.test/v1' },
    'OPENAI_BASE_URL names another server',
  ],
  [{ OPENAI_API_KEY: '“abc”' }, 'that no key has'],
])('with %j, nothing is sent or saved', async (env, words) => {
  const { loom, vendors } = await firstRun({ env })
  expect((await loom.call('setup.detect', {})).sources[0]?.problem).toContain(words)
  await expect(loom.call('setup.use', { source: 'openai', model: 'chat' })).rejects.toThrow(words)
  expect(vendors.seen).toEqual([])
})

test('a pasted key is checked, then kept out of the config and used for that model', async () => {
  const { loom, vendors, config, read } = await firstRun({ accounts: accounts() })
  const check = (api_key: string) => loom.call('setup.check_key', { vendor: 'groq', api_key })
  expect((await check('sk-ant-abc')).problem).toContain('is for Anthropic, so it was not sent to Groq')
  expect(vendors.seen).toEqual([])
  expect((await check('half')).problem).toContain('refused this key')
  expect(await check(` ${keyOf('groq')}\n`)).toMatchObject({ problem: null, models: [{ id: 'chat' }] })

  for (const api_key of ['an-older-key', keyOf('groq')])
    await loom.call('setup.use', { source: 'groq', model: 'chat', api_key })
  const settings = { provider: 'openai' as const, base_url: VENDORS.groq.url }
  expect(config()).toEqual({ default_model: 'chat', models: { chat: { ...settings, model: 'chat' } } })
  expect(read('keys.json')).not.toContain('an-older-key')
  expect(await loom.call('models.discover', { name: 'chat', settings })).toEqual({ models: ['chat'] })
})

test('a silent vendor holds up no local server, and is given up on', async () => {
  const ollama = closedLater(await startOllama([{ name: 'coder' }]))
  const { loom } = await firstRun({
    env: { OPENAI_API_KEY: 'abc', LOOM_LOCAL_SERVERS: `ollama=${ollama.url}` },
    accounts: { 'api.openai.com': { key: 'abc', models: [], answer: 'silence' } },
  })
  const answers = (['keys', 'servers'] as const).map((only) => loom.call('setup.detect', { only }))
  expect((await Promise.race(answers)).sources).toMatchObject([{ id: 'ollama' }])

  const search = {
    fetch: closedLater(createFetch()).fetch,
    env: process.env,
    signal: new AbortController().signal,
  }
  expect((await askVendor('openai', { ...search, patienceMs: 50 })).problem).toContain('no answer in time')
})

test.each([
  [400, '{"error":"Incorrect API key provided: se***yz"}', 'refused this key'],
  [403, '{"error":{"message":"Country not supported for secret-key"}}', 'Country not supported for [hidden]'],
  [503, 'Overloaded', 'Try again in a moment'],
  [200, '<html>Sign in to the network</html>', 'something else answered'],
  [200, '{"data":[]}', 'no chat model'],
])('a vendor that answers %d %s', async (status, body, words) => {
  const { loom } = await firstRun({
    accounts: { 'api.x.ai': { key: '', models: [], answer: { status, body } } },
  })
  expect((await loom.call('setup.check_key', { vendor: 'xai', api_key: 'secret-key' })).problem).toContain(
    words,
  )
})

test.each<[VendorId, (string | object)[], string[]]>([
  [
    'anthropic',
    ['claude-haiku-5', 'claude-opus-5', 'claude-sonnet-5', 'claude-sonnet-4'],
    ['claude-sonnet-5', 'claude-opus-5', 'claude-haiku-5', 'claude-sonnet-4'],
  ],
  [
    'openai',
    [
      'gpt-4',
      'gpt-5',
      'gpt-5-mini',
      'o3',
      'tts-1',
      'whisper-1',
      'dall-e-3',
      'gpt-image-1',
      'text-embedding-3-small',
      'gpt-4o-audio-preview',
      'gpt-realtime',
      'omni-moderation-latest',
      'sora-2',
    ].map((id, created) => ({ id, created })),
    ['gpt-5', 'gpt-5-mini', 'o3', 'gpt-4'],
  ],
  [
    'google',
    ['models/gemma-3', 'models/imagen-4.0', 'models/gemini-2.5-pro', 'models/veo-3.0'],
    ['gemini-2.5-pro', 'gemma-3'],
  ],
  [
    'openrouter',
    [
      { id: 'a/plain', supported_parameters: [] },
      { id: 'a/painter', architecture: { output_modalities: ['image', 'text'] } },
      { id: 'a/delivery', supported_parameters: ['tools'] },
    ],
    ['a/delivery', 'a/plain'],
  ],
  [
    'mistral',
    [{ id: 'listener', capabilities: { completion_chat: false, function_calling: false } }, 'a', 'a'],
    ['a'],
  ],
])("of %s's models, those that chat are listed, the all-round ones first", (vendor, models, expected) => {
  const list = VendorList.parse({ data: models.map((id) => (typeof id === 'string' ? { id } : id)) })
  expect(suitableModels(vendor, list).map(({ id }) => id)).toEqual(expected)
})
