import { expect, test } from 'vitest'
import { textOf } from '@shared/messages'
import { png, setUp, user } from '../testing/harness'
import { factsOf } from './facts'

test.each([
  [8192, undefined, 8192],
  [262_144, undefined, 32_768],
  [262_144, 65_536, 65_536],
  [8192, 65_536, 8192],
])(
  'a model of %i tokens with context_window %s gets num_ctx %i',
  async (contextWindow, context_window, num_ctx) => {
    const { server, ask, last, model } = await setUp('ollama', { contextWindow }, { context_window })
    server.script({})
    await ask()
    expect(last().body).toMatchObject({ options: { num_ctx }, truncate: false, shift: false })
    expect((await model.facts(new AbortController().signal)).context_window).toBe(num_ctx)
  },
)

test("a Modelfile's own num_ctx counts where the config has none", () => {
  const parameters = 'stop    "<|im_end|>"\nnum_ctx    65536'
  expect([factsOf({ parameters }).context, factsOf({ parameters }, 4096).context]).toEqual([65_536, 4096])
})

test.each([
  ['adaptive', true],
  ['none', undefined],
] as const)('with %s thinking, think is %s', async (thinking, think) => {
  const { server, ask, last } = await setUp('ollama', { thinking })
  server.script({})
  await ask()
  expect([last().body.think, server.rejections]).toEqual([think, []])
})

test('a prompt that would lose its start is never sent', async () => {
  const { server, ask } = await setUp('ollama', {}, { context_window: 2048 })
  await expect(ask([user('字'.repeat(2500))])).rejects.toMatchObject({
    code: 'context_overflow',
    message: expect.stringContaining('raise models.mine.context_window'),
  })
  expect(server.requests).toEqual([])
})

test('a model without tools is found out first, and is sent none', async () => {
  const { server, ask, facts, last } = await setUp('ollama', { tools: false })
  server.script({ text: 'Yes.' })
  expect([textOf(await ask()), (await facts()).tools]).toEqual(['Yes.', false])
  expect([last().tools, server.rejections]).toEqual([[], []])
})

test('reads lines and characters that are split between chunks', async () => {
  const { server, ask } = await setUp('ollama')
  const bytes = Buffer.from('{"message":{"content":"é🙂"}}\r\n\n{"done":true,"eval_count":2}')
  server.script({ raw: [...bytes].map((byte) => Uint8Array.of(byte)), chunkDelayMs: 1 })
  expect(await ask()).toMatchObject({ parts: [{ text: 'é🙂' }], usage: { output_tokens: 2 } })
})

test('tags that Ollama leaves in the content are shown as thinking', async () => {
  const { server, ask } = await setUp('ollama', { thinking: 'none' })
  server.script({ text: '<think>\nLet me see.\n</think>\n\nYes.' })
  expect((await ask()).parts).toEqual([
    { type: 'thinking', text: 'Let me see.' },
    { type: 'text', text: 'Yes.' },
  ])
})

test.each([404, 405, 501])('a gateway that answers /api/show with %i still serves', async (catalogFault) => {
  const { server, ask } = await setUp('ollama', { catalogFault })
  server.script({ text: 'Yes.' })
  expect(textOf(await ask())).toBe('Yes.')
})

test('a call that Ollama cannot parse is tried again, whatever words it holds', async () => {
  const { server, ask, last } = await setUp('ollama')
  const error = `error parsing tool call: raw='{"text": "image: prompt is too long', err=unexpected end`
  server.script({ raw: [JSON.stringify({ error })] }, { text: 'Yes.' })
  expect(textOf(await ask([user('Look', png())]))).toBe('Yes.')
  expect(last().messages[0]?.images).toHaveLength(1)
})
