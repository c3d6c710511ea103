import { z } from 'zod'
import type { Usage } from '@shared/messages'
import type { Draft } from '../draft'
import { JsonObject, TokenCount } from '../json'
import type { Prompt } from '../provider'
import { DONE } from '../sse'
import type { AsEvents, Events } from '../sse'
import { templateOf, ThinkTags } from '../think-tags'
import { CallAssembler, CallDelta } from './chat-calls'

const text = z.string().nullish()
const count = TokenCount.nullish()
const Counts = z.object({
  prompt_tokens: count,
  completion_tokens: count,
  total_tokens: count,
  // Where DeepSeek and Moonshot count what the cache held.
  prompt_cache_hit_tokens: count,
  cached_tokens: count,
  prompt_tokens_details: z.object({ cached_tokens: count, cache_write_tokens: count }).nullish(),
})
// Mistral's reasoning models send their content as a list.
const Pieces = z.array(z.object({ text, thinking: z.array(z.object({ text })).nullish() }))
const Delta = z.object({
  content: z.union([z.string(), Pieces]).nullish(),
  refusal: text,
  reasoning_content: text,
  reasoning: text.catch(undefined),
  reasoning_details: z.array(JsonObject).nullish(),
  extra_content: z.unknown().optional(),
  tool_calls: z.array(CallDelta).nullish(),
})
const Chunk = z.object({
  choices: z.array(z.object({ delta: Delta.nullish(), finish_reason: text })).nullish(),
  usage: Counts.nullish(),
  // Older builds of llama.cpp count it only here.
  timings: z.object({ cache_n: count }).nullish().catch(undefined),
})
const Completion = z.object({
  choices: z.tuple([z.looseObject({ message: Delta })], z.unknown()),
  usage: z.unknown().optional(),
})

export const completionAsEvents: AsEvents = (document) => {
  const completion = Completion.safeParse(document).data
  if (!completion) return undefined
  const [{ message, finish_reason }] = completion.choices
  const tool_calls = message.tool_calls?.map((call, index) => ({ ...call, index }))
  return [{ choices: [{ delta: { ...message, tool_calls }, finish_reason }], usage: completion.usage }, DONE]
}

const STOPS = new Map<string, Draft['stop']>([
  ['length', 'length'],
  ['model_length', 'length'],
  ['content_filter', 'refused'],
])

function toUsage(counts: z.infer<typeof Counts>, reused: number | null | undefined): Usage {
  const { prompt_tokens, completion_tokens, total_tokens, prompt_tokens_details: cache } = counts
  // Gemini and xAI charge for thinking, but count it only in the total.
  const beyondPrompt = prompt_tokens && total_tokens ? total_tokens - prompt_tokens : 0
  const cached = cache?.cached_tokens ?? counts.prompt_cache_hit_tokens ?? counts.cached_tokens ?? reused
  return {
    input_tokens: prompt_tokens ?? 0,
    output_tokens: Math.max(completion_tokens ?? 0, beyondPrompt),
    cache_read_tokens: cached ?? 0,
    cache_write_tokens: cache?.cache_write_tokens ?? 0,
  }
}

/** A block of `reasoning_details` arrives in fragments, and its signature holds only for the whole. */
function addDetail(details: JsonObject[], fragment: JsonObject): void {
  const last = details.at(-1)
  const field =
    fragment.type === 'reasoning.text'
      ? 'text'
      : fragment.type === 'reasoning.summary'
        ? 'summary'
        : undefined
  if (!field || !last || last.type !== fragment.type || last.index !== fragment.index || last.signature) {
    details.push(fragment)
    return
  }
  const wordsOf = (block: JsonObject): string => (typeof block[field] === 'string' ? block[field] : '')
  // `join` would copy all the words so far for each fragment.
  const words = wordsOf(last) + wordsOf(fragment)
  for (const [key, value] of Object.entries(fragment)) last[key] ||= value
  last[field] = words
}

function writeWords(delta: z.infer<typeof Delta>, draft: Draft, tags: ThinkTags): void {
  // Some servers fill both fields with the same words.
  const field = delta.reasoning_content ? 'reasoning_content' : 'reasoning'
  if (delta[field]) {
    tags.disarm(field)
    draft.write('thinking', delta[field])
  }
  for (const piece of Array.isArray(delta.content) ? delta.content : [{ text: delta.content }]) {
    for (const thought of piece.thinking ?? []) draft.write('thinking', thought.text ?? '')
    tags.push(piece.text ?? '')
  }
  tags.push(delta.refusal ?? '')
}

export async function readChatStream(events: Events, draft: Draft, prompt: Prompt): Promise<void> {
  const tags = new ThinkTags(draft, templateOf(prompt.entries, prompt.thinking), prompt.thinking)
  const calls = new CallAssembler(
    draft,
    prompt.tools.map(({ name }) => name),
  )
  const details: JsonObject[] = []
  for await (const event of events) {
    if (event === DONE) {
      draft.stop ??= 'end'
      break
    }
    const { choices, usage, timings } = Chunk.parse(event)
    if (usage) draft.usage = toUsage(usage, timings?.cache_n)
    const { delta, finish_reason } = choices?.[0] ?? {}
    if (delta) writeWords(delta, draft, tags)
    for (const call of delta?.tool_calls ?? []) calls.add(call)
    for (const fragment of delta?.reasoning_details ?? []) addDetail(details, fragment)
    if (delta?.extra_content) draft.opaque.extra_content = delta.extra_content
    if (finish_reason === 'error') throw new Error('the server ended the reply with an error')
    if (finish_reason) draft.stop = STOPS.get(finish_reason) ?? draft.stop ?? 'end'
    if (draft.stop && usage && !choices?.length) break
  }
  tags.finish(draft.stop === 'end')
  calls.finish()
  if (details.length > 0) draft.opaque.reasoning_details = details
}
