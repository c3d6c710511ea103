import { z } from 'zod'
import type { SeenMessage, Step } from './types'
import { argumentChunks, demand, fromDataUrl, jsonOrText, newId, openAiError, pieces, shape } from './wire'
import type { Chunk, Exchange, WireFormat } from './wire'

const Name = z.string().regex(/^[\w-]{1,64}$/, "string does not match pattern '^[a-zA-Z0-9_-]+$'")
const Part = z.discriminatedUnion('type', [
  z.object({ type: z.literal('text'), text: z.string().min(1) }),
  z.object({ type: z.literal('image_url'), image_url: z.object({ url: z.string() }) }),
])
const Message = z.object({
  role: z.enum(['system', 'user', 'assistant', 'tool']),
  content: z.union([z.string(), z.array(Part)]).nullish(),
  tool_call_id: z.string().optional(),
  reasoning_details: z.array(z.object({ text: z.string(), signature: z.string().nullish() })).optional(),
  tool_calls: z
    .array(
      z.object({
        id: z.string().max(40, 'string too long. Expected a string with maximum length 40'),
        type: z.literal('function'),
        function: z.object({ name: Name, arguments: z.string() }),
        extra_content: z.object({ google: z.object({ thought_signature: z.string() }) }).optional(),
      }),
    )
    .min(1)
    .optional(),
})
type Message = z.infer<typeof Message>
const Request = z.object({
  messages: z.array(Message),
  tools: z
    .array(z.object({ type: z.literal('function'), function: z.object({ name: Name }) }))
    .min(1)
    .optional(),
  stream_options: z.object({ include_usage: z.boolean() }).optional(),
})

function textOf({ content }: Message): string {
  if (!Array.isArray(content)) return content ?? ''
  return content.map((part) => (part.type === 'text' ? part.text : '')).join('')
}

function readMessage(message: Message): SeenMessage[] {
  const { role, content, tool_calls, tool_call_id } = message
  if (role === 'system') return []
  const images = (Array.isArray(content) ? content : []).flatMap((part) =>
    part.type === 'image_url' ? [fromDataUrl(part.image_url.url)] : [],
  )
  const calls = tool_calls?.map((call) => ({
    id: call.id,
    name: call.function.name,
    arguments: jsonOrText(call.function.arguments),
  }))
  return [
    {
      role,
      text: textOf(message),
      ...(calls && { calls }),
      ...(role === 'tool' && { callId: tool_call_id }),
      ...(images.length > 0 && { images }),
    },
  ]
}

function wordDeltas({ traits, sign }: Exchange, { thinking, text = '' }: Step): object[] {
  const content = (words: string) => pieces(words).map((piece) => ({ content: piece }))
  if (!thinking) return content(text)
  if (traits.chatThinking === 'tags') return content(`<think>\n${thinking}\n</think>\n\n${text}`)
  if (traits.chatThinking === 'open_tag') return content(`${thinking}\n</think>\n\n${text}`)
  const detail = (fields: object) => ({
    reasoning_details: [{ type: 'reasoning.text', index: 0, ...fields }],
  })
  return [
    ...pieces(thinking).map((piece) => ({
      [traits.chatThinking]: piece,
      ...(traits.chatOpaque && detail({ text: piece })),
    })),
    ...(traits.chatOpaque ? [detail({ text: '', signature: sign(thinking) })] : []),
    ...content(text),
  ]
}

function inTurns(lists: Chunk[][]): Chunk[] {
  const length = Math.max(0, ...lists.map((list) => list.length))
  return Array.from({ length }, (_, at) => lists.flatMap((list) => list.slice(at, at + 1))).flat()
}

const data = (value: object) => `data: ${JSON.stringify(value)}\n\n`

export const chat: WireFormat = {
  contentType: 'text/event-stream',
  errorBody: openAiError,
  overflow: (tokens, limit) =>
    `This model's maximum context length is ${limit} tokens. However, your messages resulted in ${tokens} tokens.`,
  overloaded: data(openAiError(503, 'The server is overloaded.')),

  read({ body }) {
    const { messages, tools = [] } = shape(Request, body)
    return {
      system: messages.flatMap((message) => (message.role === 'system' ? [textOf(message)] : [])).join('\n'),
      tools: tools.map((tool) => tool.function.name),
      messages: messages.flatMap(readMessage),
    }
  },

  check({ body, traits, sign }) {
    const { messages } = shape(Request, body)
    for (const [index, { role, tool_calls = [], reasoning_details = [] }] of messages.entries()) {
      const before = messages[index - 1]?.role
      demand(role !== 'system' || index === 0, 'The system message must be at the beginning.')
      demand(
        !traits.alternatingRoles || role !== 'user' || (before !== 'user' && before !== 'tool'),
        'Conversation roles must alternate user/assistant/user/assistant/...',
      )
      for (const { text, signature } of reasoning_details) {
        demand(signature === sign(text), 'Invalid `signature` in `thinking` block')
      }
      for (const { extra_content } of tool_calls) {
        const signature = extra_content?.google.thought_signature
        demand(
          [undefined, sign('call'), 'skip_thought_signature_validator'].includes(signature),
          'Corrupted thought signature.',
        )
      }
    }
  },

  write(exchange, step, usage) {
    const { body, traits, sign } = exchange
    const head = { id: newId('chatcmpl'), object: 'chat.completion.chunk', created: 0, model: body.model }
    const chunk = (delta: object, finish_reason: string | null = null) =>
      data({ ...head, choices: [{ index: 0, delta, finish_reason }] })
    const ofCalls = (step.calls ?? []).map((call, index) => {
      const opening = {
        id: call.id ?? newId('call'),
        type: 'function',
        function: { name: call.name, arguments: '' },
        ...(traits.chatOpaque && { extra_content: { google: { thought_signature: sign('call') } } }),
      }
      const wrap = (delta: object) => chunk({ tool_calls: [{ index, ...delta }] })
      return [wrap(opening), ...argumentChunks(call, (piece) => wrap({ function: { arguments: piece } }))]
    })
    const calls = step.interleaved ? inTurns(ofCalls) : ofCalls.flat()
    const stops = {
      length: 'length',
      refused: 'content_filter',
      end: calls.length > 0 ? 'tool_calls' : 'stop',
    }
    const counts = {
      prompt_tokens: usage.input,
      completion_tokens: usage.output,
      total_tokens: usage.input + usage.output,
      prompt_tokens_details: { cached_tokens: Math.floor(usage.input / 2) },
    }
    const wantsUsage = shape(Request, body).stream_options?.include_usage
    return {
      words: [{ role: 'assistant', content: '' }, ...wordDeltas(exchange, step)].map((delta) => chunk(delta)),
      calls,
      end: [
        chunk({}, stops[step.stop ?? 'end']),
        ...(wantsUsage ? [data({ ...head, choices: [], usage: counts })] : []),
        'data: [DONE]\n\n',
      ],
    }
  },
}
