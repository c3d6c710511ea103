import { LoomError } from '../errors'

export const MAX_RETRIES = 5
const FIRST_DELAY_MS = 500
const MAX_WAIT_MS = 120_000

/** How long to wait before this retry, counted from 1. Throws where no retry is due. */
export function retryDelay(error: LoomError, retry: number, random = Math.random()): number {
  if (!error.retryable) throw error
  const giveUp = (why: string): LoomError =>
    new LoomError(
      error.code,
      `${error.message} ${why} Try again later, or choose another model in Settings.`,
      {
        cause: error,
        retryAfterMs: error.retryAfterMs,
      },
    )
  if (retry > MAX_RETRIES) throw giveUp(`Loom tried ${retry} times.`)
  if (error.retryAfterMs === undefined)
    return Math.round(FIRST_DELAY_MS * 2 ** (retry - 1) * (1 + random / 4))
  if (error.retryAfterMs <= MAX_WAIT_MS) return error.retryAfterMs
  throw giveUp(`It asks for a wait of ${Math.ceil(error.retryAfterMs / 60_000)} minutes.`)
}
