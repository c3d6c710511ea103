import Anthropic from '@anthropic-ai/sdk'
import { z } from 'zod'
import type { Connection } from '../model'
import type { Driver } from '../provider'
import { readEvents } from '../sse'
import { request, throughSdk } from '../transport'
import { adaptForm, askForm } from './form'
import type { Form } from './form'
import { buildRequest } from './request'
import { messageAsEvents, readStream } from './stream'

const MAX_IMAGE_CHARS = 5 * 1024 * 1024
const ModelList = z.object({ data: z.array(z.object({ id: z.string() })) })

export async function listModels(connection: Connection, signal: AbortSignal): Promise<string[]> {
  const response = await request(connection, '/v1/models?limit=1000', { signal })
  return ModelList.parse(await response.json()).data.map(({ id }) => id)
}

export function createDriver(connection: Connection): Driver {
  let form: Form | undefined
  return {
    async describe(sending) {
      form ??= await askForm(connection, sending)
      return { vision: form.vision, context_window: form.context, maxImageChars: MAX_IMAGE_CHARS }
    },

    async send(prompt, draft, sending) {
      form ??= await askForm(connection, sending)
      const body = buildRequest(connection.config.model, prompt, form)
      const response = await throughSdk(connection, sending, (options) =>
        new Anthropic({ ...options, openTelemetry: false }).messages.create(body).asResponse(),
      )
      await readStream(readEvents(response, draft, connection, messageAsEvents), draft)
    },

    adapt(refusal) {
      const adapted = form && adaptForm(form, refusal)
      form = adapted ?? form
      return adapted !== undefined
    },
  }
}
