import { z } from 'zod'
import type { Draft } from '../draft'
import { faultOf } from '../fault'
import { JsonText, TokenCount } from '../json'
import type { Connection } from '../model'
import { DONE } from '../sse'
import type { AsEvents, Events } from '../sse'
import { Item, ItemAssembler } from './responses-items'

const text = z.string().nullish()
const count = TokenCount.nullish()
const place = z.number().nullish()
const Outcome = z.object({
  status: text,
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
  output_index: place,
  item_id: text,
  call_id: text,
  name: text.catch(undefined),
  summary_index: place,
  delta: text.catch(undefined),
  arguments: JsonText.nullish().catch(undefined),
  item: Item.optional(),
  response: Outcome.optional(),
})

const WORD_DELTAS = new Map<string, 'text' | 'thinking'>([
  ['response.output_text.delta', 'text'],
  ['response.refusal.delta', 'text'],
  ['response.reasoning_summary_text.delta', 'thinking'],
  ['response.reasoning_text.delta', 'thinking'],
])

export const responseAsEvents: AsEvents = (response) =>
  Array.isArray(response.output) ? [{ type: 'response.completed', response }] : undefined

function end(
  { status, usage, incomplete_details }: z.infer<typeof Outcome>,
  draft: Draft,
  limit = Infinity,
): void {
  draft.usage = {
    input_tokens: usage?.input_tokens ?? 0,
    output_tokens: usage?.output_tokens ?? 0,
    cache_read_tokens: usage?.input_tokens_details?.cached_tokens ?? 0,
    cache_write_tokens: usage?.input_tokens_details?.cache_write_tokens ?? 0,
  }
  // llama.cpp calls a reply completed even when the token limit ended it.
  const isCut = status === 'incomplete' || incomplete_details?.reason || draft.usage.output_tokens === limit
  if (incomplete_details?.reason === 'content_filter') draft.stop = 'refused'
  else draft.stop = isCut ? 'length' : 'end'
}

export async function readResponsesStream(
  events: Events,
  draft: Draft,
  connection: Connection,
  limit: number | undefined,
): Promise<void> {
  const items = new ItemAssembler(draft)
  for await (const raw of events) {
    if (raw === DONE) return
    const {
      type,
      output_index: index,
      item_id: id,
      call_id,
      name,
      delta,
      item,
      response = {},
      ...event
    } = Event.parse(raw)
    const address = { index, id, call_id, name }
    const words = WORD_DELTAS.get(type)
    if (words) {
      items.addWords(words, address, delta ?? '')
    } else if (type === 'response.output_item.added' && item) {
      items.added(item, index)
    } else if (type === 'response.output_item.done' && item) {
      items.done(item, index)
    } else if (type === 'response.reasoning_summary_part.added' && event.summary_index) {
      items.addWords('thinking', address, '\n\n')
    } else if (type === 'response.function_call_arguments.delta') {
      items.addArguments(address, delta ?? '')
    } else if (type === 'response.function_call_arguments.done') {
      items.completeArguments(address, event.arguments)
    } else if (type === 'response.failed') {
      throw faultOf(response.error ?? 'no reason given', connection)
    } else if (type === 'response.completed' || type === 'response.incomplete') {
      items.reconcile(response.output ?? [])
      const status = type === 'response.incomplete' ? 'incomplete' : response.status
      return end({ ...response, status }, draft, limit)
    }
  }
}
