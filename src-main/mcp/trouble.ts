import { causesOf, messageOf, systemCode } from '../errors'
import { flatten } from '../workspace/lines'

export const MAX_MESSAGE_BYTES = 20 * 1024 * 1024

/** The code of an error that stands in for an answer which was lost or unreadable, so that no request waits for it. */
export const NO_ANSWER = -32900

interface Traits {
  /** `idle` is for an end that is nobody's fault, such as an expired session. */
  state?: 'failed' | 'needs_login' | 'idle'
  /** The request that met it is known not to have run. */
  isUnsent?: boolean
  cause?: unknown
}

/** Why a link to a server is over. Its message is the cause and the way out. */
export class Trouble extends Error {
  readonly state: NonNullable<Traits['state']>
  readonly isUnsent: boolean

  constructor(message: string, { state = 'failed', isUnsent = false, cause }: Traits = {}) {
    super(message, { cause })
    this.state = state
    this.isUnsent = isUnsent
  }
}

/** The SDK wraps some of what a transport throws. */
export function troubleIn(error: unknown): Trouble | undefined {
  return causesOf(error).find((cause) => cause instanceof Trouble)
}

export function tooBig(): Trouble {
  return new Trouble(`It sent a message of more than ${MAX_MESSAGE_BYTES / 1024 ** 2} MB. Ask it for less.`)
}

/** How a call went wrong while the link may still be good. */
export class CallFault extends Error {
  readonly kind: 'refused' | 'late' | 'unanswered'

  constructor(kind: CallFault['kind'], cause: unknown) {
    super(kind === 'refused' ? messageOf(cause) : inWords(cause))
    this.kind = kind
  }
}

/** One line with each of its causes, since "fetch failed" alone says nothing. */
export function inWords(error: unknown): string {
  const words = causesOf(error).flatMap((cause) => [
    ...(cause instanceof Error && 'status' in cause ? [`HTTP ${String(cause.status)}`] : []),
    flatten(messageOf(cause)) || (systemCode(cause) ?? ''),
  ])
  return words
    .filter(
      (part, index) => part !== 'fetch failed' && !words.slice(0, index).some((said) => said.includes(part)),
    )
    .join(': ')
}
