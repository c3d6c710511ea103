import { describe, expect, test } from 'vitest'
import type { MessageBody } from '@shared/messages'
import { answered, FORMATS, onHost, READ, setUp, shown, user } from './testing/harness'
import type { Format, SeenRequest, Traits } from './testing/harness'

const LEVELS = [undefined, 'off', 'on', 'high'] as const
const FIELDS = /think|reasoning|chat_template_kwargs|output_config/
const fieldsOf = ({ body }: SeenRequest) =>
  Object.fromEntries(Object.entries(body).filter(([name]) => FIELDS.test(name)))

const adaptive = { thinking: { type: 'adaptive', display: 'summarized' } }
const disabled = { thinking: { type: 'disabled' } }
const budget = (budget_tokens: number) => ({ thinking: { type: 'enabled', budget_tokens } })
const effort = (reasoning_effort: string) => ({ reasoning_effort })
const qwen = (level: string) => ({
  ...effort(level),
  chat_template_kwargs: { enable_thinking: level !== 'none' },
})
const summary = (more = {}) => ({ reasoning: { summary: 'auto', ...more } })
const EFFORTS = ['none', 'medium', 'high']

test.each<[Format, Partial<Traits>, object[]]>([
  ['anthropic', {}, [adaptive, disabled, adaptive, { ...adaptive, output_config: { effort: 'high' } }]],
  ['anthropic', { thinking: 'budgeted' }, [budget(10_000), disabled, budget(10_000), budget(24_000)]],
  ['anthropic', { thinking: 'none' }, [{}, {}, {}, {}]],
  [
    'responses',
    {},
    [
      summary(),
      { reasoning: { effort: 'none' } },
      summary({ effort: 'medium' }),
      summary({ effort: 'high' }),
    ],
  ],
  ['chat', { describesAs: 'llama.cpp' }, [{}, ...EFFORTS.map(qwen)]],
  ['chat', { describesAs: 'llama.cpp', thinking: 'none' }, [{}, {}, {}, {}]],
  ['chat', { describesAs: 'vllm' }, [{}, ...EFFORTS.map(qwen)]],
  ['chat', { describesAs: 'lm-studio' }, [{}, ...EFFORTS.map(effort)]],
  [
    'chat',
    { describesAs: 'openrouter' },
    [{}, ...[{ enabled: false }, { enabled: true }, { effort: 'high' }].map((reasoning) => ({ reasoning }))],
  ],
  ['chat', {}, [{}, ...EFFORTS.map((level) => ({ ...qwen(level), enable_thinking: level !== 'none' }))]],
  ['ollama', {}, [true, false, true, 'high'].map((think) => ({ think }))],
  ['ollama', { thinking: 'none' }, [{}, {}, {}, {}]],
])('%s with %j gets its own fields for each level', async (format, traits, expected) => {
  const { server, ask } = await setUp(format, traits)
  for (const thinking of LEVELS) {
    server.script({})
    await ask(undefined, { thinking })
  }
  expect([server.requests.map(fieldsOf), server.rejections]).toEqual([expected, []])
})

test.each([
  ['https://api.openai.com/v1', effort('none')],
  ['https://dashscope-intl.aliyuncs.com/v1', { enable_thinking: false }],
  ['https://api.deepseek.com/v1', disabled],
])('%s gets only its own switch', async (address, fields) => {
  const base = await setUp('chat')
  base.server.script({})
  await onHost(address, 'scripted', base).ask(undefined, { thinking: 'off' })
  expect(fieldsOf(base.last())).toEqual(fields)
})

const GATEWAY = { describesModels: false }
test.each<[Format, Partial<Traits>, object]>([
  ['anthropic', { thinkingOff: 'between_tools' }, { thinking: { type: 'between_tools' } }],
  ['anthropic', { thinkingOff: 'between_tools', ...GATEWAY }, { thinking: { type: 'between_tools' } }],
  ['anthropic', { thinkingOff: 'never', ...GATEWAY }, { output_config: { effort: 'low' } }],
  ['responses', { efforts: ['minimal', 'low'] }, summary({ effort: 'minimal' })],
  ['responses', { efforts: ['low'] }, summary({ effort: 'low' })],
  ['responses', { thinking: 'none' }, {}],
  ['chat', { unknownFields: ['enable_thinking'], efforts: ['low'] }, effort('low')],
  ['chat', { unknownFields: ['chat_template_kwargs', 'reasoning_effort'] }, { enable_thinking: false }],
  ['chat', { describesAs: 'openrouter', unknownFields: ['reasoning'] }, {}],
  ['ollama', { unknownFields: ['think'] }, {}],
])('%s with %j gets the nearest thing to off, learnt once and quietly', async (format, traits, fields) => {
  const { server, ask, events, last } = await setUp(format, traits)
  server.script({}, {})
  await ask(undefined, { thinking: 'off' })
  expect(events).toEqual([])
  server.rejections.length = 0
  await ask(undefined, { thinking: 'off' })
  expect([fieldsOf(last()), server.rejections]).toEqual([fields, []])
})

test.each([
  ['chat', 400, 'Invalid request.', {}],
  ['chat', 500, 'Jinja Exception: Unexpected reasoning effort high.', effort('high')],
  ['ollama', 400, 'think value "high" is not supported for this model', { think: true }],
] as const)('%s answers high with %i "%s", and the turn goes on', async (format, status, message, fields) => {
  const { server, ask, events, last } = await setUp(format, { describesAs: 'llama.cpp' })
  server.script({ error: { status, message } }, {})
  await ask(undefined, { thinking: 'high' })
  expect([fieldsOf(last()), events]).toEqual([fields, []])
})

test('a refusal that has another cause costs no switch', async () => {
  const { server, ask, last } = await setUp('chat', { describesAs: 'lm-studio' })
  const refusal = { error: { status: 400, message: 'Invalid request.' } }
  server.script(refusal, refusal, {})
  await expect(ask(undefined, { thinking: 'off' })).rejects.toMatchObject({ code: 'bad_request' })
  await ask(undefined, { thinking: 'off' })
  expect(fieldsOf(last())).toEqual(effort('none'))
})

describe.each(FORMATS)('%s', (format) => {
  test.each(['adaptive', 'budgeted'] as const)(
    'changing the level within a turn keeps each request valid, and extends the last (%s)',
    async (kind) => {
      const { server, ask, last } = await setUp(format, { thinking: kind })
      const history: MessageBody[] = [user('Hi')]
      let before: unknown[] = []
      for (const thinking of ['off', 'on', 'next turn', 'high', 'off', 'on', undefined] as const) {
        if (thinking === 'next turn') {
          server.script({ text: 'Done.' })
          history.push(await ask(history), user('More'))
          continue
        }
        server.script({ thinking: thinking === 'off' ? undefined : 'Hmm.', calls: [READ] })
        history.push(...answered(await ask(history, { thinking })))
        const { system, instructions, input, messages = input } = last().body
        const sent = [system ?? instructions, ...[messages].flat()].map((unit) =>
          JSON.stringify(unit, (key, value) => (key === 'cache_control' ? undefined : value)),
        )
        expect(sent.slice(0, before.length)).toEqual(before)
        before = sent
      }
      expect(server.rejections).toEqual([])
    },
  )
})

test.each([
  ['qwen3', ['One /no_think', 'Two /think', 'Three']],
  ['llama', ['One', 'Two', 'Three']],
])('where LM Studio has no switch for a model of the architecture %s, it is sent %j', async (arch, texts) => {
  const model = 'qwen3-by-name'
  const { server, connection, through, last } = await setUp('chat', { models: [model] }, { model })
  const described = { data: [{ id: model, arch, state: 'loaded' }] }
  const history: MessageBody[] = []
  for (const [text, thinking] of [
    ['One', 'off'],
    ['Two', 'on'],
    ['Three', 'on'],
  ] as const) {
    // A new model each time, as after a restart.
    const { ask } = through((url, init) =>
      url.endsWith('/api/v0/models')
        ? Promise.resolve(Response.json(described))
        : connection.fetch(url, init),
    )
    server.script({ text: 'Yes.' })
    history.push(user(text))
    history.push(await ask(history, { thinking }))
  }
  const said = ({ messages }: SeenRequest) =>
    messages.flatMap(({ role, text }) => (role === 'user' ? text : []))
  expect(server.requests.map(said)).toEqual([texts.slice(0, 1), texts.slice(0, 2), texts])
  expect(last().system).not.toContain('think')
})

test.each([
  ['off', undefined, 'off', 'on'],
  [undefined, 'on', 'off', 'high'],
] as const)(
  'a template that opens <think> itself is read rightly through %s, %s, %s and %s',
  async (...levels) => {
    const { server, ask, events } = await setUp('chat', { chatThinking: 'open_tag' })
    const history: MessageBody[] = []
    for (const [index, thinking] of levels.entries()) {
      const thinks = index % 2 === 1
      server.script({ thinking: thinks ? 'Hmm.' : undefined, text: 'Yes.' })
      history.push(user('Well?'))
      const reply = await ask(history, { thinking })
      expect(reply.parts).toEqual([
        ...(thinks ? [{ type: 'thinking', text: 'Hmm.' }] : []),
        { type: 'text', text: 'Yes.' },
      ])
      if (!thinks) expect(shown(events, 'thinking')).toBe('')
      history.push(reply)
    }
  },
)
