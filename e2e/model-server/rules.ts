import { z } from 'zod'
import type { Conversation, SeenMessage, Traits } from './types'
import { demand, isObject, shape } from './wire'

const LONE_SURROGATE = /\p{Surrogate}/u
const IMAGE_STARTS = {
  'image/png': 'iVBORw0KGgo',
  'image/jpeg': '/9j/',
  'image/gif': 'R0lGOD',
  'image/webp': 'UklGR',
}

export function imageType(base64: string): string | undefined {
  return Object.entries(IMAGE_STARTS).find(([, start]) => base64.startsWith(start))?.[0]
}

export function countTokens(value: unknown): number {
  // A replacer makes it several times slower.
  const whole = JSON.stringify(value)
  const text = whole.includes('"images":')
    ? JSON.stringify(value, (key, field) => (key === 'images' ? undefined : field))
    : whole
  return Math.ceil(text.length / 4)
}

export function checkText(value: unknown): void {
  if (typeof value === 'string') {
    demand(!LONE_SURROGATE.test(value), 'The request body is not valid JSON: no low surrogate in string')
  } else if (typeof value === 'object' && value !== null) {
    for (const entry of Object.entries(value)) entry.forEach(checkText)
  }
}

function checkCalls(messages: SeenMessage[]): void {
  const used = new Set<string>()
  const open = new Set<string>()
  const unanswered = () => `Tool calls were found without results immediately after: ${[...open].join(', ')}`
  for (const { role, callId = '', calls = [] } of messages) {
    if (role === 'tool') demand(open.delete(callId), `Unexpected tool result: no call has the id '${callId}'`)
    else demand(open.size === 0, unanswered())
    for (const call of calls) {
      demand(call.id !== '' && call.name !== '', 'A tool call needs an id and a name')
      demand(!used.has(call.id), `Tool call ids must be unique: ${call.id}`)
      demand(isObject(call.arguments), `The arguments of tool call ${call.id} are not a JSON object`)
      used.add(call.id)
      open.add(call.id)
    }
  }
  demand(open.size === 0, unanswered())
}

/** The rules that all four services share. */
export function checkConversation({ messages, tools }: Conversation, traits: Traits): void {
  demand(messages[0]?.role === 'user', 'The first message must use the user role')
  checkCalls(messages)
  demand(messages.at(-1)?.role !== 'assistant', 'The conversation must end with a user message')
  demand(traits.tools || tools.length === 0, 'This model does not support tools')
  for (const { role, text, calls, images = [] } of messages) {
    demand(
      text.trim() !== '' || calls?.length || images.length,
      `The ${role} message must have non-empty content`,
    )
    demand(traits.vision || images.length === 0, 'This model does not support image input')
    demand(images.every(imageType), 'Could not process image')
  }
}

const limit = z.number().positive().optional()
const Settings = z.object({
  max_tokens: limit,
  max_completion_tokens: limit,
  max_output_tokens: limit,
  options: z.object({ num_predict: limit }).optional(),
  reasoning_effort: z.string().optional(),
  reasoning: z.object({ effort: z.string().optional() }).optional(),
})

/** The limit on the reply and the reasoning effort, under any of their names. */
export function checkSettings(body: unknown, input: number, traits: Traits): void {
  const {
    options,
    reasoning,
    reasoning_effort: effort = reasoning?.effort,
    ...limits
  } = shape(Settings, body)
  const output = Object.values(limits)[0] ?? options?.num_predict ?? 0
  demand(
    !traits.countsOutput || input + output <= traits.contextWindow,
    `This model's maximum context length is ${traits.contextWindow} tokens. However, you requested ${output} output tokens and your prompt contains ${input} input tokens.`,
  )
  demand(
    !effort || (traits.efforts?.includes(effort) ?? true),
    `Unsupported value: '${effort}' is not supported with this model.`,
  )
}
