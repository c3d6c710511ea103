import { z } from 'zod'
import type { Price } from '@shared/settings'
import { entriesOf, flag, listIn, maybe, names, size } from './description'
import type { Description } from './description'

// A string is for one token. Servers that give a number differ in its unit.
const perMillion = maybe(
  z
    .string()
    .min(1)
    .transform((dollars) => Number((Number(dollars) * 1e6).toPrecision(12)))
    .pipe(z.number().min(0)),
)
const Pricing = z
  .object({
    prompt: perMillion,
    completion: perMillion,
    input_cache_read: perMillion,
    input_cache_write: perMillion,
  })
  .transform(({ prompt, completion, input_cache_read, input_cache_write }): Price | undefined =>
    prompt === undefined || completion === undefined
      ? undefined
      : { input: prompt, output: completion, cache_read: input_cache_read, cache_write: input_cache_write },
  )
const Named = z.looseObject({ id: z.string(), aliases: names })
const Listed = z.object({
  max_model_len: size,
  context_length: size,
  context_window: size,
  max_context_length: size,
  loaded_context_length: size,
  architecture: maybe(z.object({ input_modalities: names })),
  supported_parameters: names,
  capabilities: maybe(z.object({ function_calling: flag, vision: flag, reasoning: flag })),
  pricing: maybe(Pricing),
})

/** The list at /models, with the fields of vLLM, OpenRouter, Groq and Mistral. */
export function readModelList(document: unknown, model: string): Description | undefined {
  const entries = entriesOf(listIn(document, 'data'), Named)
  const entry =
    entries.find(({ id }) => id === model) ??
    // OpenRouter lists a model without these suffixes, which only choose who serves it.
    entries.find(({ id, aliases }) => aliases?.includes(model) || id === model.replace(/:(nitro|floor)$/, ''))
  const listed = Listed.safeParse(entry).data
  if (!listed) return undefined
  const { max_model_len, architecture, supported_parameters: takes, capabilities: has, pricing } = listed
  const advertised = listed.context_length ?? listed.context_window ?? listed.max_context_length
  return {
    server: max_model_len ? 'vllm' : takes && architecture ? 'openrouter' : undefined,
    context_window: max_model_len ?? listed.loaded_context_length ?? advertised,
    vision: has?.vision ?? architecture?.input_modalities?.includes('image'),
    tools: has?.function_calling ?? takes?.includes('tools'),
    thinking: has?.reasoning ?? takes?.some((name) => name.includes('reasoning')),
    price: pricing,
  }
}
