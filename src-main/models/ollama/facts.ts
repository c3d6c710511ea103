import { z } from 'zod'
import { ServerFault } from '../fault'
import { JsonObject, parseObject } from '../json'
import type { Connection } from '../model'
import type { Sending } from '../provider'
import { request } from '../transport'

// Ollama reserves memory for the whole context, which for a model's full length can be tens of gigabytes.
const MAX_DEFAULT_CONTEXT = 32_768

export interface Facts {
  tools: boolean
  vision: boolean
  thinking: boolean
  /** What to send as `num_ctx`. */
  context: number
  /** The most that the model allows. */
  maxContext: number
}

const Shown = z.object({
  capabilities: z.array(z.string()).nullish(),
  model_info: JsonObject.nullish(),
  parameters: z.string().nullish(),
})

export function factsOf(
  { capabilities, model_info, parameters }: z.infer<typeof Shown>,
  configured?: number,
): Facts {
  const own = Number(model_info?.[`${String(model_info['general.architecture'])}.context_length`]) || Infinity
  const inModelfile = Number(/^num_ctx\s+(\d+)/m.exec(parameters ?? '')?.[1]) || undefined
  return {
    // Older servers list no capabilities. They refuse what a model lacks.
    tools: capabilities?.includes('tools') ?? true,
    vision: capabilities?.includes('vision') ?? true,
    thinking: capabilities?.includes('thinking') ?? false,
    // Ollama itself goes no higher than the model's own length.
    context: Math.min(configured ?? inModelfile ?? MAX_DEFAULT_CONTEXT, own),
    maxContext: own,
  }
}

function lacksRoute({ status, message }: ServerFault): boolean {
  return status === 405 || status === 501 || (status === 404 && !/model/i.test(message))
}

export async function askFacts(connection: Connection, sending: Sending): Promise<Facts> {
  const { model, context_window } = connection.config
  try {
    const response = await request(connection, '/api/show', sending, { model })
    return factsOf(Shown.safeParse(parseObject(await response.text())).data ?? {}, context_window)
  } catch (error) {
    // A gateway may pass on only /api/chat.
    if (error instanceof ServerFault && lacksRoute(error)) return factsOf({}, context_window)
    throw error
  }
}
