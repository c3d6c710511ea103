import { z } from 'zod'
import type { Draft } from '../draft'
import { openAiApi } from '../endpoint'
import type { JsonObject } from '../json'
import { learningDriver } from '../learning'
import type { Connection } from '../model'
import type { Driver, Prompt, Sending } from '../provider'
import { Quirks } from '../quirks'
import { fitLimit } from '../room'
import { readEvents } from '../sse'
import { Switches } from '../switches'
import { request, throughSdk } from '../transport'
import { buildChatRequest, CHAT_QUIRKS } from './chat-request'
import { completionAsEvents, readChatStream } from './chat-stream'
import { describer } from './describe'
import type { Description } from './description'
import { buildResponsesRequest, RESPONSES_QUIRKS } from './responses-request'
import { readResponsesStream, responseAsEvents } from './responses-stream'
import { withSoftSwitch } from './soft-switch'
import { thinkingSwitches } from './thinking'

const Models = z.array(z.object({ id: z.string() }))
const ModelList = z.union([z.object({ data: Models }).transform(({ data }) => data), Models])

export async function listModels(connection: Connection, signal: AbortSignal): Promise<string[]> {
  const response = await request(connection, '/models', { signal })
  return ModelList.parse(await response.json())
    .map(({ id }) => id)
    .sort()
}

/** One of the two APIs. */
interface Api {
  adapt: Driver['adapt']
  refusesThinking?(): boolean
  send(
    prompt: Prompt,
    draft: Draft,
    sending: Sending,
    limit: number | undefined,
    thinking: JsonObject,
  ): Promise<void>
}

/** The SDK gives only the types here. Local servers speak this, and its client would outweigh the rest of a step. */
function chatApi(connection: Connection): Api {
  const quirks = new Quirks(CHAT_QUIRKS)
  return {
    adapt: (refusal) => quirks.learn(refusal),
    async send(prompt, draft, sending, limit, thinking) {
      const body = { ...thinking, ...buildChatRequest(connection.config, prompt, quirks, limit) }
      const response = await request(connection, '/chat/completions', sending, body)
      await readChatStream(readEvents(response, draft, connection, completionAsEvents), draft, prompt)
    },
  }
}

function responsesApi(connection: Connection): Api {
  const quirks = new Quirks(RESPONSES_QUIRKS)
  return {
    adapt: (refusal) => quirks.learn(refusal),
    refusesThinking: () => quirks.has('noReasoning'),
    async send(prompt, draft, sending, limit, thinking) {
      const body = buildResponsesRequest(connection.config, prompt, quirks, limit, thinking)
      const { OpenAI } = await import('openai')
      const response = await throughSdk(connection, sending, (options) =>
        new OpenAI(options).responses.create(body).asResponse(),
      )
      await readResponsesStream(
        readEvents(response, draft, connection, responseAsEvents),
        draft,
        connection,
        limit,
      )
    },
  }
}

export function createDriver(connection: Connection): Driver {
  const { config } = connection
  const api = openAiApi(config) === 'chat' ? chatApi(connection) : responsesApi(connection)
  const ask = describer(connection)
  const switches = new Switches<JsonObject>(connection)
  let description: Description = {}
  return learningDriver(connection, {
    adapt: api.adapt,

    async describe({ signal }) {
      description = { ...(await ask(signal)), ...(api.refusesThinking?.() && { thinking: false }) }
      const { context_window, vision, tools, thinking, price } = description
      return { context_window, vision, tools, thinking, price }
    },

    send(asked, draft, sending, window) {
      const prompt = withSoftSwitch(asked, draft, description.softSwitch ?? false)
      const limit = config.max_output_tokens && fitLimit(config.max_output_tokens, prompt, window)
      return switches.send(thinkingSwitches(config, prompt.thinking, description), draft, (thinking) =>
        api.send(prompt, draft, sending, limit, thinking),
      )
    },
  })
}
