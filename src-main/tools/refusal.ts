import { LoomError } from '../errors'

/** A failure that the model can act on. */
export function refusal(message: string): LoomError {
  return new LoomError('tool_failed', message)
}
