import { z } from 'zod'
import type { ReplyPart, ToolCall, Usage } from '@shared/messages'
import type { Draft } from '../draft'
import { ServerFault } from '../fault'
import { JsonObject, TokenCount } from '../json'
import { DONE } from '../sse'
import type { AsEvents, Events } from '../sse'

const text = z.string().nullish()
const count = TokenCount.nullish()
const Counts = z.object({
  input_tokens: count,
  output_tokens: count,
  cache_read_input_tokens: count,
  cache_creation_input_tokens: count,
})
const Block = z.object({
  type: z.string(),
  text,
  thinking: text,
  signature: text,
  data: text,
  id: text,
  name: text,
  input: JsonObject.nullish(),
})
const Delta = z.object({ text, thinking: text, signature: text, partial_json: text, stop_reason: text })
const KNOWN_EVENTS = /^(message|content_block)_/
const Event = z.object({
  type: z.string(),
  index: z.number().default(0),
  message: z.object({ usage: Counts.nullish() }).optional(),
  content_block: Block.optional(),
  delta: Delta.optional(),
  usage: Counts.nullish(),
})

const STOPS = new Map<string, Draft['stop']>([
  ['max_tokens', 'length'],
  ['refusal', 'refused'],
])

/** The counts are cumulative, and `input_tokens` leaves out what the cache holds. */
function updated(usage: Usage, counts: z.infer<typeof Counts>): Usage {
  const fresh = counts.input_tokens || usage.input_tokens - usage.cache_read_tokens - usage.cache_write_tokens
  const cache_read_tokens = counts.cache_read_input_tokens ?? usage.cache_read_tokens
  const cache_write_tokens = counts.cache_creation_input_tokens ?? usage.cache_write_tokens
  return {
    input_tokens: fresh + cache_read_tokens + cache_write_tokens,
    output_tokens: counts.output_tokens ?? usage.output_tokens,
    cache_read_tokens,
    cache_write_tokens,
  }
}

function begin(block: z.infer<typeof Block>, draft: Draft): ReplyPart | undefined {
  if (block.type === 'tool_use') return draft.beginCall(block.id ?? '', block.name ?? '')
  if (block.type === 'redacted_thinking') {
    draft.begin('thinking').opaque = { redacted: block.data }
  } else if (block.type === 'text' || block.type === 'thinking') {
    const part = draft.begin(block.type)
    extend(part, block, draft)
    return part
  }
  return undefined
}

function extend(part: ReplyPart, delta: z.infer<typeof Delta>, draft: Draft): void {
  if (part.type === 'tool_call') draft.extendCall(part, delta.partial_json ?? '')
  else draft.extend(part, delta[part.type] ?? '')
  if (delta.signature) part.opaque = { signature: delta.signature }
}

export const messageAsEvents: AsEvents = ({ content, stop_reason, usage }) => {
  if (!Array.isArray(content)) return undefined
  return [
    ...content.map((content_block: unknown, index) => ({
      type: 'content_block_start',
      index,
      content_block,
    })),
    { type: 'message_delta', delta: { stop_reason }, usage },
    { type: 'message_stop' },
  ]
}

export async function readStream(events: Events, draft: Draft): Promise<void> {
  const parts = new Map<number, ReplyPart | undefined>()
  const inputs = new Map<ToolCall, JsonObject>()
  for await (const raw of events) {
    if (raw === DONE) break
    if (typeof raw.type !== 'string' || !KNOWN_EVENTS.test(raw.type)) continue
    const { type, index, message, content_block, delta, usage } = Event.parse(raw)
    const counts = message?.usage ?? usage
    if (counts) draft.usage = updated(draft.usage, counts)
    if (content_block) parts.set(index, begin(content_block, draft))
    const part = parts.get(index)
    if (content_block?.input && part?.type === 'tool_call') inputs.set(part, content_block.input)
    if (type === 'content_block_delta' && part && delta) extend(part, delta, draft)
    if (delta?.stop_reason === 'model_context_window_exceeded') {
      throw new ServerFault('the context filled up during the reply', { label: delta.stop_reason })
    }
    if (delta?.stop_reason) draft.stop = STOPS.get(delta.stop_reason) ?? 'end'
    if (type === 'message_stop') {
      draft.stop ??= 'end'
      break
    }
  }
  // Some gateways send a call whole, with no deltas.
  for (const [call, input] of inputs) call.arguments ||= JSON.stringify(input)
}
