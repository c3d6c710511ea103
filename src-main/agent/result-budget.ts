import { BYTES_PER_TOKEN } from '../models/tokens'

const MAX_RESULT_CHARS = 50_000
const MIN_RESULT_CHARS = 2000
const SHARE_OF_CONTEXT = 1 / 4

/** The most text that each call of a step may return, so that one step cannot fill a small model's context. */
export function resultBudget(contextWindow: number | undefined, calls: number): number {
  const share = ((contextWindow ?? Infinity) * BYTES_PER_TOKEN * SHARE_OF_CONTEXT) / Math.max(calls, 1)
  return Math.floor(Math.min(MAX_RESULT_CHARS, Math.max(MIN_RESULT_CHARS, share)))
}
