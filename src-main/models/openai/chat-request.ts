import type OpenAI from 'openai'
import type { ModelConfig } from '@shared/settings'
import { dataUrl } from '@shared/messages'
import { shortId } from '../call-ids'
import { isVendorHost } from '../endpoint'
import { functionTools } from '../function-tools'
import { callsIn, withImagesApart, wordsOf } from '../history'
import type { Entry, ReplyEntry, UserEntry } from '../history'
import type { Prompt } from '../provider'
import type { Quirks } from '../quirks'

export const CHAT_QUIRKS = [
  [
    'otherLimitField',
    /^(?=.*max_(completion_)?tokens)(?=.*(unsupported|not (supported|permitted)|unrecognized|unknown))/i,
  ],
  ['noUsage', /stream_options|include_usage/],
  ['needsReasoning', /^(?=.*reasoning_content)(?=.*(missing|passed back))/i],
  [
    'noReasoning',
    /^(?=.*reasoning(_content)?\b)(?=.*(unsupported|not (supported|permitted|allowed)|unrecognized|unknown))/i,
  ],
  ['needsSignature', /missing.*thought_signature/i],
  ['alternatingRoles', /must alternate|role 'user' after role 'tool'/i],
  ['shortIds', /length (of )?9/],
] as const
type ChatQuirks = Quirks<(typeof CHAT_QUIRKS)[number][0]>
type Message = OpenAI.ChatCompletionMessageParam

/** What Gemini takes in place of a signature, for a call that another model made. */
const UNSIGNED = { extra_content: { google: { thought_signature: 'skip_thought_signature_validator' } } }
const FILLER: Message = { role: 'assistant', content: 'Understood.' }

const idFor = (id: string, quirks: ChatQuirks): string => (quirks.has('shortIds') ? shortId(id) : id)

function userMessage({ text, images }: UserEntry): Message {
  if (images.length === 0) return { role: 'user', content: text }
  const parts = images.map((image) => ({ type: 'image_url', image_url: { url: dataUrl(image) } }) as const)
  return { role: 'user', content: text === '' ? parts : [...parts, { type: 'text', text }] }
}

/** Thinking goes back the way it came: in the same field, or in tags. */
function replyMessage(entry: ReplyEntry, quirks: ChatQuirks): Message {
  const { thinking_in, reasoning_details, extra_content } = entry.opaque ?? {}
  const thinking = quirks.has('noReasoning') ? '' : wordsOf(entry, 'thinking')
  const field = thinking_in === 'reasoning_content' || thinking_in === 'reasoning' ? thinking_in : undefined
  const inTags = thinking && (thinking_in === 'tags' || thinking_in === 'open_tag')
  const calls = callsIn(entry).map(({ id, name, arguments: json, opaque }, index) => ({
    ...(index === 0 && quirks.has('needsSignature') && UNSIGNED),
    ...opaque,
    id: idFor(id, quirks),
    type: 'function' as const,
    function: { name, arguments: json },
  }))
  const extras = {
    ...(quirks.has('needsReasoning') && { reasoning_content: '' }),
    ...(thinking && field && { [field]: thinking }),
    reasoning_details,
    extra_content,
  }
  return {
    role: 'assistant',
    content: (inTags ? `<think>\n${thinking}\n</think>\n\n` : '') + wordsOf(entry, 'text') || null,
    tool_calls: calls.length > 0 ? calls : undefined,
    ...extras,
  }
}

function toMessages(entries: readonly Entry[], quirks: ChatQuirks): Message[] {
  return entries.flatMap((entry, index): Message[] => {
    if (entry.role === 'assistant') return [replyMessage(entry, quirks)]
    if (entry.role === 'tool')
      return [{ role: 'tool', tool_call_id: idFor(entry.callId, quirks), content: entry.text }]
    const outOfTurn = quirks.has('alternatingRoles') && index > 0 && entries[index - 1]?.role !== 'assistant'
    return outOfTurn ? [FILLER, userMessage(entry)] : [userMessage(entry)]
  })
}

export function buildChatRequest(
  config: ModelConfig,
  { system, tools, entries }: Prompt,
  quirks: ChatQuirks,
  limit: number | undefined,
): OpenAI.ChatCompletionCreateParamsStreaming {
  // OpenAI has replaced max_tokens. Most other servers have not, and some ignore the new name in silence.
  const limitField =
    isVendorHost(config) === quirks.has('otherLimitField') ? 'max_tokens' : 'max_completion_tokens'
  const opening: Message[] = system.trim() === '' ? [] : [{ role: 'system', content: system }]
  return {
    model: config.model,
    stream: true,
    stream_options: quirks.has('noUsage') ? undefined : { include_usage: true },
    [limitField]: limit,
    tools: functionTools(tools),
    messages: [...opening, ...toMessages(withImagesApart(entries), quirks)],
  }
}
