import { z } from 'zod'
import { openAiApi } from '../endpoint'
import type { Connection } from '../model'
import type { Driver } from '../provider'
import { Quirks } from '../quirks'
import { request } from '../transport'
import { buildChatRequest, CHAT_QUIRKS } from './chat-request'
import { readChatStream } from './chat-stream'
import { streamEvents } from './events'
import { buildResponsesRequest, RESPONSES_QUIRKS } from './responses-request'
import { readResponsesStream } from './responses-stream'

const Models = z.array(z.object({ id: z.string() }))
const ModelList = z.union([z.object({ data: Models }).transform(({ data }) => data), Models])

export async function listModels(connection: Connection, signal: AbortSignal): Promise<string[]> {
  const response = await request(connection, '/models', { signal })
  return ModelList.parse(await response.json())
    .map(({ id }) => id)
    .sort()
}

// Neither API describes its models, so a model without vision shows itself by refusing an image.
const prepare: Driver['prepare'] = () => Promise.resolve({ vision: true })

function chatDriver(connection: Connection): Driver {
  const quirks = new Quirks(CHAT_QUIRKS)
  return {
    prepare,
    adapt: (refusal) => quirks.learn(refusal),
    send(prompt, draft, sending) {
      const body = buildChatRequest(connection.config, prompt, quirks)
      const events = streamEvents(connection, sending, (client) =>
        client.chat.completions.create(body).asResponse(),
      )
      return readChatStream(events, draft, prompt.entries)
    },
  }
}

function responsesDriver(connection: Connection): Driver {
  const quirks = new Quirks(RESPONSES_QUIRKS)
  return {
    prepare,
    adapt: (refusal) => quirks.learn(refusal),
    send(prompt, draft, sending) {
      const body = buildResponsesRequest(connection.config, prompt, quirks)
      const events = streamEvents(connection, sending, (client) => client.responses.create(body).asResponse())
      return readResponsesStream(events, draft, connection)
    },
  }
}

export function createDriver(connection: Connection): Driver {
  return openAiApi(connection.config) === 'chat' ? chatDriver(connection) : responsesDriver(connection)
}
