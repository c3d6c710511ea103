import { BYTES_PER_TOKEN } from '../token-sizes'
import type { Gauge } from './context/gauge'

const MAX_RESULT_CHARS = 50_000
const MIN_RESULT_CHARS = 2000
const SHARE_OF_CONTEXT = 1 / 4
/** Less than a compaction leaves for the latest step, so that a result of ordinary text is read whole. */
const SHARE_OF_ROOM = 1 / 2

/** The most text that each call of a step may return, so that one step cannot fill a small model's context. */
export function resultBudget({ use, room }: Gauge, calls: number): number {
  const tokens = Math.min((use.window ?? Infinity) * SHARE_OF_CONTEXT, room * SHARE_OF_ROOM)
  const share = (tokens * BYTES_PER_TOKEN) / Math.max(calls, 1)
  return Math.floor(Math.min(MAX_RESULT_CHARS, Math.max(MIN_RESULT_CHARS, share)))
}
