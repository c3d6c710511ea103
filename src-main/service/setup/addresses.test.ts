import fc from 'fast-check'
import { expect, test } from 'vitest'
import { ModelName } from '@shared/settings'
import { ServerId } from '@shared/setup'
import { addressOf, recipientAt } from './addresses'
import { freeName } from './entries'
import { offersFor } from './offers'

const urls = (env: NodeJS.ProcessEnv) => ServerId.options.map((id) => addressOf(id, env)?.base_url)

test('the usual addresses are on loopback', () => {
  expect(urls({})).toEqual(['http://127.0.0.1:11434', 'http://127.0.0.1:1234/v1', 'http://127.0.0.1:8080/v1'])
})

test.each([
  ['', 'http://127.0.0.1:11434'],
  ['0.0.0.0', 'http://127.0.0.1:11434'],
  ['0.0.0.0:5000', 'http://127.0.0.1:5000'],
  [':5000', 'http://127.0.0.1:5000'],
  ['5000', 'http://127.0.0.1:5000'],
  [' "localhost:5000" ', 'http://localhost:5000'],
  ['::', 'http://[::1]:11434'],
  ['::1', 'http://[::1]:11434'],
  ['[::1]', 'http://[::1]:11434'],
  ['[::]:5000', 'http://[::1]:5000'],
  ['box.test', 'http://box.test:11434'],
  ['http://box.test', 'http://box.test'],
  ['http://0.0.0.0:5000/', 'http://127.0.0.1:5000'],
  ['https://box.test/ollama/', 'https://box.test/ollama'],
  ['ollama.com', 'https://ollama.com'],
])('OLLAMA_HOST=%s means %s', (OLLAMA_HOST, url) => {
  expect(addressOf('ollama', { OLLAMA_HOST })?.base_url).toBe(url)
})

test.each(['two words', 'ftp://box.test', 'box.test:99999'])(
  'OLLAMA_HOST=%s is named as wrong',
  (OLLAMA_HOST) => {
    expect(() => addressOf('ollama', { OLLAMA_HOST })).toThrow('OLLAMA_HOST is not an address')
  },
)

test('LOOM_LOCAL_SERVERS replaces all the usual addresses', () => {
  expect(urls({ LOOM_LOCAL_SERVERS: 'none', OLLAMA_HOST: 'box.test' })).toEqual([
    undefined,
    undefined,
    undefined,
  ])
  expect(urls({ LOOM_LOCAL_SERVERS: ' LMStudio = http://a.test/v1/ , llama.cpp=http://b.test:1,' })).toEqual([
    undefined,
    'http://a.test/v1',
    'http://b.test:1/v1',
  ])
})

test.each(['off', 'vllm=http://a.test', 'ollama=a.test:1', 'ollama='])(
  'LOOM_LOCAL_SERVERS=%s is refused',
  (list) => {
    expect(() => urls({ LOOM_LOCAL_SERVERS: list })).toThrow('Set it to "none", or to a list')
  },
)

test.each([
  ['http://localhost:1', null],
  ['http://[::1]:1', null],
  ['http://192.168.1.5:1', { host: '192.168.1.5' }],
  ['http://127.0.0.1.box.test', { host: '127.0.0.1.box.test' }],
  ['https://ollama.com', { host: 'ollama.com', company: 'Ollama' }],
])('what is sent to %s goes to %j', (base_url, recipient) => {
  expect(recipientAt({ provider: 'ollama', base_url })).toEqual(recipient)
})

test.each([
  [2, undefined],
  [7.6, 'qwen3:4b'],
  [15.3, 'qwen3:8b'],
  [128, 'qwen3-coder:30b'],
])('with %d GB, Ollama is to fetch %s', (gigabytes, model) => {
  expect(offersFor(gigabytes * 1024 ** 3).find(({ recommended }) => recommended)?.model).toBe(model)
})

test('any model gets a valid name that is not taken', () => {
  const ids = fc.oneof(
    fc.string({ unit: 'grapheme', maxLength: 200 }),
    fc.constantFrom('a', 'x/a:latest', 'a-2', 'constructor', '<<'),
  )
  fc.assert(
    fc.property(fc.array(ids), (all) => {
      const models = Object.create(null)
      for (const model of all) {
        const name = freeName({ models }, model)
        expect(ModelName.parse(name)).toBe(name)
        models[name] = { provider: 'ollama', model }
      }
      expect(Object.keys(models)).toHaveLength(all.length)
    }),
    { seed: 5, numRuns: 50 },
  )
})
