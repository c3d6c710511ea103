import { z } from 'zod'
import { Empty, operation } from '@shared/operation'

/** What the server answers by itself, beside the contract. */
export const serverOperations = {
  /** Needs no token. */
  'app.health': operation('GET /health', Empty, z.object({ status: z.literal('ok') })),
  'app.openapi': operation('GET /openapi.json', Empty, z.record(z.string(), z.unknown())),
}
