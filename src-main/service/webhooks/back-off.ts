const FIRST_WAIT_MS = 1000
const LONGEST_WAIT_MS = 3_600_000
/** About three days. They are counted and not timed, so a computer that sleeps uses none up. */
export const MAX_ATTEMPTS = 85

/**
 * How long to wait once this many attempts have failed, or undefined to give up. `chance`, from 0 to 1, spreads out
 * the webhooks that failed together.
 */
export function waitAfter(attempts: number, chance: number, askedMs = 0): number | undefined {
  if (attempts >= MAX_ATTEMPTS) return undefined
  const doubled = Math.min(FIRST_WAIT_MS * 2 ** (attempts - 1), LONGEST_WAIT_MS)
  return Math.round(Math.max(doubled * (1 - chance / 10), Math.min(askedMs, LONGEST_WAIT_MS)))
}
