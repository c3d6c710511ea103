import { z } from 'zod'
import type { ModelConfig } from '@shared/settings'
import { isVendorHost } from '../endpoint'
import type { Reported } from '../provider'

const DEFAULT_MAX_TOKENS = 32_000

/** The form of request that a model takes. */
export interface Form {
  /** The ways to ask for thinking that have not been refused, the best first. */
  thinking: ('adaptive' | 'enabled')[]
  /** The ways to ask for none. */
  off: ('disabled' | 'between_tools')[]
  /** The efforts that mean more thinking. Most models have `high` as their default. */
  efforts: ('xhigh' | 'max' | 'high')[]
  /** Whether to ask for the thinking's text, which newer models leave out by default. */
  display: boolean
  /** Whether to ask for a file's text as it is written, and not in one piece. A gateway may not know the field. */
  eager: boolean
  maxTokens: number
}

const Support = z.object({ supported: z.boolean() }).nullish()
export const ModelInfo = z.object({
  max_input_tokens: z.number().min(0).nullish(),
  max_tokens: z.number().min(0).nullish(),
  capabilities: z
    .object({
      image_input: Support,
      effort: z.object({ high: Support, xhigh: Support, max: Support }).nullish(),
      thinking: z
        .object({
          types: z.object({ adaptive: Support, enabled: Support, disabled: Support, between_tools: Support }),
        })
        .nullish(),
    })
    .nullish(),
})
export type ModelInfo = z.infer<typeof ModelInfo>

export function formOf({ max_tokens, capabilities }: ModelInfo, config: ModelConfig): Form {
  const types = capabilities?.thinking?.types
  const efforts = capabilities?.effort
  return {
    thinking: (['adaptive', 'enabled'] as const).filter((type) => !types || types[type]?.supported),
    off: (['disabled', 'between_tools'] as const).filter((type) => types?.[type]?.supported ?? true),
    efforts: efforts
      ? (['xhigh', 'max', 'high'] as const).filter((level) => efforts[level]?.supported)
      : ['high'],
    display: true,
    eager: isVendorHost(config),
    maxTokens: Math.min(config.max_output_tokens ?? DEFAULT_MAX_TOKENS, max_tokens || Infinity),
  }
}

export function factsOf({ max_input_tokens, capabilities }: ModelInfo, form: Form): Reported {
  const canThink = form.thinking.length > 0
  return {
    context_window: max_input_tokens || undefined,
    vision: capabilities?.image_input?.supported,
    // Only Anthropic's own models are described in this way, and they all take tools.
    tools: capabilities ? true : undefined,
    thinking: capabilities?.thinking || !canThink ? canThink : undefined,
  }
}

/** A form that asks for less, or undefined if the refusal is not about the form. */
export function adaptForm(form: Form, refusal: string): Form | undefined {
  const limit = Number(/max_tokens: \d+ > (\d+)/.exec(refusal)?.[1])
  if (limit < form.maxTokens) return { ...form, maxTokens: limit }
  if (form.eager && /eager_input_streaming/.test(refusal)) return { ...form, eager: false }
  // Backticks quote a block of the history, which no form cures.
  if (
    form.thinking.length === 0 ||
    !/thinking|adaptive/i.test(refusal) ||
    /signature|`(redacted_)?thinking`|^messages\./.test(refusal)
  ) {
    return undefined
  }
  if (form.display && /display/.test(refusal)) return { ...form, display: false }
  return { ...form, thinking: form.thinking.slice(1) }
}
