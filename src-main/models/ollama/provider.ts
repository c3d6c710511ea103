import { z } from 'zod'
import type { Connection } from '../model'
import { noToolsError, overflowError } from '../model-error'
import type { Driver, Sending } from '../provider'
import { estimatePrompt } from '../tokens'
import { request } from '../transport'
import { askFacts } from './facts'
import type { Facts } from './facts'
import { buildRequest } from './request'
import { readStream } from './stream'

const ROOM_FOR_REPLY = 256
const ModelList = z.object({ models: z.array(z.object({ name: z.string() })).nullable() })

export async function listModels(connection: Connection, signal: AbortSignal): Promise<string[]> {
  const response = await request(connection, '/api/tags', { signal })
  return (ModelList.parse(await response.json()).models ?? []).map(({ name }) => name)
}

export function createDriver(connection: Connection): Driver {
  let known: Facts | undefined
  const learn = async (sending: Sending): Promise<Facts> => (known ??= await askFacts(connection, sending))
  return {
    async describe(sending) {
      const { vision, context } = await learn(sending)
      return { vision, context_window: context }
    },

    async send(prompt, draft, sending) {
      const facts = await learn(sending)
      if (!facts.tools && prompt.tools.length > 0) throw noToolsError(connection)
      // Older servers ignore `truncate: false`, and would drop the start of the prompt without a word.
      const needed = estimatePrompt(prompt) + ROOM_FOR_REPLY
      if (needed > facts.context) {
        const detail = `it needs about ${needed} tokens, and there are ${facts.context}`
        throw overflowError(connection, detail, { isModelsLimit: needed > facts.maxContext })
      }
      const response = await request(
        connection,
        '/api/chat',
        sending,
        buildRequest(connection.config, prompt, facts),
      )
      await readStream(response, draft, connection, prompt.entries)
    },

    adapt(refusal) {
      if (!known?.thinking || !/does not support thinking/.test(refusal)) return false
      known = { ...known, thinking: false }
      return true
    },
  }
}
