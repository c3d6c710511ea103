import { z } from 'zod'
import { learningDriver } from '../learning'
import { Lookup } from '../lookup'
import type { Connection } from '../model'
import { overflowError, toModelError } from '../model-error'
import type { Driver } from '../provider'
import { promptTokens, ROOM_FOR_REPLY } from '../room'
import { Switches } from '../switches'
import { request } from '../transport'
import { factsOf, Shown } from './facts'
import { buildRequest, thinkingSwitches } from './request'
import type { Think } from './request'
import { readStream } from './stream'

const ModelList = z.object({ models: z.array(z.object({ name: z.string() })).nullable() })

export async function listModels(connection: Connection, signal: AbortSignal): Promise<string[]> {
  const response = await request(connection, '/api/tags', { signal })
  return (ModelList.parse(await response.json()).models ?? []).map(({ name }) => name)
}

export function createDriver(connection: Connection): Driver {
  const { config } = connection
  // A gateway may pass on only /api/chat.
  const lookup = new Lookup(connection, {
    path: '/api/show',
    body: { model: config.model },
    read: (document) => Shown.safeParse(document).data,
    isFatal: (fault) => fault.status === 401 || toModelError(fault, connection).code === 'unknown_model',
  })
  const switches = new Switches<Think>(connection)
  let facts = factsOf({}, config.context_window)

  return learningDriver(connection, {
    async describe({ signal }) {
      facts = factsOf((await lookup.answer(signal)) ?? {}, config.context_window)
      const { vision, tools, thinking, context } = facts
      return { vision, tools, thinking, context_window: context }
    },

    async send(prompt, draft, sending, window = facts.context) {
      // Older servers ignore `truncate: false`, and would drop the start of the prompt without a word.
      const needed = promptTokens(prompt) + ROOM_FOR_REPLY
      if (needed > window) {
        const detail = `it needs about ${needed} tokens, and there are ${window}`
        throw overflowError(connection, detail, { isModelsLimit: needed > facts.maxContext })
      }
      const body = buildRequest(config, prompt, window)
      await switches.send(thinkingSwitches(prompt.thinking, facts), draft, async (think) => {
        const response = await request(connection, '/api/chat', sending, { ...body, ...think })
        await readStream(response, draft, connection, prompt)
      })
    },
  })
}
