import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { z } from 'zod'
import { callsOf, Reply } from '@shared/messages'
import { LoomError } from '../errors'
import {
  CHUNK_SIZES,
  chunked,
  damaged,
  fuzz,
  jumbled,
  type Pump,
  pumped,
  pumps,
  scaled,
} from '../testing/fuzz'
import { unlessHung } from '../testing/hang-guard'
import { ServerFault } from './fault'
import { answered, type Format, FORMATS, setUp, user } from './testing/harness'
import { assemble, bodyOf, chatCall, chatDelta, damagedEvents, SAMPLES } from './testing/streams'

const TOKENS = [...'{}[]",:\n', 'data: ', 'event: ', 'error', '[DONE]', '\n\n', 'null', '\\u', '"index":']
const THINKING = ['<think>', '</think>', '<', '</th', '\n', ' ', '```', ':', 'word', 'Word']
const OWN_ERRORS = [ServerFault, LoomError, SyntaxError, z.ZodError]

/** The reply, which must be fit to store, or the words of a refusal. */
async function outcomeOf(format: Format, body: string, sizes = [16_384]): Promise<Reply | string> {
  const reply = await assemble(format, chunked(new TextEncoder().encode(body), sizes)).catch(
    (error: Error) => {
      if (OWN_ERRORS.some((kind) => error instanceof kind) || error.name === 'Error') return error.name
      throw error
    },
  )
  if (typeof reply !== 'object') return reply ?? 'ended early'
  const stored = Reply.parse(JSON.parse(JSON.stringify(reply)))
  expect(Object.values(stored.usage).filter((count) => !Number.isSafeInteger(count) || count < 0)).toEqual([])
  return stored
}

/** A call that came without an id gets a random one. */
const withoutIds = (outcome: Reply | string) => JSON.stringify(outcome).replace(/"id":"\w{9}"/g, '')

/** The scripted server refuses a history that the real service would. */
async function expectEveryProviderTakes(replies: Reply[]) {
  const history = replies.flatMap((reply, index) => {
    // As in a session, where no reply has an id of an earlier one.
    const parts = reply.parts.map((part) => ('id' in part ? { ...part, id: `${index}-${part.id}` } : part))
    return [user('Go on'), ...answered({ ...reply, parts })]
  })
  for (const format of FORMATS) {
    const { server, ask, last } = await setUp(format, {}, { context_window: 1_000_000 })
    server.script({ text: 'Fine' })
    await ask(history)
    expect(server.rejections).toEqual([])
    expect(last().messages.flatMap(({ calls = [] }) => calls)).toHaveLength(replies.flatMap(callsOf).length)
  }
}

test('a damaged stream gives a refusal or a reply that every provider takes, whatever its chunks', async () => {
  const replies: Reply[] = []
  const streams = fc.constantFrom(...FORMATS).chain((format) => {
    const ofEvents = damagedEvents(format).map((events) => bodyOf(format, events))
    const body = fc.oneof(ofEvents, ofEvents, ofEvents, damaged([bodyOf(format, SAMPLES[format])], TOKENS))
    return fc.tuple(fc.constant(format), body, CHUNK_SIZES)
  })
  await fuzz(streams, [60, 4000], async ([format, body, sizes]) => {
    const whole = await outcomeOf(format, body)
    const wider = sizes.map((size) => size * 3)
    expect(withoutIds(await outcomeOf(format, body, wider))).toBe(withoutIds(whole))
    if (typeof whole !== 'string') replies.push(whole)
  })
  expect(new Set(replies.map(({ origin }) => origin)).size).toBe(FORMATS.length)
  await expectEveryProviderTakes(replies.slice(0, 2000))
})

test('an event whose type is no text is passed over', async () => {
  const body = bodyOf('anthropic', [{ type: { toString: 1 } }, ...SAMPLES.anthropic])
  expect(await outcomeOf('anthropic', body)).toMatchObject({ stop: 'end' })
})

test('thinking is parted from text in the same way for any deltas', () =>
  fuzz(fc.tuple(jumbled(THINKING, 10), CHUNK_SIZES), [30, 5000], async ([text, sizes]) => {
    const read = (pieces: string[]) =>
      outcomeOf(
        'ollama',
        bodyOf('ollama', [...pieces.map((content) => ({ message: { content } })), { done: true }]),
      )
    const narrow = sizes.map((size) => Math.ceil(size / 8))
    expect(await read(chunked(text, narrow))).toEqual(await read([text]))
  }))

describe.each(FORMATS)('%s', (format) => {
  const events = SAMPLES[format].map((event) => bodyOf(format, [event]))
  const sample = events.join('')

  test('the sample is read whole, a byte at a time', async () => {
    expect(await outcomeOf(format, sample, [1])).toMatchObject({
      parts: [{ text: 'Hm' }, { text: 'Hi 😀' }, { id: 'one', arguments: expect.stringContaining('é.txt') }],
      usage: { output_tokens: 5 },
    })
  })

  test('any name that every object has, and any count, leaves a reply that can be stored', async () => {
    const words = /"(tool_use|tool_calls|message|response\.output_text\.delta)"(?=[,}])/g
    for (const count of ['-1', '0.5', '1e308']) {
      const body = sample.replace(words, '"constructor"').replace(/(tokens|count)":\d+/g, `$1":${count}`)
      expect(await outcomeOf(format, body)).toMatchObject({ stop: 'end' })
    }
  })

  test('events or text that repeat without end neither crash nor hang', () => {
    const ofEvents = fc
      .tuple(fc.nat(events.length - 2), fc.integer({ min: 1, max: 4 }))
      .map(([at, count]): Pump => [
        events.slice(0, at).join(''),
        events.slice(at, at + count).join(''),
        events.slice(at).join(''),
      ])
    return fuzz(fc.oneof(ofEvents, pumps([sample], TOKENS)), [1, 12], (pump) =>
      outcomeOf(format, pumped(pump, scaled(2e6))),
    )
  })
})

const END = { choices: [{ delta: {}, finish_reason: 'stop' }] }
const DEEP = pumped(['{"a":', '[', '', ']', '}'], 20_000)

test('arguments that are nested without end do not make the session unfit to send', async () => {
  const reply = await outcomeOf('chat', bodyOf('chat', [chatCall(0, 'one', 'read_file', DEEP), END]))
  await expectEveryProviderTakes([Reply.parse(reply)])
})

test.each<[string, Format, string, string]>([
  [
    'a value nested without end',
    'chat',
    `data: {"choices":[{"delta":{"extra_content":${DEEP}}}]}\n\n${bodyOf('chat', [END])}`,
    'SyntaxError',
  ],
  [
    'arguments nested without end',
    'ollama',
    `{"message":{"tool_calls":[{"function":{"name":"a","arguments":${DEEP}}}]}}`,
    'SyntaxError',
  ],
  ['calls without end', 'anthropic', bodyOf('anthropic', [SAMPLES.anthropic[9]]).repeat(1001), 'LoomError'],
  ['items without end', 'responses', bodyOf('responses', [SAMPLES.responses[0]]).repeat(2001), 'LoomError'],
])('%s is refused', async (_, format, body, error) => {
  expect(await unlessHung(() => outcomeOf(format, body))).toBe(error)
})

test.each([
  ['white space in thinking', chatDelta({ content: '<think>a' }), chatDelta({ content: '\n'.repeat(100) })],
  [
    'signed thinking',
    END,
    chatDelta({ reasoning_details: [{ type: 'reasoning.text', text: 'é'.repeat(200) }] }),
  ],
  ['broken arguments', chatCall(0, 'a', 'read_file', '{,}'), chatCall(0, 'a', 'read_file', '{}'.repeat(100))],
])('the cost of %s follows its length', async (_, first, repeated) => {
  const pump: Pump = [bodyOf('chat', [first]), bodyOf('chat', [repeated]), bodyOf('chat', [END])]
  expect(await unlessHung(() => outcomeOf('chat', pumped(pump, scaled(1e7))))).toMatchObject({ stop: 'end' })
})
