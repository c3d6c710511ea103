import fc from 'fast-check'
import type { Reply } from '@shared/messages'
import { disordered, mistyped } from '../../testing/fuzz'
import { messageAsEvents, readStream as readAnthropic } from '../anthropic/stream'
import { uniqueIds } from '../call-ids'
import { CallPreviews } from '../call-previews'
import { Draft } from '../draft'
import type { Connection, StreamOptions } from '../model'
import { readStream as readOllama } from '../ollama/stream'
import { completionAsEvents, readChatStream } from '../openai/chat-stream'
import { readResponsesStream, responseAsEvents } from '../openai/responses-stream'
import { type AsEvents, readEvents } from '../sse'
import { type Format, TOOLS } from './harness'

const WRITE = ['{"path":"é.txt","con', 'tent":"a\\n\\ud83d', '\\ude00"}']

export const chatDelta = (delta: object) => ({ choices: [{ delta }] })
export const chatCall = (index: number, id: string, name: string, json: string) =>
  chatDelta({ tool_calls: [{ index, id, type: 'function', function: { name, arguments: json } }] })

const block = (index: number, content_block: object, ...deltas: object[]) => [
  { type: 'content_block_start', index, content_block },
  ...deltas.map((delta) => ({ type: 'content_block_delta', index, delta })),
  { type: 'content_block_stop', index },
]

const ITEMS = [
  { type: 'reasoning', id: 'rs', summary: [{ type: 'summary_text', text: 'Hm' }], encrypted_content: 'x' },
  { type: 'message', id: 'msg', phase: 'commentary', content: [{ type: 'output_text', text: 'Hi 😀' }] },
  { type: 'function_call', id: 'fc', call_id: 'one', name: 'write_file', arguments: WRITE.join('') },
]
const item = (output_index: number, kind: string, ...deltas: string[]) => {
  const whole = ITEMS[output_index]
  return [
    { type: 'response.output_item.added', output_index, item: { ...whole, arguments: '' } },
    ...deltas.map((delta) => ({ type: `response.${kind}.delta`, output_index, item_id: whole?.id, delta })),
    { type: 'response.output_item.done', output_index, item: whole },
  ]
}

/** In each format: thinking, words, and a call to write_file. */
export const SAMPLES: Record<Format, object[]> = {
  anthropic: [
    { type: 'message_start', message: { usage: { input_tokens: 9, cache_read_input_tokens: 4 } } },
    ...block(0, { type: 'thinking', thinking: '' }, { thinking: 'Hm' }, { signature: 'x' }),
    ...block(1, { type: 'text', text: '' }, { text: 'Hi ' }, { text: '😀' }),
    ...block(
      2,
      { type: 'tool_use', id: 'one', name: 'write_file', input: {} },
      ...WRITE.map((partial_json) => ({ partial_json })),
    ),
    { type: 'message_delta', delta: { stop_reason: 'tool_use' }, usage: { output_tokens: 5 } },
    { type: 'message_stop' },
  ],
  chat: [
    chatDelta({ reasoning: 'Hm', reasoning_details: [{ type: 'reasoning.text', text: 'Hm', index: 0 }] }),
    chatDelta({ content: 'Hi ', extra_content: { google: { thought_signature: 'x' } } }),
    chatDelta({ content: [{ text: '😀' }] }),
    ...WRITE.map((json, at) => chatCall(0, at > 0 ? '' : 'one', at > 0 ? '' : 'write_file', json)),
    { choices: [{ delta: {}, finish_reason: 'tool_calls' }] },
    { choices: [], usage: { prompt_tokens: 9, completion_tokens: 5, total_tokens: 14, cached_tokens: 4 } },
  ],
  responses: [
    ...item(0, 'reasoning_summary_text', 'Hm'),
    ...item(1, 'output_text', 'Hi ', '😀'),
    ...item(2, 'function_call_arguments', ...WRITE),
    {
      type: 'response.completed',
      response: { status: 'completed', output: ITEMS, usage: { input_tokens: 9, output_tokens: 5 } },
    },
  ],
  ollama: [
    ...['<thi', 'nk>Hm</th', 'ink>\nHi ', '😀'].map((content) => ({ message: { content } })),
    {
      message: {
        tool_calls: [{ id: 'one', function: { name: 'write_file', arguments: JSON.parse(WRITE.join('')) } }],
      },
    },
    { done: true, done_reason: 'stop', prompt_eval_count: 9, eval_count: 5 },
  ],
}

export function bodyOf(format: Format, events: unknown[]): string {
  const lines = events.map((event) => JSON.stringify(event))
  return lines.map((line) => (format === 'ollama' ? `${line}\n` : `data: ${line}\n\n`)).join('')
}

/** The sample with wrong values, and with events that are missing, repeated or early. Most still end as it does. */
export function damagedEvents(format: Format): fc.Arbitrary<unknown[]> {
  const sample = SAMPLES[format]
  const changed = fc.constantFrom(...sample).chain((event) => mistyped([event]) as fc.Arbitrary<unknown[]>)
  return fc
    .tuple(disordered<unknown>(sample.slice(0, -2), changed), mistyped(sample.slice(-2)))
    .map((halves) => halves.flat())
}

const connection: Connection = {
  name: 'mine',
  config: { provider: 'openai', model: 'any', base_url: 'http://127.0.0.1' },
  apiKey: undefined,
  fetch: () => Promise.reject(new Error('Only a body is read here')),
}

/** The reply that these chunks of a body make. Undefined where they end too early. */
export async function assemble(format: Format, chunks: Uint8Array[]): Promise<Reply | undefined> {
  const listener: StreamOptions = { signal: new AbortController().signal, onEvent: () => undefined }
  const previews = new CallPreviews(listener)
  const draft = new Draft(listener, previews)
  const rest = chunks.toReversed()
  const response = new Response(
    new ReadableStream({ pull: (body) => (rest.length > 0 ? body.enqueue(rest.pop()) : body.close()) }),
  )
  const prompt = { system: '', tools: TOOLS, entries: [] }
  const events = (asEvents: AsEvents) => readEvents(response, draft, connection, asEvents)
  const readers = {
    anthropic: () => readAnthropic(events(messageAsEvents), draft),
    chat: () => readChatStream(events(completionAsEvents), draft, prompt),
    responses: () => readResponsesStream(events(responseAsEvents), draft, connection, undefined),
    ollama: () => readOllama(response, draft, connection, prompt),
  }
  await readers[format]().finally(() => previews.flush())
  const { stop, usage, opaque } = draft
  if (!stop) return undefined
  const parts = draft.finish(stop, uniqueIds([]))
  return { role: 'assistant', parts, model: 'mine', origin: format, stop, usage, opaque }
}
