import { messageOf } from '../errors'

/** To the app's log. Gives what it has written. */
export function report(error: unknown): string {
  process.stderr.write(`loom: ${messageOf(error)}\n`)
  return messageOf(error)
}
