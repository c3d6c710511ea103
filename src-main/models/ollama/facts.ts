import { z } from 'zod'
import { JsonObject } from '../json'

// Ollama reserves memory for the whole context, which for a model's full length can be tens of gigabytes.
const MAX_DEFAULT_CONTEXT = 32_768

export interface Facts {
  /** Older servers list no capabilities. They refuse what a model lacks. */
  tools: boolean | undefined
  vision: boolean | undefined
  thinking: boolean | undefined
  /** The model always thinks, at one of several levels, and ignores `think: false`. */
  levelsOnly: boolean
  /** What to send as `num_ctx`. */
  context: number
  /** The most that the model allows. */
  maxContext: number
}

export const Shown = z.object({
  capabilities: z.array(z.string()).nullish(),
  model_info: JsonObject.nullish(),
  parameters: z.string().nullish(),
})

export function factsOf(
  { capabilities, model_info, parameters }: z.infer<typeof Shown>,
  configured?: number,
): Facts {
  const architecture = String(model_info?.['general.architecture'])
  const own = Number(model_info?.[`${architecture}.context_length`]) || Infinity
  const inModelfile = Number(/^num_ctx\s+(\d+)/m.exec(parameters ?? '')?.[1]) || undefined
  return {
    tools: capabilities?.includes('tools'),
    vision: capabilities?.includes('vision'),
    thinking: capabilities?.includes('thinking'),
    levelsOnly: /^gpt-?oss$/.test(architecture),
    // Ollama itself goes no higher than the model's own length.
    context: Math.min(configured ?? inModelfile ?? MAX_DEFAULT_CONTEXT, own),
    maxContext: own,
  }
}
