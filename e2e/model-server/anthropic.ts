import { z } from 'zod'
import { imageType } from './rules'
import type { SeenMessage } from './types'
import { argumentChunks, demand, namedEvent, newId, pieces, shape } from './wire'
import type { Exchange, WireFormat } from './wire'

const MAX_IMAGE_CHARS = 5 * 1024 * 1024
const ERROR_TYPES: Record<number, string> = {
  401: 'authentication_error',
  404: 'not_found_error',
  429: 'rate_limit_error',
  500: 'api_error',
  529: 'overloaded_error',
}

const marker = { cache_control: z.object({ type: z.literal('ephemeral') }).optional() }
const Id = z.string().regex(/^[\w-]+$/, "String should match pattern '^[a-zA-Z0-9_-]+$'")
const Text = z.strictObject({
  type: z.literal('text'),
  text: z.string().regex(/\S/, 'text content blocks must contain non-whitespace text'),
  ...marker,
})
const Picture = z.strictObject({
  type: z.literal('image'),
  source: z.object({
    media_type: z.string(),
    data: z.string().max(MAX_IMAGE_CHARS, 'image exceeds 5 MB maximum'),
  }),
  ...marker,
})
const Block = z.discriminatedUnion('type', [
  Text,
  Picture,
  z.strictObject({ type: z.literal('thinking'), thinking: z.string(), signature: z.string() }),
  z.strictObject({ type: z.literal('redacted_thinking'), data: z.string() }),
  z.strictObject({ type: z.literal('tool_use'), id: Id, name: z.string(), input: z.unknown(), ...marker }),
  z.strictObject({
    type: z.literal('tool_result'),
    tool_use_id: Id,
    content: z.union([z.string(), z.array(z.union([Text, Picture]))]),
    is_error: z.boolean().optional(),
    ...marker,
  }),
])
type Block = z.infer<typeof Block>

const asBlocks = (content: unknown) =>
  typeof content === 'string' ? [{ type: 'text', text: content }] : content
const Request = z.object({
  max_tokens: z.number(),
  system: z.preprocess(asBlocks, z.array(Text)).default([]),
  tools: z
    .array(z.object({ name: Id, input_schema: z.object({ type: z.literal('object') }), ...marker }))
    .default([]),
  thinking: z.object({ type: z.string(), budget_tokens: z.number().min(1024).optional() }).optional(),
  messages: z.array(
    z.object({
      role: z.enum(['user', 'assistant']),
      content: z.preprocess(asBlocks, z.array(Block).min(1, 'all messages must have non-empty content')),
    }),
  ),
})
type Request = z.infer<typeof Request>

const isThinking = (block?: Block) => block?.type === 'thinking' || block?.type === 'redacted_thinking'

function readUser(blocks: Block[]): SeenMessage[] {
  const seen: SeenMessage[] = []
  const images: string[] = []
  const waiting = () => (images.length > 0 ? { images: images.splice(0) } : {})
  for (const block of blocks) {
    if (block.type === 'image') images.push(block.source.data)
    if (block.type === 'text') seen.push({ role: 'user', text: block.text, ...waiting() })
    if (block.type !== 'tool_result') continue
    const parts = typeof block.content === 'string' ? [{ text: block.content }] : block.content
    const text = parts.map((part) => ('text' in part ? part.text : '')).join('')
    const shown = parts.flatMap((part) => ('source' in part ? [part.source.data] : []))
    seen.push({ role: 'tool', text, callId: block.tool_use_id, ...(shown.length > 0 && { images: shown }) })
  }
  return images.length > 0 ? [...seen, { role: 'user', text: '', ...waiting() }] : seen
}

function readAssistant(blocks: Block[]): SeenMessage {
  const text = blocks.map((block) => (block.type === 'text' ? block.text : '')).join('')
  const calls = blocks
    .filter((block) => block.type === 'tool_use')
    .map(({ id, name, input }) => ({ id, name, arguments: input }))
  return { role: 'assistant', text, ...(calls.length > 0 && { calls }) }
}

function checkThinking({ thinking, max_tokens, messages }: Request, { traits }: Exchange): void {
  if (thinking?.type === 'adaptive') {
    demand(traits.thinking === 'adaptive', 'adaptive thinking is not supported on this model')
  }
  if (thinking?.type === 'disabled' || thinking?.type === 'between_tools') {
    demand(
      thinking.type === traits.thinkingOff,
      `"thinking.type.${thinking.type}" is not supported for this model.`,
    )
  }
  if (thinking?.type !== 'enabled') return
  demand(traits.thinking === 'budgeted', '"thinking.type.enabled" is not supported for this model.')
  demand(
    max_tokens > (thinking.budget_tokens ?? Infinity),
    '`max_tokens` must be greater than `thinking.budget_tokens`',
  )
  const turnStart = messages.findLastIndex(
    ({ role, content }) => role === 'user' && content.every((block) => block.type !== 'tool_result'),
  )
  const opening = messages[turnStart + 1]?.content[0]
  demand(
    !opening || isThinking(opening),
    `Expected \`thinking\` or \`redacted_thinking\`, but found \`${opening?.type}\``,
  )
}

function checkBlock(block: Block, exchange: Exchange): void {
  const { sign } = exchange
  if (block.type === 'thinking') {
    demand(block.signature === sign(block.thinking), 'Invalid `signature` in `thinking` block')
  } else if (block.type === 'redacted_thinking') {
    demand(block.data === sign('redacted'), 'Invalid `data` in `redacted_thinking` block')
  } else if (block.type === 'tool_result' && Array.isArray(block.content)) {
    for (const part of block.content) checkBlock(part, exchange)
  } else if (block.type === 'image') {
    demand(
      imageType(block.source.data) === block.source.media_type,
      'Image does not match the provided media type',
    )
  }
}

function errorBody(status: number, message: string) {
  return { type: 'error', error: { type: ERROR_TYPES[status] ?? 'invalid_request_error', message } }
}

export const anthropic: WireFormat = {
  contentType: 'text/event-stream',
  errorBody,
  overflow: (tokens, limit) => `prompt is too long: ${tokens} tokens > ${limit} maximum`,
  overloaded: namedEvent('error', errorBody(529, 'Overloaded')),

  read({ body }) {
    const { system, tools, messages } = shape(Request, body)
    return {
      system: system.map(({ text }) => text).join('\n'),
      tools: tools.map(({ name }) => name),
      messages: messages.flatMap(({ role, content }) =>
        role === 'user' ? readUser(content) : readAssistant(content),
      ),
    }
  },

  check(exchange) {
    const request = shape(Request, exchange.body)
    const limit = exchange.traits.maxOutputTokens
    demand(
      request.max_tokens <= limit,
      `max_tokens: ${request.max_tokens} > ${limit}, which is the maximum allowed number of output tokens`,
    )
    const blocks = request.messages.flatMap(({ content }) => content)
    const markers = [...request.system, ...request.tools, ...blocks].filter(
      (block) => 'cache_control' in block,
    )
    demand(
      markers.length <= 4,
      `A maximum of 4 blocks with cache_control may be provided. Found ${markers.length}.`,
    )
    for (const block of blocks) checkBlock(block, exchange)
    for (const { content } of request.messages) {
      demand(!isThinking(content.at(-1)), 'The final block in an assistant message cannot be `thinking`.')
    }
    checkThinking(request, exchange)
  },

  write({ body, sign }, step, usage) {
    let index = -1
    const begin = (content_block: object) =>
      namedEvent('content_block_start', { index: ++index, content_block })
    const extend = (delta: object) => namedEvent('content_block_delta', { index, delta })
    const stop = () => namedEvent('content_block_stop', { index })
    const block = (start: object, deltas: object[] = []) => [begin(start), ...deltas.map(extend), stop()]
    const cached = JSON.stringify(body).includes('"cache_control"') ? Math.floor(usage.input / 4) : 0
    const input = {
      input_tokens: usage.input - 3 * cached,
      cache_read_input_tokens: 2 * cached,
      cache_creation_input_tokens: cached,
    }
    const message = { id: newId('msg'), type: 'message', role: 'assistant', model: body.model, content: [] }
    const words = [
      namedEvent('message_start', { message: { ...message, usage: { ...input, output_tokens: 1 } } }),
      namedEvent('ping'),
      ...(step.redactedThinking ? block({ type: 'redacted_thinking', data: sign('redacted') }) : []),
    ]
    // With a budget, the model opens every reply by thinking.
    const thought = step.thinking ?? (shape(Request, body).thinking?.type === 'enabled' ? '' : undefined)
    if (thought !== undefined) {
      const deltas = pieces(thought).map((thinking) => ({ type: 'thinking_delta', thinking }))
      const signed = { type: 'signature_delta', signature: sign(thought) }
      words.push(...block({ type: 'thinking', thinking: '', signature: '' }, [...deltas, signed]))
    }
    if (step.text) {
      const deltas = pieces(step.text).map((text) => ({ type: 'text_delta', text }))
      words.push(...block({ type: 'text', text: '' }, deltas))
    }
    const calls = (step.calls ?? []).flatMap((call) => [
      begin({ type: 'tool_use', id: call.id ?? newId('toolu'), name: call.name, input: {} }),
      ...argumentChunks(call, (partial_json) => extend({ type: 'input_json_delta', partial_json })),
      stop(),
    ])
    const stops = {
      length: 'max_tokens',
      refused: 'refusal',
      end: calls.length > 0 ? 'tool_use' : 'end_turn',
    }
    const delta = { stop_reason: stops[step.stop ?? 'end'], stop_sequence: null }
    const end = [
      namedEvent('message_delta', { delta, usage: { output_tokens: usage.output } }),
      namedEvent('message_stop'),
    ]
    return { words, calls, end }
  },
}
