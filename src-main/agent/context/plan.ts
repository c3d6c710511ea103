import { callsOf, type MessageBody } from '@shared/messages'
import { estimateEach, sum } from '../../models/tokens'
import { FOLDED_TOKENS, NOTE_TOKENS, type Shape, viewOf } from './view'

/** Shares of the room. A compaction leaves much of it free, so that the start of the request changes rarely. */
const RECENT = 0.25
const LATEST_STEP = 0.6
const AFTER_FOLDING = 0.6
export const SUMMARY = 0.3
/** Older messages that take no more than this are not worth a summary. */
const SMALL = 0.35
const NEWS = 0.1

export interface Situation {
  history: readonly MessageBody[]
  shape: Shape
  /** The estimated tokens that the conversation may take. */
  room: number
  /** The tokens of what outlives any summary. They are not part of `room`. */
  lasting: number
  vision: boolean
  /** The user asked for a summary. */
  isWanted: boolean
}

/** The next shape. Where `summarised` has grown, its summary is still to be written. */
export function planCompaction(situation: Situation): Shape {
  const { history, shape, room, lasting, isWanted } = situation
  const present = sizesUnder(situation, shape)
  const recent = startOfRecent(situation, present, RECENT * Math.min(room, sum(present.each)))
  const unheard = startOfUnheard(situation, present)
  const keepFrom = Math.max(shape.summarised, Math.min(recent, unheard, startOfLastStep(history)))

  const folded = clipToFit(situation, { ...shape, folded: Math.max(shape.folded, keepFrom) }, keepFrom)
  const after = sizesUnder(situation, folded)
  const kept = after.from(keepFrom)
  const older = after.total - kept - lasting
  if (kept > (1 - SMALL) * room) {
    // A huge call, or a huge message. Only the user's latest words must reach the model whole.
    const isEnough = !isWanted && after.total - after.from(unheard) - lasting <= SMALL * room
    return isEnough || (!isWanted && older + kept <= room) ? folded : { ...folded, summarised: unheard }
  }
  const isEnough = older + kept <= AFTER_FOLDING * room || older <= SMALL * room
  return isEnough && !isWanted ? folded : { ...folded, summarised: keepFrom }
}

interface Sizes {
  /** Of each message that is not summarised. */
  each: number[]
  total: number
  /** Of the messages from this index of the history on. */
  from(index: number): number
}

function sizesUnder({ history, vision }: Situation, shape: Shape): Sizes {
  const all = estimateEach(viewOf(history, shape), vision)
  const each = shape.summarised > 0 ? all.slice(1) : all
  return { each, total: sum(all), from: (index) => sum(each.slice(index - shape.summarised)) }
}

/** Never at a result, so that no call is parted from it. */
function startOfRecent({ history, shape }: Situation, { each }: Sizes, budget: number): number {
  let start = history.length
  let left = budget
  for (let index = history.length - 1; index >= shape.summarised; index--) {
    left -= each[index - shape.summarised] ?? 0
    if (left < 0) break
    if (history[index]?.role !== 'tool') start = index
  }
  return start
}

/** The user's latest words, and the news and the short messages that came with them, such as of an undo. */
function startOfUnheard({ history, shape, room }: Situation, { each }: Sizes): number {
  let start = Math.max(shape.summarised, startOfLatestWords(history))
  for (let left = NEWS * room; start > shape.summarised; start--) {
    const role = history[start - 1]?.role
    left -= each[start - 1 - shape.summarised] ?? 0
    if (left < 0 || role === 'assistant' || role === 'tool') break
  }
  return start
}

/** The end of the history, unless the model has yet to answer the results of its last step. */
function startOfLastStep(history: readonly MessageBody[]): number {
  const at = history.findLastIndex(({ role }) => role === 'assistant')
  const reply = history[at]
  return reply?.role === 'assistant' && callsOf(reply).length > 0 ? at : history.length
}

/** The end of the history, unless a message of the user's came after the last reply. */
export function startOfLatestWords(history: readonly MessageBody[]): number {
  const at = history.findLastIndex(({ role }) => role === 'user' || role === 'assistant')
  return history[at]?.role === 'user' ? at : history.length
}

/** Cuts the longest results of the latest step to one length, where together they are too much. */
function clipToFit(situation: Situation, shape: Shape, keepFrom: number): Shape {
  const { history, room } = situation
  if (sizesUnder(situation, shape).from(keepFrom) <= LATEST_STEP * room) return shape
  const whole = sizesUnder(situation, { ...shape, clipped: undefined })
  const results = whole.each
    .filter(
      (_, offset) =>
        shape.summarised + offset >= keepFrom && history[shape.summarised + offset]?.role === 'tool',
    )
    .sort((a, b) => a - b)
  let left = LATEST_STEP * room - (whole.from(keepFrom) - sum(results))
  for (const [index, size] of results.entries()) {
    const share = left / (results.length - index)
    if (size > share) {
      const tokens = Math.max(FOLDED_TOKENS, Math.floor(share) - NOTE_TOKENS)
      return { ...shape, clipped: { until: history.length, tokens } }
    }
    left -= size
  }
  return shape
}
