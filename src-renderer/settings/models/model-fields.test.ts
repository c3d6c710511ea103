import type { ModelSettings } from '@shared/settings'
import { VendorId, VENDORS } from '@shared/vendors'
import { expect, test } from 'vitest'
import { fieldsOf, toSettings } from './model-fields'

const local: ModelSettings = { provider: 'openai', model: 'm', base_url: 'http://127.0.0.1:9/v1' }
const formOf = (settings: ModelSettings) => fieldsOf({ name: 'n', settings, key: 'none' })

test.each<ModelSettings>([
  { provider: 'anthropic', model: 'm' },
  { provider: 'openai', model: 'm', api: 'chat' },
  { provider: 'ollama', model: 'm', context_window: 8192 },
  { ...local, api_key_env: 'K', max_output_tokens: 5, tier: 2, roles: ['planner'] },
  { ...local, vision: false, tools: true, thinking: 'high', roles: [] },
  { ...local, price: { input: 0, output: 1e-7, cache_read: 0.075 } },
  { provider: 'builtin', model: 'hf:owner/repo/file.gguf', context_window: 8192 },
  { provider: 'builtin', model: 'C:\\My models\\small.gguf' },
])('saving an untouched form changes nothing (%#)', (settings) => {
  expect(toSettings(formOf(settings), settings)).toEqual(settings)
})

test.each(VendorId.options)('a model at %s is known as hosted there', (id) => {
  const { label, url } = VENDORS[id]
  const settings: ModelSettings =
    id === 'anthropic' || id === 'openai' ? { provider: id, model: 'm' } : { ...local, base_url: url }
  expect(formOf(settings).preset).toMatchObject({ label, needsKey: true })
})

test('a context window may be typed with separators, and can be cleared', () => {
  const saved = { ...local, context_window: 1 }
  expect(toSettings({ ...formOf(saved), contextWindow: '32,768' }, saved).context_window).toBe(32768)
  expect(toSettings({ ...formOf(saved), contextWindow: '' }, saved).context_window).toBeUndefined()
})

test.each([
  ['3', 3],
  [' $2.50 ', 2.5],
  ['.5', 0.5],
  ['2,50 $', 2.5],
  ['0,075', 0.075],
])('a price typed as %j is %d', (input, sum) => {
  const { price } = toSettings({ ...formOf(local), price: { input, output: '0', cache_read: ' ' } })
  expect(price).toEqual({ input: sum, output: 0 })
})

test('a tier, roles and a price can be taken back', () => {
  const saved: ModelSettings = { ...local, tier: 1, roles: ['planner'], price: { input: 1, output: 2 } }
  const cleared = { tier: undefined, roles: undefined, price: { input: '', output: '' } }
  expect(toSettings({ ...formOf(saved), ...cleared }, saved)).toEqual(local)
})

test.each([
  [{ price: { input: '3' } }, 'both input and output'],
  [{ price: { cache_read: '3' } }, 'both input and output'],
  [{ price: { input: '1,000', output: '1' } }, 'such as 2.50'],
  [{ price: { input: '-1', output: '1' } }, 'such as 2.50'],
  [{ price: { input: '$', output: '1' } }, 'such as 2.50'],
  [{ contextWindow: '32k' }, 'number of tokens'],
  [{ baseUrl: 'localhost:1234' }, 'http://'],
  [{ baseUrl: '' }, 'http://'],
])('%j is refused with what to fix', (typed, words) => {
  expect(() => toSettings({ ...formOf(local), ...typed })).toThrow(words)
})
