import { z } from 'zod'
import { ServerFault } from './fault'
import type { Connection } from './model'
import { toModelError } from './model-error'
import { PROVIDERS } from './providers'

/** The names of the models that a server offers. `config.model` is not used. */
export async function discoverModels(connection: Connection, signal: AbortSignal): Promise<string[]> {
  const provider = await PROVIDERS[connection.config.provider]()
  try {
    return [...new Set(await provider.listModels(connection, signal))]
  } catch (error) {
    const isNoList = error instanceof z.ZodError || error instanceof SyntaxError
    throw toModelError(isNoList ? new ServerFault('no list of models', { status: 200 }) : error, connection)
  }
}
