import Anthropic from '@anthropic-ai/sdk'
import { z } from 'zod'
import { learningDriver } from '../learning'
import { Lookup } from '../lookup'
import type { Connection } from '../model'
import type { Driver } from '../provider'
import { readEvents } from '../sse'
import { Switches } from '../switches'
import { request, throughSdk } from '../transport'
import { adaptForm, factsOf, formOf, ModelInfo } from './form'
import type { Form } from './form'
import { buildRequest } from './request'
import { messageAsEvents, readStream } from './stream'
import { thinkingSwitches } from './thinking'
import type { ThinkingFields } from './thinking'

const MAX_IMAGE_CHARS = 5 * 1024 * 1024
const ModelList = z.object({ data: z.array(z.object({ id: z.string() })) })

export async function listModels(connection: Connection, signal: AbortSignal): Promise<string[]> {
  const response = await request(connection, '/v1/models?limit=1000', { signal })
  return ModelList.parse(await response.json()).data.map(({ id }) => id)
}

export function createDriver(connection: Connection): Driver {
  const { config } = connection
  // Gateways often lack this route. What is really wrong, the request for a reply will report.
  const lookup = new Lookup(connection, {
    path: `/v1/models/${encodeURIComponent(config.model)}`,
    read: (document) => ModelInfo.safeParse(document).data,
  })
  const switches = new Switches<ThinkingFields>(connection)
  let info: ModelInfo = {}
  let adapted: Form | undefined
  const form = (): Form => adapted ?? formOf(info, config)

  return learningDriver(connection, {
    async describe({ signal }) {
      info = (await lookup.answer(signal)) ?? {}
      return { ...factsOf(info, form()), maxImageChars: MAX_IMAGE_CHARS }
    },

    send(prompt, draft, sending, window) {
      const body = buildRequest(config.model, prompt, form(), window)
      return switches.send(thinkingSwitches(prompt.thinking, form()), draft, async (fields) => {
        const response = await throughSdk(connection, sending, (options) =>
          new Anthropic({ ...options, openTelemetry: false }).messages
            .create({ ...body, ...fields })
            .asResponse(),
        )
        await readStream(readEvents(response, draft, connection, messageAsEvents), draft)
      })
    },

    adapt(refusal) {
      const lesser = adaptForm(form(), refusal)
      adapted = lesser ?? adapted
      return lesser !== undefined
    },
  })
}
