import { baseUrl, isVendorHost } from '../endpoint'
import { Lookup } from '../lookup'
import type { Connection } from '../model'
import { vendorListing } from '../prices'
import { readOldStudio, readProps, readRunning, readStudio } from './local-servers'
import { readModelList } from './model-list'
import { listIn } from './description'
import type { Description } from './description'

/** People reload a model with another context while Loom runs, often because Loom told them to. */
const LOADED_HOLDS_MS = 15_000

function holdsMs({ server, context_window }: Description): number {
  if (server === undefined || server === 'openrouter') return Infinity
  return context_window === undefined ? 0 : LOADED_HOLDS_MS
}

/** Asks a compatible server on each route that describes a model. It is not known beforehand which it has. */
export function describer(connection: Connection): (signal: AbortSignal) => Promise<Description> {
  const { config } = connection
  const at = (
    path: string,
    read: (document: unknown, model: string) => Description | undefined,
  ): Lookup<Description> =>
    new Lookup(connection, { path, holdsMs, read: (document) => read(document, config.model) })
  const root = baseUrl(config).endsWith('/v1') ? '/..' : ''
  const list = new Lookup<Description>(connection, {
    path: '/models',
    holdsMs,
    read: (document) => listIn(document, 'data') && (readModelList(document, config.model) ?? {}),
    ifMissing: {},
  })
  // Where two answer, the later one counts.
  const others = [
    at(`${root}/api/ps`, readRunning),
    at(`${root}/api/v0/models`, readOldStudio),
    at(`${root}/api/v1/models`, readStudio),
    // Without `autoload`, the question alone would make llama.cpp's router load the model.
    at(`${root}/props?model=${encodeURIComponent(config.model)}&autoload=false`, readProps),
  ]

  return async (signal) => {
    // OpenAI's own list holds only names.
    if (isVendorHost(config)) return {}
    const listed = await list.answer(signal)
    // A server that fails on the standard route, or takes it for its chat route, is spared the others.
    if (!listed || (await vendorListing(config))) return listed ?? {}
    const answers = await Promise.all(others.map((lookup) => lookup.answer(signal)))
    const known = [listed, ...answers].flatMap((answer) => Object.entries(answer ?? {}))
    return Object.fromEntries(known.filter(([, value]) => value !== undefined))
  }
}
