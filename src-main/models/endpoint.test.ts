import { expect, test } from 'vitest'
import type { Provider } from '@shared/settings'
import { baseUrl, defaultKeyVariable, openAiApi } from './endpoint'

test.each<[Provider, string | undefined, string | undefined]>([
  ['anthropic', undefined, 'ANTHROPIC_API_KEY'],
  ['anthropic', 'https://API.anthropic.com/v1/', 'ANTHROPIC_API_KEY'],
  ['anthropic', 'https://gateway.test', undefined],
  ['openai', undefined, 'OPENAI_API_KEY'],
  ['openai', 'https://eu.api.openai.com/v1', 'OPENAI_API_KEY'],
  ['openai', 'http://api.openai.com/v1', undefined],
  ['openai', 'https://api.openai.com.other.test/v1', undefined],
  ['openai', 'https://api.openai.com@other.test/v1', undefined],
  ['openai', 'http://127.0.0.1:1234/v1', undefined],
  ['ollama', undefined, undefined],
])('%s at %s takes its key from %s', (provider, base_url, variable) => {
  expect(defaultKeyVariable({ provider, base_url })).toBe(variable)
})

test.each<[Provider, string, string]>([
  ['anthropic', 'https://gateway.test/anthropic/v1/', 'https://gateway.test/anthropic'],
  ['openai', 'http://host.test:1234/v1/chat/completions', 'http://host.test:1234/v1'],
  ['openai', 'https://me:secret@host.test/v1/?key=secret', 'https://host.test/v1'],
  ['ollama', 'http://host.test:11434/v1', 'http://host.test:11434'],
])('%s forgives the address %s', (provider, base_url, expected) => {
  expect(baseUrl({ provider, base_url })).toBe(expected)
})

test('the Responses API is the default for OpenAI itself, and for nobody else', () => {
  const config = { provider: 'openai', model: 'x' } as const
  const changes = [{}, { api: 'chat' } as const, { base_url: 'https://host.test/v1' }]
  expect(changes.map((change) => openAiApi({ ...config, ...change }))).toEqual(['responses', 'chat', 'chat'])
})
