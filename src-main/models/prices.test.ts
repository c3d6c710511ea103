import { expect, test } from 'vitest'
import { onHost, setUp, sse } from './testing/harness'

test("OpenAI's price and context come from the shipped data, with no request", async () => {
  const { facts, asked } = onHost('https://api.openai.com/v1', 'gpt-4o', await setUp('responses'))
  expect(await facts()).toEqual({
    context_window: 128_000,
    price: { input: 2.5, output: 10, cache_read: 1.25 },
    reported: ['context_window', 'price'],
  })
  expect(asked).toEqual([])
})

test("the server's context counts before the shipped one, and a tiered price is its first tier", async () => {
  const base = await setUp('anthropic', { contextWindow: 50_000, models: ['claude-sonnet-4-5'] })
  expect(await onHost('https://api.anthropic.com', 'claude-sonnet-4-5', base).facts()).toMatchObject({
    context_window: 50_000,
    price: { input: 3, output: 15, cache_read: 0.3, cache_write: 3.75 },
  })
})

test('the config overrules the shipped data', async () => {
  const own = { context_window: 500_000, price: { input: 1, output: 1 } }
  const { facts } = onHost('https://api.openai.com/v1', 'gpt-4o', await setUp('chat', {}, own))
  expect(await facts()).toEqual({ ...own, reported: [] })
})

test.each([
  ['https://api.openai.com/v1', 'a-model-of-next-year'],
  ['https://api.openai.com.example.org/v1', 'gpt-4o'],
  ['https://gateway.example/https://api.openai.com/v1', 'gpt-4o'],
  ['https://localhost/v1', 'gpt-4o'],
  ['http://192.168.1.9/v1', 'gpt-4o'],
])('%s with %s has no price', async (address, model) => {
  expect(await onHost(address, model, await setUp('chat')).facts()).toEqual({ reported: [] })
})

test("another vendor's host has its price, and is asked only for its list", async () => {
  const { facts, asked } = onHost('https://api.deepseek.com/v1', 'deepseek-chat', await setUp('chat'))
  expect((await facts()).price?.output).toBeGreaterThan(0)
  expect(asked).toEqual(['https://api.deepseek.com/v1/models'])
})

const counts = { prompt_tokens: 100, completion_tokens: 10, total_tokens: 110 }
const chat = (usage: object, more = {}) =>
  sse({ choices: [{ delta: {}, finish_reason: 'stop' }], usage: { ...counts, ...usage }, ...more })

test.each([
  [
    'llama.cpp',
    'chat',
    chat({ prompt_tokens_details: { cached_tokens: 60 } }, { timings: { cache_n: 60 } }),
    {},
  ],
  ['an older llama.cpp', 'chat', chat({}, { timings: { cache_n: 60, prompt_n: 40 } }), {}],
  ['DeepSeek', 'chat', chat({ prompt_cache_hit_tokens: 60 }), {}],
  ['Gemini', 'chat', chat({ completion_tokens: 2, prompt_tokens_details: { cached_tokens: 60 } }), {}],
  [
    'OpenRouter',
    'chat',
    chat({ prompt_tokens_details: { cached_tokens: 60, cache_write_tokens: 30 } }),
    { cache_write_tokens: 30 },
  ],
  [
    'Anthropic',
    'anthropic',
    sse(
      {
        type: 'message_start',
        message: {
          usage: { input_tokens: 10, cache_read_input_tokens: 60, cache_creation_input_tokens: 30 },
        },
      },
      { type: 'message_delta', delta: { stop_reason: 'end_turn' }, usage: { output_tokens: 10 } },
    ),
    { cache_write_tokens: 30 },
  ],
  [
    'Responses',
    'responses',
    sse({
      type: 'response.completed',
      response: {
        usage: { input_tokens: 100, output_tokens: 10, input_tokens_details: { cached_tokens: 60 } },
      },
    }),
    {},
  ],
  [
    'Ollama',
    'ollama',
    ['{"done":true,"prompt_eval_count":100,"prompt_eval_cached_count":60,"eval_count":10}'],
    {},
  ],
] as const)(
  'the usage of %s counts the whole prompt, its cached part and all output',
  async (_name, format, raw, more) => {
    const { server, ask } = await setUp(format)
    server.script({ raw: [...raw] })
    const usage = {
      input_tokens: 100,
      output_tokens: 10,
      cache_read_tokens: 60,
      cache_write_tokens: 0,
      ...more,
    }
    expect((await ask()).usage).toEqual(usage)
  },
)
