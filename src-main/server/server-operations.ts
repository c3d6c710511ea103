import { z } from 'zod'
import { Empty, InSession, operation } from '@shared/operation'
import { Steering } from '@shared/task-operations'

/** What the server answers by itself, beside the contract. */
export const serverOperations = {
  /** Needs no token. */
  'app.health': operation('GET /health', Empty, z.object({ status: z.literal('ok') })),
  'app.openapi': operation('GET /openapi.json', Empty, z.record(z.string(), z.unknown())),
  /** `sessions.send`, in the form that a task takes. */
  'sessions.steer': operation('POST /sessions/:session_id/steer', InSession.extend(Steering), Empty),
}
