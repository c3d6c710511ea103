import { describe, expect, test } from 'vitest'
import { textOf } from '@shared/messages'
import { faultOf } from './fault'
import { toModelError } from './model-error'
import { contextSizeIn } from './refusals'
import { FORMATS, network, setUp, sse, user } from './testing/harness'

const OVERFLOW = { code: 'context_overflow' }
const words = (tokens: number) => [user('word'.repeat(tokens))]

test.each<[string | object, number | undefined]>([
  ['prompt is too long: 213462 tokens > 200000 maximum', 200_000],
  ['input length and `max_tokens` exceed context limit: 199000 + 8192 > 200000', 200_000],
  [
    "This model's maximum context length is 8,192 tokens. However, your messages resulted in 9000 tokens.",
    8192,
  ],
  [
    'Input tokens exceed the configured limit of 272000 tokens. Your messages resulted in 300000 tokens.',
    272_000,
  ],
  ['Your input exceeds the context window of this model.', undefined],
  ['request (931 tokens) exceeds the available context size (512 tokens), try increasing it', 512],
  [{ message: 'the request exceeds the available context size', n_prompt_tokens: 931, n_ctx: 512 }, 512],
  ['the input length exceeds the context length', undefined],
  ['The decoder prompt (length 9000) is longer than the maximum model length of 8192.', 8192],
  ["You passed 9000 input tokens. However, the model's context length is only 8192 tokens", 8192],
  ["The input (9000 tokens) is longer than the model's context length (8192 tokens).", 8192],
  ['Cannot truncate prompt with n_keep (15028) >= n_ctx (7424)', 7424],
  ['The number of tokens to keep is greater than the context length (n_keep: 10247 >= n_ctx: 4096).', 4096],
  [
    'Trying to keep the first 9000 tokens when context the overflows. However, the model is loaded with context length of only 4096 tokens',
    4096,
  ],
  ['Prompt contains 40000 tokens, too large for model with 32768 maximum context length', 32_768],
  ['The input token count (1196265) exceeds the maximum number of tokens allowed (1048575).', 1_048_575],
  ["This model's maximum prompt length is 131072 but the request contains 537812 tokens.", 131_072],
  ['Range of input length should be [1, 30720]', 30_720],
])('%j is an overflow of a context of %s', (error, size) => {
  const config = { provider: 'openai', model: 'x' } as const
  const connection = { name: 'mine', config, apiKey: undefined, fetch: network.plainFetch }
  const fault = faultOf({ error }, connection)
  expect([toModelError(fault, connection).code, contextSizeIn(fault)]).toEqual(['context_overflow', size])
})

describe.each(FORMATS)('%s', (format) => {
  test('the size that an overflow names is reported from then on', async () => {
    const { server, ask, facts } = await setUp(format, {}, { context_window: 20_000 })
    const message = 'request (931 tokens) exceeds the available context size (512 tokens), try increasing it'
    server.script({ error: { status: 400, message } })
    await expect(ask()).rejects.toMatchObject(OVERFLOW)
    expect(await facts()).toMatchObject({
      context_window: 512,
      reported: expect.arrayContaining(['context_window']),
    })
  })

  test('an overflow inside the stream is one too', async () => {
    const { server, ask } = await setUp(format)
    const error = { code: 500, message: 'Context size has been exceeded.', type: 'server_error' }
    server.script({ raw: format === 'ollama' ? [JSON.stringify({ error: error.message })] : sse({ error }) })
    await expect(ask()).rejects.toMatchObject(OVERFLOW)
  })

  test('the prompt and the limit on the reply fit a context of 8,192 together', async () => {
    const { server, ask } = await setUp(
      format,
      { contextWindow: 8192, countsOutput: true, thinking: 'budgeted' },
      { context_window: 8192, max_output_tokens: 16_000 },
    )
    for (const tokens of [1, 3000, 6000, 7700]) {
      for (const thinking of ['off', 'on', 'high'] as const) {
        server.script({})
        await ask(words(tokens), { expectedTokens: tokens, thinking })
      }
    }
    expect(server.rejections).toEqual([])
  })

  test('a reply that the full context cut short is an overflow, unless the reply itself filled it', async () => {
    const { server, ask } = await setUp(format, { contextWindow: 4000 }, { context_window: 4000 })
    const cut = (tokens: number) => ({ text: 'word'.repeat(tokens), stop: 'length' as const })
    server.script(cut(900), cut(900), cut(10), cut(5100))
    await expect(ask(words(3000))).rejects.toMatchObject(OVERFLOW)
    const others = [await ask(words(3000), { purpose: 'summary' }), await ask(words(3000)), await ask()]
    expect(others.map(({ stop }) => stop)).toEqual(['length', 'length', 'length'])
  })
})

test.each(['anthropic', 'chat', 'responses'] as const)(
  '%s: a limit that does not fit an unknown context is lowered, with no compaction',
  async (format) => {
    const traits = { contextWindow: 8192, countsOutput: true, describesModels: false }
    const { server, ask } = await setUp(format, traits, { max_output_tokens: 16_000 })
    server.script({ text: 'Yes.' })
    expect([textOf(await ask()), server.requests.length]).toEqual(['Yes.', 2])
  },
)

test("Anthropic's stop reason for a full context is an overflow", async () => {
  const { server, ask } = await setUp('anthropic')
  const start = { type: 'content_block_start', content_block: { type: 'text', text: 'Half' } }
  server.script({
    raw: sse(start, { type: 'message_delta', delta: { stop_reason: 'model_context_window_exceeded' } }),
  })
  await expect(ask()).rejects.toMatchObject(OVERFLOW)
})

test.each([
  [
    "an older llama.cpp's error field",
    ['error: {"code":400,"message":"the request exceeds the available context size"}\n\n'],
  ],
  ["LM Studio's empty reply", sse({ choices: [{ finish_reason: 'stop' }], usage: { prompt_tokens: 9000 } })],
])('%s is an overflow', async (_name, raw) => {
  const { server, ask } = await setUp('chat', { describesAs: 'lm-studio', contextWindow: 8192 })
  server.script({ raw: [...raw, 'data: [DONE]\n\n'] })
  await expect(ask()).rejects.toMatchObject(OVERFLOW)
})

test("Ollama's check trusts the corrected size over its own estimate", async () => {
  const { server, ask } = await setUp('ollama', { contextWindow: 8192 })
  server.script({ text: 'Yes.' })
  await expect(ask(words(7500))).rejects.toMatchObject(OVERFLOW)
  await expect(ask(words(10), { expectedTokens: 8100 })).rejects.toMatchObject(OVERFLOW)
  expect(textOf(await ask(words(7500), { expectedTokens: 7550 }))).toBe('Yes.')
})

test('a reply that llama.cpp calls completed at the last token of its context is an overflow', async () => {
  const { server, ask } = await setUp('responses', { describesAs: 'llama.cpp', contextWindow: 512 })
  const response = { status: 'completed', usage: { input_tokens: 497, output_tokens: 15 } }
  server.script({ raw: sse({ type: 'response.completed', response }) })
  await expect(ask()).rejects.toMatchObject(OVERFLOW)
})
