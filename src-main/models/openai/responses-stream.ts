import { z } from 'zod'
import type { ReplyPart } from '@shared/messages'
import type { Draft } from '../draft'
import { faultOf } from '../fault'
import type { Connection } from '../model'
import { DONE } from './events'
import type { Events } from './events'

const text = z.string().nullish()
const count = z.number().nullish()
const Pieces = z.array(z.looseObject({ text, refusal: text })).nullish()
const Item = z.object({
  type: z.string(),
  id: text,
  call_id: text,
  name: text,
  arguments: text,
  phase: text,
  content: Pieces,
  summary: Pieces,
  encrypted_content: text,
})
type Item = z.infer<typeof Item>
const Outcome = z.object({
  output: z.array(Item).nullish(),
  error: z.unknown().optional(),
  incomplete_details: z.object({ reason: text }).nullish(),
  usage: z
    .object({
      input_tokens: count,
      output_tokens: count,
      input_tokens_details: z.object({ cached_tokens: count, cache_write_tokens: count }).nullish(),
    })
    .nullish(),
})
// One loose shape for all events, so that a kind that is new to us passes unharmed.
const Event = z.object({
  type: z.string().default(''),
  output_index: z.number().default(0),
  summary_index: count,
  delta: text.catch(undefined),
  item: Item.optional(),
  response: Outcome.optional(),
})

const WORD_DELTAS: Record<string, 'text' | 'thinking'> = {
  'response.output_text.delta': 'text',
  'response.refusal.delta': 'text',
  'response.reasoning_summary_text.delta': 'thinking',
  'response.reasoning_text.delta': 'thinking',
}

function begin(item: Item, draft: Draft): ReplyPart | undefined {
  if (item.type === 'function_call') return draft.beginCall(item.call_id ?? '', item.name ?? '')
  if (item.type === 'message') return draft.begin('text')
  return item.type === 'reasoning' ? draft.begin('thinking') : undefined
}

/** A finished item has the last word, and holds what must go back with it. */
function complete(part: ReplyPart, item: Item, draft: Draft): void {
  const { id, phase, summary, encrypted_content } = item
  if (part.type === 'tool_call') {
    part.arguments = item.arguments || part.arguments
  } else if (part.text === '') {
    const pieces = [...(summary ?? []), ...(item.content ?? [])]
    draft.extend(part, pieces.map((piece) => piece.text ?? piece.refusal ?? '').join('\n\n'))
  }
  if (!id) return
  part.opaque =
    part.type === 'thinking'
      ? { id, summary: summary ?? [], ...(encrypted_content && { encrypted_content }) }
      : { id, ...(phase && { phase }) }
}

function end(
  { usage, incomplete_details }: z.infer<typeof Outcome>,
  incomplete: boolean,
  draft: Draft,
): void {
  draft.usage = {
    input_tokens: usage?.input_tokens ?? 0,
    output_tokens: usage?.output_tokens ?? 0,
    cache_read_tokens: usage?.input_tokens_details?.cached_tokens ?? 0,
    cache_write_tokens: usage?.input_tokens_details?.cache_write_tokens ?? 0,
  }
  if (incomplete_details?.reason === 'content_filter') draft.stop = 'refused'
  else draft.stop = incomplete || incomplete_details?.reason ? 'length' : 'end'
}

export async function readResponsesStream(
  events: Events,
  draft: Draft,
  connection: Connection,
): Promise<void> {
  const parts = new Map<number, ReplyPart | undefined>()
  const settle = (index: number, item: Item, done: boolean): void => {
    const part = done && parts.has(index) ? parts.get(index) : begin(item, draft)
    parts.set(index, part)
    if (part && done) complete(part, item, draft)
  }
  for await (const raw of events) {
    if (raw === DONE) break
    const { type, output_index, summary_index, delta, item, response = {} } = Event.parse(raw)
    const part = parts.get(output_index)
    const words = WORD_DELTAS[type]
    if (item && type.startsWith('response.output_item.')) {
      settle(output_index, item, type.endsWith('.done'))
    } else if (words) {
      const target = part?.type === words ? part : draft.begin(words)
      parts.set(output_index, target)
      draft.extend(target, delta ?? '')
    } else if (
      type === 'response.reasoning_summary_part.added' &&
      summary_index &&
      part?.type === 'thinking'
    ) {
      draft.extend(part, '\n\n')
    } else if (type === 'response.function_call_arguments.delta' && part?.type === 'tool_call') {
      part.arguments += delta ?? ''
    } else if (type === 'response.failed') {
      throw faultOf(response.error ?? 'no reason given', connection)
    } else if (type === 'response.completed' || type === 'response.incomplete') {
      // Some gateways stream no items, and give them all here.
      if (parts.size === 0) response.output?.forEach((whole, index) => settle(index, whole, true))
      end(response, type === 'response.incomplete', draft)
    }
  }
}
