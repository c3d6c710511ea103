import type OpenAI from 'openai'
import { z } from 'zod'
import type { ModelConfig } from '@shared/settings'
import { dataUrl } from '@shared/messages'
import { withImagesApart } from '../history'
import type { Entry, ReplyEntry } from '../history'
import type { JsonObject } from '../json'
import type { Prompt } from '../provider'
import type { Quirks } from '../quirks'

export const RESPONSES_QUIRKS = [
  ['noSummary', /verified.*summar/i],
  ['noReasoning', /^(?=.*(reasoning|encrypted content))(?=.*(unsupported|not support|unknown parameter))/i],
] as const
type ResponsesQuirks = Quirks<(typeof RESPONSES_QUIRKS)[number][0]>
type Item = OpenAI.Responses.ResponseInputItem

const Effort = z.enum(['none', 'minimal', 'low', 'medium', 'high']).optional()
const Reasoning = z.object({
  id: z.string(),
  summary: z.array(z.object({ type: z.literal('summary_text'), text: z.string() })),
  encrypted_content: z.string().min(1),
})
const Label = z.object({
  id: z.string().optional(),
  phase: z.enum(['commentary', 'final_answer']).optional().catch(undefined),
})

function replyItems({ parts }: ReplyEntry): Item[] {
  // An item's id ties it to the reasoning before it, so ids go back only with all of that reasoning.
  const thoughts = parts.filter((part) => part.type === 'thinking')
  const linked = thoughts.length > 0 && thoughts.every(({ opaque }) => opaque?.encrypted_content)
  return parts.flatMap((part): Item[] => {
    if (part.type === 'thinking') {
      const reasoning = linked && Reasoning.safeParse(part.opaque).data
      return reasoning ? [{ type: 'reasoning', ...reasoning }] : []
    }
    const label = Label.safeParse(part.opaque ?? {}).data
    const id = linked ? label?.id : undefined
    if (part.type === 'tool_call') {
      return [{ type: 'function_call', id, call_id: part.id, name: part.name, arguments: part.arguments }]
    }
    const message = { type: 'message', role: 'assistant', phase: label?.phase } as const
    if (!id) return [{ ...message, content: part.text }]
    return [
      {
        ...message,
        id,
        status: 'completed',
        content: [{ type: 'output_text', text: part.text, annotations: [] }],
      },
    ]
  })
}

function itemsOf(entry: Entry): Item[] {
  if (entry.role === 'assistant') return replyItems(entry)
  if (entry.role === 'tool')
    return [{ type: 'function_call_output', call_id: entry.callId, output: entry.text }]
  const images = entry.images.map(
    (image) => ({ type: 'input_image', image_url: dataUrl(image), detail: 'auto' }) as const,
  )
  const content = entry.text === '' ? images : [...images, { type: 'input_text', text: entry.text } as const]
  return [{ type: 'message', role: 'user', content }]
}

export function buildResponsesRequest(
  config: ModelConfig,
  { system, tools, entries }: Prompt,
  quirks: ResponsesQuirks,
  limit: number | undefined,
  { reasoning_effort, ...thinking }: JsonObject,
): OpenAI.Responses.ResponseCreateParamsStreaming {
  const reasons = !quirks.has('noReasoning')
  const effort = Effort.parse(reasoning_effort)
  const summary = quirks.has('noSummary') || effort === 'none' ? undefined : 'auto'
  return {
    ...thinking,
    model: config.model,
    stream: true,
    store: false,
    max_output_tokens: limit,
    reasoning: reasons && (effort || summary) ? { effort, summary } : undefined,
    include: reasons ? ['reasoning.encrypted_content'] : undefined,
    instructions: system.trim() === '' ? undefined : system,
    // Strict mode, the default here, would make every optional argument required.
    tools:
      tools.length === 0
        ? undefined
        : tools.map(({ name, description, parameters }) => ({
            type: 'function',
            name,
            description,
            parameters,
            strict: false,
          })),
    input: withImagesApart(entries).flatMap(itemsOf),
  }
}
