import { z } from 'zod'
import type { FoundModel } from '@shared/setup'
import { recipientOfVendor, type VendorId } from '@shared/vendors'
import { bestFirst, isChatByName, mayCallTools } from './probe'

const maybe = <Schema extends z.ZodType>(schema: Schema): z.ZodCatch<z.ZodOptional<Schema>> =>
  schema.optional().catch(undefined)

export const VendorList = z.object({
  data: z.array(
    z.object({
      id: z.string(),
      created: maybe(z.number()),
      // OpenRouter
      supported_parameters: maybe(z.array(z.string())),
      architecture: maybe(z.object({ output_modalities: z.array(z.string()) })),
      // Mistral
      capabilities: maybe(z.object({ completion_chat: z.boolean(), function_calling: z.boolean() })),
    }),
  ),
})

/** Each vendor's all-round lines of models, in order. This orders the list, and says nothing of what a model can do. */
const PREFERRED: Record<VendorId, RegExp[]> = {
  anthropic: [/sonnet/, /opus/],
  openai: [/^gpt-[\d.]+$/, /^gpt-[\d.]+-[a-z]+$/],
  openrouter: [/^anthropic\/claude-sonnet[^:]*$/, /^openai\/gpt-[\d.]+$/, /^google\/gemini-[\d.]+-pro$/],
  google: [/^gemini-pro-latest$/, /^gemini-flash-latest$/, /^gemini-[\d.]+-(pro|flash)$/, /^gemini/],
  mistral: [/^mistral-(medium|large)-latest$/, /-latest$/],
  groq: [/gpt-oss-120b/, /kimi|qwen|70b/],
  deepseek: [],
  xai: [/^grok-[\d.]+(-\d+)?$/],
}

export function suitableModels(vendor: VendorId, { data }: z.infer<typeof VendorList>): FoundModel[] {
  const chat = data
    .filter(({ architecture }) => architecture?.output_modalities.every((kind) => kind === 'text') ?? true)
    .filter(({ id, capabilities }) => isChatByName(id) && (capabilities?.completion_chat ?? true))
    .map(({ id, created = 0, supported_parameters, capabilities }) => ({
      id: id.replace(/^models\//, ''),
      created,
      tools: supported_parameters?.includes('tools') ?? capabilities?.function_calling,
    }))
  const distinct = [...new Map(chat.map((model) => [model.id, model])).values()]
  const ranked = bestFirst(distinct, (model) => [mayCallTools(model), model.created])
  // The newest of each line leads, so that the first few are a real choice.
  const leaders = PREFERRED[vendor].flatMap(
    (line) => ranked.find((model) => mayCallTools(model) && line.test(model.id)) ?? [],
  )
  return [...new Set([...leaders, ...ranked])].map(({ id, tools }) => ({
    id,
    tools,
    recipient: recipientOfVendor(vendor),
  }))
}
