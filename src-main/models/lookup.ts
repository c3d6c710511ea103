import { causesOf, LoomError, systemCode } from '../errors'
import { ServerFault } from './fault'
import type { Connection } from './model'
import { toModelError } from './model-error'
import { request } from './transport'

/** How long a turn waits for an answer. One that comes later serves later steps. */
const WAIT_MS = 2000
const PATIENCE_MS = 15_000
const FIRST_PAUSE_MS = 250
const MAX_PAUSE_MS = 300_000

export interface Question<Answer> {
  path: string
  body?: object
  /** Undefined if the document is not the one expected. */
  read(document: unknown): Answer | undefined
  /** The answer where the server says that it has no such route. */
  ifMissing?: Answer
  /** How long an answer holds. The default is for good. */
  holdsMs?(answer: Answer): number
  /** Whether a refusal dooms the request for a reply too. Any other just means that there is no answer. */
  isFatal?(fault: ServerFault): boolean
}

/** Settles as the work does, or with `late` once the time is up. */
function within<Result>(work: Promise<Result>, ms: number, signal: AbortSignal): Promise<Result | 'late'> {
  let release = (): void => undefined
  return new Promise<Result | 'late'>((resolve, reject) => {
    const stop = (): void => reject(signal.reason)
    const timer = setTimeout(() => resolve('late'), ms)
    release = () => {
      clearTimeout(timer)
      signal.removeEventListener('abort', stop)
    }
    signal.addEventListener('abort', stop)
    work.then(resolve, reject)
  }).finally(release)
}

/** The answer was not HTTP, which may be so on this route alone. */
const isGarbled = (error: unknown): boolean =>
  causesOf(error).some(
    (cause) =>
      systemCode(cause)?.startsWith('HPE_') || (cause instanceof Error && cause.name === 'HTTPParserError'),
  )

/** One question about a model, which its server need not be able to answer. */
export class Lookup<Answer> {
  readonly #connection: Connection
  readonly #question: Question<Answer>
  #answer: Answer | undefined
  #asking: Promise<{ fatal: unknown } | undefined> | undefined
  #askAgainAt = 0
  #pauseMs = 0
  #wasLate = false

  constructor(connection: Connection, question: Question<Answer>) {
    this.#connection = connection
    this.#question = question
  }

  /** Throws only where the server cannot be used at all. A server that was late once is not waited for again. */
  async answer(signal: AbortSignal): Promise<Answer | undefined> {
    signal.throwIfAborted()
    if (Date.now() >= this.#askAgainAt) this.#asking ??= this.#ask().finally(() => (this.#asking = undefined))
    if (this.#asking && !this.#wasLate) {
      const outcome = await within(this.#asking, WAIT_MS, signal)
      if (outcome === 'late') this.#wasLate = true
      else if (outcome) throw outcome.fatal
    }
    return this.#answer
  }

  /** Sessions share the answer, so no one caller's Stop ends the request. */
  async #ask(): Promise<{ fatal: unknown } | undefined> {
    const question = this.#question
    const signal = AbortSignal.timeout(PATIENCE_MS)
    try {
      // A server that serves one connection at a time would wait on this one, and keep the others waiting.
      const sending = { signal, purpose: 'describe', closes: true }
      const response = await request(this.#connection, question.path, sending, question.body)
      const answer = question.read(await response.json())
      this.#answer = answer
      this.#askAgainAt =
        Date.now() + ((answer === undefined ? undefined : question.holdsMs?.(answer)) ?? Infinity)
      this.#pauseMs = 0
    } catch (error) {
      if (!signal.aborted && this.#isFatal(error)) return { fatal: error }
      if (error instanceof ServerFault && error.status === 404) this.#answer ??= question.ifMissing
      this.#askAgainAt = this.#mayPass(error) ? Date.now() + this.#pauseMs : Infinity
      this.#pauseMs = Math.min(Math.max(this.#pauseMs * 2, FIRST_PAUSE_MS), MAX_PAUSE_MS)
    }
    return undefined
  }

  #isFatal(error: unknown): boolean {
    if (error instanceof ServerFault) return this.#question.isFatal?.(error) ?? false
    return error instanceof LoomError && !error.retryable && !isGarbled(error)
  }

  #mayPass(error: unknown): boolean {
    if (!(error instanceof ServerFault)) return !(error instanceof SyntaxError || isGarbled(error))
    // That is llama.cpp's router, for a model that the first request will load.
    if (/not loaded/.test(error.message)) return true
    return error.status !== 404 && error.status !== 501 && toModelError(error, this.#connection).retryable
  }
}
