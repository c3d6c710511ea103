import type Anthropic from '@anthropic-ai/sdk'
import { hasPreview } from '@shared/call-preview'
import type { Entry, ReplyEntry } from '../history'
import type { Prompt } from '../provider'
import { fitLimit } from '../room'
import type { Form } from './form'
import { budgetFor } from './thinking'

type Block = Anthropic.ContentBlockParam
type Message = { role: 'user' | 'assistant'; content: Block[] }

const CACHE = { cache_control: { type: 'ephemeral' } } as const

function replyBlocks(part: ReplyEntry['parts'][number]): Block[] {
  if (part.type === 'text') return [{ type: 'text', text: part.text }]
  if (part.type === 'tool_call')
    return [{ type: 'tool_use', id: part.id, name: part.name, input: part.input }]
  const { signature, redacted } = part.opaque ?? {}
  if (typeof redacted === 'string') return [{ type: 'redacted_thinking', data: redacted }]
  return typeof signature === 'string' ? [{ type: 'thinking', thinking: part.text, signature }] : []
}

function blocksOf(entry: Entry): Block[] {
  if (entry.role === 'assistant') return entry.parts.flatMap(replyBlocks)
  const images = entry.images.map(
    (image) => ({ type: 'image', source: { type: 'base64', ...image } }) as const,
  )
  if (entry.role === 'tool') {
    return [
      {
        type: 'tool_result',
        tool_use_id: entry.callId,
        content: images.length > 0 ? [{ type: 'text', text: entry.text }, ...images] : entry.text,
        ...(entry.failed && { is_error: true }),
      },
    ]
  }
  return entry.text === '' ? images : [...images, { type: 'text', text: entry.text }]
}

function toMessages(entries: readonly Entry[]): Message[] {
  const messages: Message[] = []
  for (const entry of entries) {
    const role = entry.role === 'assistant' ? 'assistant' : 'user'
    const last = messages.at(-1)
    if (last?.role === role) last.content.push(...blocksOf(entry))
    else messages.push({ role, content: blocksOf(entry) })
  }
  return messages
}

/** A budget cannot be turned on within a turn that began without thinking, as after a change of model. */
function turnAllowsBudget(messages: Message[]): boolean {
  const start = messages.findLastIndex(
    ({ role, content }) => role === 'user' && content[0]?.type !== 'tool_result',
  )
  const opening = messages[start + 1]?.content[0]?.type
  return opening === undefined || opening === 'thinking' || opening === 'redacted_thinking'
}

function thinkingFor(
  form: Form,
  messages: Message[],
  budget_tokens: number | undefined,
): Anthropic.ThinkingConfigParam | undefined {
  const [type] = form.thinking
  if (type === 'adaptive') return form.display ? { type, display: 'summarized' } : { type }
  return type && budget_tokens && turnAllowsBudget(messages) ? { type, budget_tokens } : undefined
}

export function buildRequest(
  model: string,
  prompt: Prompt,
  form: Form,
  window: number | undefined,
): Anthropic.MessageCreateParamsStreaming {
  const { system, tools, entries, thinking = 'on' } = prompt
  const limit = fitLimit(form.maxTokens, prompt, window)
  const messages = toMessages(entries)
  // The end of this request, and that of the one before: the cache looks back only 20 blocks from a marker.
  for (const message of [messages.at(-1), messages.at(-3)]) {
    const block = message?.content.at(-1)
    if (block) Object.assign(block, CACHE)
  }
  return {
    model,
    stream: true,
    max_tokens: limit,
    thinking:
      thinking === 'off' ? undefined : thinkingFor(form, messages, budgetFor(thinking, form, limit, window)),
    system: system.trim() === '' ? undefined : [{ type: 'text', text: system, ...CACHE }],
    tools:
      tools.length === 0
        ? undefined
        : tools.map(({ name, description, parameters }) => ({
            name,
            description,
            input_schema: { ...parameters, type: 'object' },
            ...(form.eager && hasPreview(name) && { eager_input_streaming: true }),
          })),
    messages,
  }
}
