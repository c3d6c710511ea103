import { z } from 'zod'
import { ServerFault } from './fault'
import type { Connection } from './model'
import { connectionError, toModelError } from './model-error'
import { PROVIDERS } from './providers'

const PATIENCE_MS = 15_000

/** The names of the models that a server offers, for the model form. `config.model` is not used. */
export async function discoverModels(
  draft: Connection,
  signal: AbortSignal,
  patienceMs = PATIENCE_MS,
): Promise<string[]> {
  const connection = { ...draft, inForm: true }
  const provider = await PROVIDERS[connection.config.provider]()
  const timeout = AbortSignal.timeout(patienceMs)
  try {
    return [...new Set(await provider.listModels(connection, AbortSignal.any([signal, timeout])))]
  } catch (error) {
    if (timeout.aborted)
      throw connectionError(new Error(`no answer in ${patienceMs / 1000} seconds`), connection)
    const isNoList = error instanceof z.ZodError || error instanceof SyntaxError
    throw toModelError(isNoList ? new ServerFault('no list of models', { status: 200 }) : error, connection)
  }
}
