import type { ModelSettings } from '@shared/settings'
import { expect, test } from 'vitest'
import { fieldsOf, toSettings } from './model-fields'

const local: ModelSettings = { provider: 'openai', model: 'm', base_url: 'http://127.0.0.1:9/v1' }
const formOf = (settings: ModelSettings) => fieldsOf({ name: 'n', settings, key: 'none' })

test.each<ModelSettings>([
  { provider: 'anthropic', model: 'm' },
  { provider: 'openai', model: 'm', api: 'chat' },
  { provider: 'ollama', model: 'm', context_window: 8192 },
  { ...local, api_key_env: 'K', max_output_tokens: 5, tier: 2, roles: ['planner'] },
])('saving an untouched form changes nothing (%#)', (settings) => {
  expect(toSettings(formOf(settings), settings)).toEqual(settings)
})

test('a context window may be typed with separators, and can be cleared', () => {
  const saved = { ...local, context_window: 1 }
  expect(toSettings({ ...formOf(saved), contextWindow: '32,768' }, saved).context_window).toBe(32768)
  expect(toSettings({ ...formOf(saved), contextWindow: '' }, saved).context_window).toBeUndefined()
})

test.each([
  [{ contextWindow: '32k' }, 'number of tokens'],
  [{ baseUrl: 'localhost:1234' }, 'http://'],
  [{ baseUrl: '' }, 'http://'],
])('%j is refused with what to fix', (typed, words) => {
  expect(() => toSettings({ ...formOf(local), ...typed })).toThrow(words)
})
