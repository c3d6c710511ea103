import { z } from 'zod'
import type { ReplyPart, Usage } from '@shared/messages'
import type { Draft } from '../draft'
import { JsonObject } from '../json'

const text = z.string().nullish()
const count = z.number().nullish()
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
// One loose shape for all events, so that a kind that is new to us passes unharmed.
const Event = z.object({
  type: z.string(),
  index: z.number().default(0),
  message: z.object({ usage: Counts.nullish() }).optional(),
  content_block: Block.optional(),
  delta: Delta.optional(),
  usage: Counts.nullish(),
})

const STOPS: Record<string, Draft['stop']> = {
  max_tokens: 'length',
  model_context_window_exceeded: 'length',
  refusal: 'refused',
}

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
  if (part.type === 'tool_call') part.arguments += delta.partial_json ?? ''
  else draft.extend(part, delta[part.type] ?? '')
  if (delta.signature) part.opaque = { signature: delta.signature }
}

export async function readStream(events: AsyncIterable<unknown>, draft: Draft): Promise<void> {
  const blocks = new Map<number, { part: ReplyPart | undefined; input: JsonObject }>()
  for await (const raw of events) {
    const { type, index, message, content_block, delta, usage } = Event.parse(raw)
    const counts = message?.usage ?? usage
    if (counts) draft.usage = updated(draft.usage, counts)
    if (content_block)
      blocks.set(index, { part: begin(content_block, draft), input: content_block.input ?? {} })
    const { part, input } = blocks.get(index) ?? {}
    if (type === 'content_block_delta' && part && delta) extend(part, delta, draft)
    // Some gateways send a call whole, with no deltas.
    if (type === 'content_block_stop' && part?.type === 'tool_call') part.arguments ||= JSON.stringify(input)
    if (delta?.stop_reason) draft.stop = STOPS[delta.stop_reason] ?? 'end'
    if (type === 'message_stop') draft.stop ??= 'end'
  }
}
