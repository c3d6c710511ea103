import type { FoundModel, Recipient, ServerId, Source } from '@shared/setup'
import { memoryBytes } from '../../runner/memory'
import { baseUrl } from '../../models/endpoint'
import { ServerFault } from '../../models/fault'
import type { Connection } from '../../models/model'
import { type Address, recipientAt } from './addresses'
import { offersFor } from './offers'
import { connectionTo, type Search, withinPatience } from './probe'
import { listLlama, listOllama, listStudio } from './server-models'

interface Server {
  label: string
  /** Throws where something else answers. */
  list(connection: Connection, signal: AbortSignal, recipient: Recipient): Promise<FoundModel[]>
  /** What a refusal means, where it shows that this is the server. */
  problemOf?(fault: ServerFault): string | undefined
  whenEmpty: string
}

const NEEDS_KEY = 'It needs a key. Enter its address and the key under "Add a model".'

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
    const offers = id === 'ollama' ? offersFor(recipient ? undefined : memoryBytes()) : []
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
