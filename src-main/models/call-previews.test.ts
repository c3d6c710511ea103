import fc from 'fast-check'
import { expect, onTestFinished, test, vi } from 'vitest'
import { previewOf, TAIL_CHARS } from '@shared/call-preview'
import type { StreamEvent } from '@shared/events'
import { applyEvent, IDLE } from '@shared/live'
import { callsOf } from '@shared/messages'
import { gate } from '../../e2e/model-server/gate'
import { HIDDEN_KEY, rememberKey } from '../known-keys'
import { CallPreviews } from './call-previews'
import { Draft } from './draft'
import { CallAssembler } from './openai/chat-calls'
import { onHost, setUp, TOOLS } from './testing/harness'

const tools = [
  ...TOOLS,
  ...['write_file', 'shell_execute'].map((name) => ({ name, description: name, parameters: {} })),
]
const signal = new AbortController().signal
const CONTENT = 'one 😀\n"two"\nthree\n'
const WRITE = { name: 'write_file', arguments: { path: 'a.txt', content: CONTENT } }

const previews = (events: StreamEvent[]) =>
  events.reduce(applyEvent, IDLE).draft.map(({ preview }) => preview)
const tails = (events: StreamEvent[]) => previews(events).map((preview) => preview?.texts[0]?.tail)

test.each(['anthropic', 'chat', 'responses'] as const)(
  '%s: a file shows as far as the model has written it',
  async (format) => {
    const { server, ask, events } = await setUp(format)
    const rest = gate()
    server.script({ calls: [{ ...WRITE, pause: { after: 'two', until: rest.held } }] })
    const reply = ask(undefined, { tools })
    await expect
      .poll(() => previews(events))
      .toMatchObject([{ path: 'a.txt', texts: [{ tail: 'one 😀\n"two' }] }])
    rest.open()
    const stored = callsOf(await reply).map((call) => previewOf(call.name, call.arguments))
    expect(tails(events)).toEqual([CONTENT])
    expect(previews(events)).toEqual(stored)
  },
)

test('calls that arrive in turns each keep their own text, and a retry drops what came before', async () => {
  const { server, ask, events } = await setUp('chat')
  const run = { name: 'shell_execute', arguments: { command: 'npm test -- --run' } }
  server.script(
    { calls: [run], breaks: 'early' },
    { calls: [{ name: 'read_file', arguments: { path: 'b' } }, WRITE, run], interleaved: true },
  )
  await ask(undefined, { tools })
  expect(tails(events)).toEqual([undefined, CONTENT, 'npm test -- --run'])
})

test.each([
  ['JSON', `<tool_call>${JSON.stringify(WRITE).replace(/three.*/, '')}`],
  [
    'tags',
    '<tool_call>\n<function=write_file>\n<parameter=path>\na.txt\n</parameter>\n<parameter=content>\none 😀\n"two"\n\n</param',
  ],
])('a call that is written as text, in %s, shows too', async (_, text) => {
  const { server, ask, events } = await setUp('chat')
  const rest = gate()
  server.script({ text, hold: rest.held })
  const reply = ask(undefined, { tools })
  await expect
    .poll(() => previews(events))
    .toMatchObject([{ path: 'a.txt', texts: [{ tail: 'one 😀\n"two"\n' }] }])
  rest.open()
  await reply
})

test('only Anthropic itself is asked to stream a file as it is written, until it refuses that', async () => {
  const eagerTools = ({ body }: { body: Record<string, unknown> }) =>
    JSON.stringify(body.tools).split('"eager_input_streaming":true').length - 1
  const gateway = await setUp('anthropic')
  const vendor = onHost('https://api.anthropic.com', gateway.connection.config.model, gateway)
  gateway.server.script({ text: 'a' }, { text: 'b' }, { text: 'c' })
  await gateway.ask(undefined, { tools })
  expect(eagerTools(gateway.last())).toBe(0)
  await vendor.ask(undefined, { tools })
  expect(eagerTools(gateway.last())).toBe(2)
  gateway.server.traits.unknownFields = ['eager_input_streaming']
  await vendor.ask(undefined, { tools })
  expect(eagerTools(gateway.last())).toBe(0)
})

test('no event holds a part of a known key, or half a character, wherever the chunks end', () => {
  const key = 'sk-Q1W2E3R4T5Y6-sk'
  rememberKey(key)
  const piece = fc.constantFrom(key, 'sk-', 's', ' ', '😀')
  const property = fc.property(
    fc.array(piece, { minLength: 1 }),
    fc.integer({ min: 1, max: 25 }),
    (pieces, size) => {
      const events: StreamEvent[] = []
      const calls = new CallPreviews({ signal, onEvent: (event) => events.push(event) })
      const feed = calls.begin('write_file')
      const json = JSON.stringify({ content: pieces.join('') })
      for (let at = 0; at < json.length; at += size) {
        feed('write_file', json.slice(at, at + size))
        calls.flush()
      }
      expect(JSON.stringify(events)).not.toMatch(/[QWERTY]|\\ud/)
      expect(tails(events)).toEqual([pieces.join('').replaceAll(key, HIDDEN_KEY)])
    },
  )
  fc.assert(property, { seed: 1, numRuns: 200 })
})

test('a megabyte in tiny chunks makes few small events, also where the server repeats the name', () => {
  vi.useFakeTimers()
  onTestFinished(() => void vi.useRealTimers())
  const events: StreamEvent[] = []
  const options = { signal, onEvent: (event: StreamEvent) => events.push(event) }
  const calls = new CallPreviews(options)
  const assembler = new CallAssembler(new Draft(options, calls), ['write_file'])
  const content = 'if (a) { b() }\n'.repeat(70_000)
  const json = JSON.stringify({ path: 'a.js', content })
  for (let at = 0; at < json.length; at += 8) {
    assembler.add({ index: 0, function: { name: 'write_file', arguments: json.slice(at, at + 8) } })
    if (at % 80_000 === 0) vi.advanceTimersByTime(1000)
  }
  calls.flush()
  expect(JSON.stringify(events).length).toBeLessThan(content.length / 8)
  expect(previews(events)).toMatchObject([{ texts: [{ tail: content.slice(-TAIL_CHARS), breaks: 70_000 }] }])
  expect(vi.getTimerCount()).toBe(0)
})

test('a failure names the model that it is of', async () => {
  const { server, ask } = await setUp('chat')
  server.script({ error: { status: 401 } })
  await expect(ask()).rejects.toMatchObject({ info: { code: 'auth', model: 'mine' } })
})
