import { z } from 'zod'
import type { SeenMessage } from './types'
import {
  argumentChunks,
  argumentsText,
  demand,
  fromDataUrl,
  jsonOrText,
  namedEvent,
  newId,
  openAiError,
  pieces,
  shape,
} from './wire'
import type { Chunk, WireFormat } from './wire'

const Name = z.string().regex(/^[\w-]{1,64}$/, "string does not match pattern '^[a-zA-Z0-9_-]+$'")
const CallId = z.string().max(64, 'string too long. Expected a string with maximum length 64')
const Part = z.discriminatedUnion('type', [
  z.object({ type: z.enum(['input_text', 'output_text']), text: z.string() }),
  z.object({ type: z.literal('input_image'), image_url: z.string() }),
])
const Item = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('message').optional(),
    id: z.string().startsWith('msg').optional(),
    role: z.enum(['user', 'assistant']),
    content: z.union([z.string(), z.array(Part)]),
  }),
  z.object({
    type: z.literal('reasoning'),
    id: z.string().startsWith('rs'),
    summary: z.array(z.object({ type: z.literal('summary_text'), text: z.string() })),
    encrypted_content: z.string().nullish(),
  }),
  z.object({
    type: z.literal('function_call'),
    id: z.string().startsWith('fc').optional(),
    call_id: CallId,
    name: Name,
    arguments: z.string(),
  }),
  z.object({ type: z.literal('function_call_output'), call_id: CallId, output: z.string() }),
])
type Item = z.infer<typeof Item>
const Request = z.object({
  instructions: z.string().default(''),
  input: z.array(Item),
  tools: z.array(z.object({ type: z.literal('function'), name: Name, strict: z.boolean() })).default([]),
  include: z.array(z.string()).default([]),
  reasoning: z.object({}).optional(),
})

function readItems(items: Item[]): SeenMessage[] {
  const seen: SeenMessage[] = []
  const reply = (): SeenMessage => {
    const last = seen.at(-1)
    if (last?.role === 'assistant') return last
    seen.push({ role: 'assistant', text: '' })
    return reply()
  }
  for (const item of items) {
    if (item.type === 'function_call') {
      reply().calls = [
        ...(reply().calls ?? []),
        { id: item.call_id, name: item.name, arguments: jsonOrText(item.arguments) },
      ]
    } else if (item.type === 'function_call_output') {
      seen.push({ role: 'tool', text: item.output, callId: item.call_id })
    } else if (item.type !== 'reasoning') {
      const textType = item.role === 'user' ? 'input_text' : 'output_text'
      const parts =
        typeof item.content === 'string' ? [Part.parse({ type: textType, text: item.content })] : item.content
      demand(
        parts.every(({ type }) => type === textType || type === 'input_image'),
        `Invalid value: expected '${textType}'`,
      )
      const text = parts.map((part) => (part.type === 'input_image' ? '' : part.text)).join('')
      const images = parts.flatMap((part) =>
        part.type === 'input_image' ? [fromDataUrl(part.image_url)] : [],
      )
      if (item.role === 'assistant') reply().text += text
      else seen.push({ role: 'user', text, ...(images.length > 0 && { images }) })
    }
  }
  return seen
}

function isOutput(item?: Item): boolean {
  return (
    item !== undefined && item.type !== 'function_call_output' && !('role' in item && item.role === 'user')
  )
}

export const responses: WireFormat = {
  contentType: 'text/event-stream',
  errorBody: openAiError,
  overflow: () =>
    'Your input exceeds the context window of this model. Please adjust your input and try again.',
  overloaded: namedEvent('response.failed', {
    response: { status: 'failed', error: { code: 'server_error', message: 'The server is overloaded.' } },
  }),

  read({ body }) {
    const { instructions, tools, input } = shape(Request, body)
    return { system: instructions, tools: tools.map(({ name }) => name), messages: readItems(input) }
  },

  check({ body, traits, sign }) {
    const { input, include, reasoning } = shape(Request, body)
    if (traits.thinking === 'none') {
      demand(!reasoning, "Unsupported parameter: 'reasoning.summary' is not supported with this model.")
      demand(include.length === 0, 'Encrypted content is not supported with this model.')
    }
    const given = new Set<string>()
    for (const [index, item] of input.entries()) {
      if (item.type === 'function_call_output' || !item.id) continue
      demand(!given.has(item.id), `Duplicate item found with id ${item.id}.`)
      given.add(item.id)
      if (item.type === 'reasoning') {
        demand(
          item.encrypted_content,
          `Item with id '${item.id}' not found. Items are not persisted when \`store\` is set to false.`,
          404,
        )
        demand(
          item.encrypted_content === sign(item.id),
          `The encrypted content for item ${item.id} could not be verified.`,
        )
        demand(
          isOutput(input[index + 1]),
          `Item '${item.id}' of type 'reasoning' was provided without its required following item.`,
        )
      } else {
        // An item's id ends in that of the reasoning that led to it.
        const needed = /_(rs_\w+)$/.exec(item.id)?.[1]
        demand(
          !needed || given.has(needed),
          `Item '${item.id}' was provided without its required 'reasoning' item: '${needed}'.`,
        )
      }
    }
  },

  write({ body, sign }, step, usage) {
    const output: object[] = []
    const item = (
      start: { id: string; [field: string]: unknown },
      event: string,
      deltas: Chunk[],
      done: object,
    ) => {
      const at = { output_index: output.length }
      output.push({ ...start, ...done })
      return [
        namedEvent('response.output_item.added', { ...at, item: start }),
        ...deltas.map((delta) =>
          typeof delta !== 'string'
            ? delta
            : namedEvent(`response.${event}.delta`, { ...at, item_id: start.id, delta }),
        ),
        namedEvent('response.output_item.done', { ...at, item: output.at(-1) }),
      ]
    }
    const response = { id: newId('resp'), object: 'response', model: body.model }
    const words: Chunk[] = [
      namedEvent('response.created', { response: { ...response, status: 'in_progress', output: [] } }),
    ]
    const reasoningId = newId('rs')
    const itemId = (prefix: string) => (step.thinking ? `${newId(prefix)}_${reasoningId}` : newId(prefix))
    if (step.thinking) {
      const encrypted = shape(Request, body).include.includes('reasoning.encrypted_content')
      words.push(
        ...item(
          { type: 'reasoning', id: reasoningId, summary: [] },
          'reasoning_summary_text',
          pieces(step.thinking),
          {
            summary: [{ type: 'summary_text', text: step.thinking }],
            ...(encrypted && { encrypted_content: sign(reasoningId) }),
          },
        ),
      )
    }
    if (step.text) {
      const start = {
        type: 'message',
        id: itemId('msg'),
        role: 'assistant',
        status: 'in_progress',
        content: [],
      }
      words.push(
        ...item(start, 'output_text', pieces(step.text), {
          status: 'completed',
          phase: step.calls?.length ? 'commentary' : 'final_answer',
          content: [{ type: 'output_text', text: step.text, annotations: [] }],
        }),
      )
    }
    const calls = (step.calls ?? []).flatMap((call, index, all) => {
      const start = {
        type: 'function_call',
        id: itemId('fc'),
        call_id: call.id ?? newId('call'),
        name: call.name,
      }
      return item(
        { ...start, arguments: '', status: 'in_progress' },
        'function_call_arguments',
        argumentChunks(call, (piece) => piece),
        {
          arguments: argumentsText(call),
          status: step.stop && index === all.length - 1 ? 'incomplete' : 'completed',
        },
      )
    })
    const status = step.stop ? 'incomplete' : 'completed'
    const ending = {
      status,
      output,
      incomplete_details: step.stop
        ? { reason: step.stop === 'length' ? 'max_output_tokens' : 'content_filter' }
        : null,
      usage: {
        input_tokens: usage.input,
        input_tokens_details: { cached_tokens: Math.floor(usage.input / 2) },
        output_tokens: usage.output,
        total_tokens: usage.input + usage.output,
      },
    }
    return { words, calls, end: [namedEvent(`response.${status}`, { response: { ...response, ...ending } })] }
  },
}
