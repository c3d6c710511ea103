const FIRST_PAUSE_MS = 2000
const MAX_PAUSE_MS = 120_000
/** A server that a call has brought down is started anew at once, this many times in a row. */
const FREE_CRASHES = 2
/** After this long, its end is no part of a loop. */
const STEADY_MS = 60_000

const PATIENCE_MS = { first: 20_000, afterFailure: 2000, afterSilence: 0 }

/** When a server that has failed may be started again, and how long a turn then waits for it. */
export class BackOff {
  patienceMs = PATIENCE_MS.first
  #failures = 0
  #dueAt = 0
  #startedAt = 0

  get secondsLeft(): number {
    return Math.max(Math.ceil((this.#dueAt - Date.now()) / 1000), 0)
  }

  started(): void {
    this.#startedAt = Date.now()
    this.#dueAt = 0
  }

  /** It has answered a call. */
  reset(): void {
    this.#failures = 0
    this.patienceMs = PATIENCE_MS.first
  }

  failedToStart({ isSilent }: { isSilent: boolean }): void {
    this.patienceMs = isSilent ? PATIENCE_MS.afterSilence : PATIENCE_MS.afterFailure
    this.#pause(++this.#failures)
  }

  crashed(): void {
    if (Date.now() - this.#startedAt > STEADY_MS) this.#failures = 0
    this.patienceMs = PATIENCE_MS.afterFailure
    this.#pause(++this.#failures - FREE_CRASHES)
  }

  #pause(step: number): void {
    this.#dueAt = step < 1 ? 0 : Date.now() + Math.min(FIRST_PAUSE_MS * 2 ** (step - 1), MAX_PAUSE_MS)
  }
}
