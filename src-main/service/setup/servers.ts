import { totalmem } from 'node:os'
import { z } from 'zod'
import type { FoundModel, Recipient, ServerId, Source } from '@shared/setup'
import { baseUrl } from '../../models/endpoint'
import { ServerFault } from '../../models/fault'
import type { Connection } from '../../models/model'
import { type Address, recipientAt } from './addresses'
import { offersFor } from './offers'
import {
  ask,
  bestFirst,
  connectionTo,
  isChatByName,
  mayCallTools,
  type Search,
  withinPatience,
} from './probe'

interface Server {
  label: string
  /** Throws where something else answers. */
  list(connection: Connection, signal: AbortSignal, recipient: Recipient): Promise<FoundModel[]>
  /** What a refusal means, where it shows that this is the server. */
  problemOf?(fault: ServerFault): string | undefined
  whenEmpty: string
}

const NEEDS_KEY = 'It needs a key. Enter its address and the key under "Add a model".'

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

async function listOllama(
  connection: Connection,
  signal: AbortSignal,
  here: Recipient,
): Promise<FoundModel[]> {
  const { models } = await ask(connection, '/api/tags', OllamaTags, signal)
  const described = (models ?? []).map(async ({ name, size, remote_host, capabilities }) => {
    const remote = remote_host || (/[:-]cloud$/.test(name) ? 'https://ollama.com' : undefined)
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
    const fits = here !== null || bytes < totalmem() * 0.7
    return [model.recipient === here, fits, mayCallTools(model), fits ? bytes : -bytes]
  })
}

function recipientOfRemote(base_url: string): Recipient {
  return (URL.canParse(base_url) && recipientAt({ provider: 'ollama', base_url })) || { host: base_url }
}

const StudioModels = z.object({
  data: z.array(Capabilities.extend({ id: z.string(), type: z.string(), state: z.string() })),
})

async function listStudio(
  connection: Connection,
  signal: AbortSignal,
  recipient: Recipient,
): Promise<FoundModel[]> {
  const { data } = await ask(connection, '/api/v0/models', StudioModels, signal)
  const chat = data.filter(({ type }) => type === 'llm' || type === 'vlm')
  return bestFirst(chat, ({ state, capabilities }) => [
    state === 'loaded',
    !!capabilities?.includes('tool_use'),
  ]).map(({ id, capabilities }) => ({ id, recipient, tools: capabilities?.includes('tool_use') }))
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

async function listLlama(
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

const SERVERS: Record<ServerId, Server> = {
  ollama: { label: 'Ollama', list: listOllama, whenEmpty: 'It has no chat model yet. Download one.' },
  'lm-studio': {
    label: 'LM Studio',
    list: listStudio,
    problemOf: ({ status, message }) => (status === 401 && /LM Studio/.test(message) ? NEEDS_KEY : undefined),
    whenEmpty: 'It has no chat model yet. Download one in LM Studio.',
  },
  'llama.cpp': {
    label: 'llama.cpp',
    list: listLlama,
    problemOf({ label, message }) {
      if (/unavailable_error/.test(label) && message === 'Loading model')
        return 'It is still loading its model. Look again in a moment.'
      return /authentication_error/.test(label) && message === 'Invalid API Key' ? NEEDS_KEY : undefined
    },
    whenEmpty: 'It serves no chat model. Start it with one.',
  },
}

/** Undefined where nothing answers as that server would. */
export async function findServer(
  id: ServerId,
  address: Address,
  search: Search,
): Promise<Source | undefined> {
  const server = SERVERS[id]
  const recipient = recipientAt(address)
  const source = { id, label: server.label, url: baseUrl(address), recipient, models: [], offers: [] }
  const root = connectionTo({ ...address, base_url: address.base_url?.replace(/\/v1$/, '') }, search.fetch)
  try {
    const models = await server.list(root, withinPatience(search), recipient)
    const offers = id === 'ollama' ? offersFor(recipient ? undefined : totalmem()) : []
    return {
      ...source,
      models,
      offers: offers.filter(({ model }) => !models.some((has) => has.id === model)),
      problem: models.length === 0 ? server.whenEmpty : null,
    }
  } catch (error) {
    const problem = error instanceof ServerFault ? server.problemOf?.(error) : undefined
    return problem === undefined ? undefined : { ...source, problem }
  }
}
