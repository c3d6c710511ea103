import OpenAI from 'openai'
import { z } from 'zod'
import { openAiApi } from '../endpoint'
import type { Connection } from '../model'
import type { Driver } from '../provider'
import { Quirks } from '../quirks'
import { readEvents } from '../sse'
import { request, throughSdk } from '../transport'
import { buildChatRequest, CHAT_QUIRKS } from './chat-request'
import { completionAsEvents, readChatStream } from './chat-stream'
import { buildResponsesRequest, RESPONSES_QUIRKS } from './responses-request'
import { readResponsesStream, responseAsEvents } from './responses-stream'

const Models = z.array(z.object({ id: z.string() }))
const ModelList = z.union([z.object({ data: Models }).transform(({ data }) => data), Models])

export async function listModels(connection: Connection, signal: AbortSignal): Promise<string[]> {
  const response = await request(connection, '/models', { signal })
  return ModelList.parse(await response.json())
    .map(({ id }) => id)
    .sort()
}

// Neither API describes its models, so a model without vision shows itself by refusing an image.
const describe: Driver['describe'] = () => Promise.resolve({})

function chatDriver(connection: Connection): Driver {
  const quirks = new Quirks(CHAT_QUIRKS)
  return {
    describe,
    adapt: (refusal) => quirks.learn(refusal),
    async send(prompt, draft, sending) {
      const body = buildChatRequest(connection.config, prompt, quirks)
      const response = await throughSdk(connection, sending, (options) =>
        new OpenAI(options).chat.completions.create(body).asResponse(),
      )
      await readChatStream(readEvents(response, draft, connection, completionAsEvents), draft, prompt)
    },
  }
}

function responsesDriver(connection: Connection): Driver {
  const quirks = new Quirks(RESPONSES_QUIRKS)
  return {
    describe,
    adapt: (refusal) => quirks.learn(refusal),
    async send(prompt, draft, sending) {
      const body = buildResponsesRequest(connection.config, prompt, quirks)
      const response = await throughSdk(connection, sending, (options) =>
        new OpenAI(options).responses.create(body).asResponse(),
      )
      await readResponsesStream(readEvents(response, draft, connection, responseAsEvents), draft, connection)
    },
  }
}

export function createDriver(connection: Connection): Driver {
  return openAiApi(connection.config) === 'chat' ? chatDriver(connection) : responsesDriver(connection)
}
