import { z } from 'zod'
import type { FoundModel, Recipient } from '@shared/setup'
import { ServerFault } from '../../models/fault'
import type { Connection } from '../../models/model'
import { memoryBytes } from '../../runner/memory'
import { OLLAMA_CLOUD, recipientAt } from './addresses'
import { ask, bestFirst, isChatByName, mayCallTools } from './probe'

/** Ollama passes requests for these on to its own servers. */
export const isCloudName = (model: string): boolean => /[:-]cloud$/i.test(model)

const Capabilities = z.object({ capabilities: z.array(z.string()).nullish() })
const OllamaTags = z.object({
  models: z
    .array(
      Capabilities.extend({
        name: z.string(),
        size: z.number().optional(),
        remote_host: z.string().optional(),
      }),
    )
    .nullable(),
})

export async function listOllama(
  connection: Connection,
  signal: AbortSignal,
  here: Recipient,
): Promise<FoundModel[]> {
  const { models } = await ask(connection, '/api/tags', OllamaTags, signal)
  const described = (models ?? []).map(async ({ name, size, remote_host, capabilities }) => {
    const remote = remoteOf(name, remote_host)
    // Asking about a cloud model would reach the cloud. A model that is not described in time is listed all the same.
    const shown =
      capabilities || remote
        ? undefined
        : await ask(connection, '/api/show', Capabilities, signal, { model: name }).catch(() => undefined)
    const can = capabilities ?? shown?.capabilities
    if (!(can?.includes('completion') ?? isChatByName(name))) return []
    const recipient = remote ? recipientOfRemote(remote) : here
    return [{ id: name, recipient, bytes: remote ? undefined : size, tools: can?.includes('tools') }]
  })
  return bestFirst((await Promise.all(described)).flat(), (model) => {
    const bytes = model.bytes ?? 0
    const fits = here !== null || bytes < memoryBytes() * 0.7
    return [model.recipient === here, fits, mayCallTools(model), fits ? bytes : -bytes]
  })
}

/** Where Ollama sends this model's requests. A cloud model may have been copied to any name. */
export async function ollamaRecipient(
  connection: Connection,
  signal: AbortSignal,
  isIt: (listed: string) => boolean,
): Promise<Recipient> {
  // A server that does not answer is another check's finding. The name then decides.
  const tags = await ask(connection, '/api/tags', OllamaTags, signal).catch(() => undefined)
  const remote = remoteOf(connection.config.model, tags?.models?.find(({ name }) => isIt(name))?.remote_host)
  return remote ? recipientOfRemote(remote) : recipientAt(connection.config)
}

function remoteOf(name: string, remoteHost: string | undefined): string | undefined {
  return remoteHost || (isCloudName(name) ? OLLAMA_CLOUD : undefined)
}

function recipientOfRemote(base_url: string): Recipient {
  return (URL.canParse(base_url) && recipientAt({ provider: 'ollama', base_url })) || { host: base_url }
}

const StudioModels = z
  .object({
    models: z.array(
      z.object({
        key: z.string(),
        type: z.string(),
        size_bytes: z.number().optional(),
        loaded_instances: z.array(z.unknown()),
        capabilities: z.object({ trained_for_tool_use: z.boolean().optional() }).nullish(),
      }),
    ),
  })
  .transform(({ models }) =>
    models.map(({ key, type, size_bytes, loaded_instances, capabilities }) => ({
      type,
      isLoaded: loaded_instances.length > 0,
      model: { id: key, bytes: size_bytes, tools: capabilities?.trained_for_tool_use },
    })),
  )

/** Before LM Studio 0.4. */
const OlderStudioModels = z
  .object({ data: z.array(Capabilities.extend({ id: z.string(), type: z.string(), state: z.string() })) })
  .transform(({ data }) =>
    data.map(({ id, type, state, capabilities }) => ({
      type,
      isLoaded: state === 'loaded',
      model: { id, bytes: undefined, tools: capabilities?.includes('tool_use') },
    })),
  )

export async function listStudio(
  connection: Connection,
  signal: AbortSignal,
  recipient: Recipient,
): Promise<FoundModel[]> {
  const listed = await ask(connection, '/api/v1/models', StudioModels, signal).catch(() =>
    ask(connection, '/api/v0/models', OlderStudioModels, signal),
  )
  const chat = listed.filter(({ type }) => type === 'llm' || type === 'vlm')
  return bestFirst(chat, ({ isLoaded, model }) => [isLoaded, model.tools === true]).map(({ model }) => ({
    ...model,
    recipient,
  }))
}

const LlamaModels = z.object({
  data: z
    .array(
      z.object({
        id: z.string(),
        owned_by: z.literal('llamacpp'),
        meta: z.object({ size: z.number().optional() }).nullish(),
      }),
    )
    .min(1),
})

export async function listLlama(
  connection: Connection,
  signal: AbortSignal,
  recipient: Recipient,
): Promise<FoundModel[]> {
  const { data } = await ask(connection, '/v1/models', LlamaModels, signal)
  // Its list is open to all, even where everything else needs a key.
  await ask(connection, '/props', z.unknown(), signal).catch((error: unknown) => {
    if (error instanceof ServerFault && error.status === 401) throw error
  })
  return data
    .filter(({ id }) => isChatByName(id))
    .map(({ id, meta }) => ({ id, recipient, bytes: meta?.size }))
}
