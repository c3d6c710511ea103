import fc from 'fast-check'
import { expect, test } from 'vitest'
import { readOldStudio, readProps, readRunning, readStudio } from './local-servers'
import { readModelList } from './model-list'

test.each<[string, object, object]>([
  ['Groq', { context_window: 131_072, max_completion_tokens: 32_768 }, { context_window: 131_072 }],
  [
    'Mistral, by an alias',
    {
      id: 'm-2505',
      aliases: ['m'],
      max_context_length: 32_000,
      capabilities: { function_calling: true, vision: false },
    },
    { context_window: 32_000, tools: true, vision: false },
  ],
  [
    'a price in an unknown unit',
    { context_length: 4096, pricing: { prompt: 2, completion: 3 } },
    { context_window: 4096 },
  ],
  ['a price that varies', { pricing: { prompt: '-1', completion: '-1' } }, {}],
  ['a free model', { pricing: { prompt: '0', completion: '0' } }, { price: { input: 0, output: 0 } }],
  [
    'a price for writing the cache',
    { pricing: { prompt: '0.0000011', completion: '0.0000044', input_cache_write: '0.00000375' } },
    { price: { input: 1.1, output: 4.4, cache_write: 3.75 } },
  ],
  ['odd fields', { context_length: 0, capabilities: ['chat'], supported_parameters: [] }, {}],
  ["llama.cpp's trained length", { meta: { n_ctx_train: 131_072 } }, {}],
])('reads the list of models: %s', (_name, entry, facts) => {
  const entries = [{ id: 'other', context_length: 1 }, 'junk', { id: 'm', ...entry }]
  expect([readModelList({ data: entries }, 'm'), readModelList(entries, 'm')]).toEqual([facts, facts])
})

test.each([
  [{ chat_template_caps: { supports_tools: false, supports_tool_calls: false } }, false],
  [{ chat_template_caps: { supports_tools: false, supports_tool_calls: true } }, false],
  [{ chat_template_caps: { supports_tools: false }, chat_template_tool_use: '{{ tools }}' }, true],
  [{}, undefined],
])('llama.cpp drops tools that the template cannot hold, so %j means tools: %s', (props, tools) => {
  expect(readProps({ default_generation_settings: { n_ctx: 512 }, ...props })?.tools).toBe(tools)
})

test('LM Studio gives the context of the instance that is named', () => {
  const loaded_instances = [4096, 16_384].map((context_length, index) => ({
    id: index ? 'm:2' : 'm',
    config: { context_length },
  }))
  const models = [{ key: 'm', max_context_length: 131_072, loaded_instances }]
  expect(['m', 'm:2'].map((id) => readStudio({ models }, id)?.context_window)).toEqual([4096, 16_384])
})

test('an older LM Studio gives the loaded context too', () => {
  const entry = {
    id: 'm',
    type: 'vlm',
    state: 'loaded',
    max_context_length: 131_072,
    loaded_context_length: 4096,
  }
  expect(readOldStudio({ data: [{ ...entry, capabilities: ['tool_use'] }] }, 'm')).toMatchObject({
    context_window: 4096,
    vision: true,
    tools: true,
  })
})

test("behind Ollama's compatible API, the context is the one that the model runs with", () => {
  expect(readRunning({ models: [{ name: 'm:latest', context_length: 4096 }] }, 'm')?.context_window).toBe(
    4096,
  )
})

test('no document makes a reader fail', () => {
  const readers = [readModelList, readOldStudio, readProps, readRunning, readStudio]
  const documents = fc.jsonValue().chain((value) => fc.constantFrom(value, { data: value, models: value }))
  const property = fc.property(documents, (document) => {
    for (const read of readers) expect(read(document, 'm')?.context_window).toBeUndefined()
  })
  fc.assert(property, { seed: 5 })
})
