import { baseUrl, isVendorHost } from '../endpoint'
import { Lookup } from '../lookup'
import type { Connection } from '../model'
import { vendorListing } from '../prices'
import { readOldStudio, readProps, readRunning, readStudio } from './local-servers'
import { readModelList } from './model-list'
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
  const list = at('/models', readModelList)
  // Where two answer, the later one counts.
  const all = [
    list,
    at(`${root}/api/ps`, readRunning),
    at(`${root}/api/v0/models`, readOldStudio),
    at(`${root}/api/v1/models`, readStudio),
    // Without `autoload`, the question alone would make llama.cpp's router load the model.
    at(`${root}/props?model=${encodeURIComponent(config.model)}&autoload=false`, readProps),
  ]

  return async (signal) => {
    // OpenAI's own list holds only names.
    if (isVendorHost(config)) return {}
    const lookups = (await vendorListing(config)) ? [list] : all
    const answers = await Promise.all(lookups.map((lookup) => lookup.answer(signal)))
    const known = answers.flatMap((answer) => Object.entries(answer ?? {}))
    return Object.fromEntries(known.filter(([, value]) => value !== undefined))
  }
}
