import { z } from 'zod'
import { countTokens } from './rules'
import type { SeenMessage } from './types'
import { argumentsText, demand, jsonOrText, newId, pieces, shape } from './wire'
import type { WireFormat } from './wire'

const DEFAULT_NUM_CTX = 4096

const Message = z.object({
  role: z.enum(['system', 'user', 'assistant', 'tool']),
  content: z.string(),
  images: z.array(z.string()).optional(),
  tool_call_id: z.string().optional(),
  tool_calls: z
    .array(z.object({ id: z.string(), function: z.object({ name: z.string(), arguments: z.unknown() }) }))
    .optional(),
})
const Request = z.object({
  messages: z.array(Message),
  tools: z
    .array(z.object({ type: z.literal('function'), function: z.object({ name: z.string() }) }))
    .default([]),
  think: z.union([z.boolean(), z.string()]).optional(),
  truncate: z.boolean().default(true),
  options: z.object({ num_ctx: z.number().default(DEFAULT_NUM_CTX) }).prefault({}),
})

function readMessage({
  role,
  content,
  images,
  tool_calls,
  tool_call_id,
}: z.infer<typeof Message>): SeenMessage[] {
  if (role === 'system') return []
  return [
    {
      role,
      text: content,
      ...(tool_calls?.length && { calls: tool_calls.map((call) => ({ id: call.id, ...call.function })) }),
      ...(role === 'tool' && { callId: tool_call_id }),
      ...(images?.length && { images }),
    },
  ]
}

const OVERFLOW = 'the input length exceeds the context length'
const line = (value: object) => `${JSON.stringify(value)}\n`

export const ollama: WireFormat = {
  contentType: 'application/x-ndjson',
  errorBody: (_status, message) => ({ error: message }),
  overflow: () => OVERFLOW,
  overloaded: line({ error: 'server busy, please try again' }),

  read({ body }) {
    const { messages, tools } = shape(Request, body)
    return {
      system: messages.flatMap(({ role, content }) => (role === 'system' ? [content] : [])).join('\n'),
      tools: tools.map((tool) => tool.function.name),
      messages: messages.flatMap(readMessage),
    }
  },

  check({ body, traits }, conversation) {
    const { think, truncate, options } = shape(Request, body)
    demand(!think || traits.thinking !== 'none', `${JSON.stringify(body.model)} does not support thinking`)
    // The real server answers after the cut. Here it is a refusal, so that a test notices.
    demand(
      countTokens(conversation) <= options.num_ctx,
      truncate ? 'The start of the prompt was dropped' : OVERFLOW,
    )
  },

  write({ body }, step, usage) {
    const chunk = (message: object, rest: object = { done: false }) =>
      line({ model: body.model, message: { role: 'assistant', content: '', ...message }, ...rest })
    const ending = {
      done: true,
      done_reason: step.stop === 'length' ? 'length' : 'stop',
      prompt_eval_count: usage.input,
      eval_count: usage.output,
    }
    return {
      words: [
        ...pieces(step.thinking).map((thinking) => chunk({ thinking })),
        ...pieces(step.text).map((content) => chunk({ content })),
      ],
      calls: (step.calls ?? []).map((call, index) => {
        const written = { index, name: call.name, arguments: jsonOrText(argumentsText(call) || '{}') }
        return chunk({ tool_calls: [{ id: call.id ?? newId('call'), function: written }] })
      }),
      end: [chunk({}, ending)],
    }
  },
}
