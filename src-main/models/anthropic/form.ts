import { z } from 'zod'
import { ServerFault } from '../fault'
import { parseObject } from '../json'
import type { Connection } from '../model'
import type { Sending } from '../provider'
import { request } from '../transport'

const DEFAULT_MAX_TOKENS = 32_000

/** The form of request that a model takes. */
export interface Form {
  /** The ways to ask for thinking that have not been refused, the best first. */
  thinking: ('adaptive' | 'enabled')[]
  /** Whether to ask for the thinking's text, which newer models leave out by default. */
  display: boolean
  maxTokens: number
  vision: boolean
  context: number | undefined
}

const Support = z.object({ supported: z.boolean() }).nullish()
const ModelInfo = z.object({
  max_input_tokens: z.number().nullish(),
  max_tokens: z.number().nullish(),
  capabilities: z
    .object({
      image_input: Support,
      thinking: z.object({ types: z.object({ adaptive: Support, enabled: Support }) }).nullish(),
    })
    .nullish(),
})

async function describeModel(connection: Connection, sending: Sending): Promise<z.infer<typeof ModelInfo>> {
  try {
    const response = await request(
      connection,
      `/v1/models/${encodeURIComponent(connection.config.model)}`,
      sending,
    )
    return ModelInfo.safeParse(parseObject(await response.text())).data ?? {}
  } catch (error) {
    // Gateways often lack this route. What is really wrong, the request for a reply will report.
    if (error instanceof ServerFault) return {}
    throw error
  }
}

export async function askForm(connection: Connection, sending: Sending): Promise<Form> {
  const { max_input_tokens, max_tokens, capabilities } = await describeModel(connection, sending)
  const types = capabilities?.thinking?.types
  return {
    thinking: (['adaptive', 'enabled'] as const).filter((type) => !types || types[type]?.supported),
    display: true,
    maxTokens: Math.min(connection.config.max_output_tokens ?? DEFAULT_MAX_TOKENS, max_tokens || Infinity),
    vision: capabilities?.image_input?.supported ?? true,
    context: max_input_tokens || undefined,
  }
}

/** A form that asks for less, or undefined if the refusal is not about the form. */
export function adaptForm(form: Form, refusal: string): Form | undefined {
  const limit = Number(/max_tokens: \d+ > (\d+)/.exec(refusal)?.[1])
  if (limit < form.maxTokens) return { ...form, maxTokens: limit }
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
