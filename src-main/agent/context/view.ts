import {
  type Compaction,
  type MessageBody,
  type Notice,
  sentImages,
  sentText,
  type ToolResult,
  type UserBody,
} from '@shared/messages'
import { estimateTokens, headOfTokens } from '../../models/tokens'
import { RECALL } from '../../tools/recall/passages'
import { answerIn } from './user-words'

/** How much of a folded result stays. */
export const FOLDED_TOKENS = 30
/** About what the note after a shortened result takes. */
export const NOTE_TOKENS = 40

export type Shape = Pick<Compaction, 'summarised' | 'summary' | 'digest' | 'folded' | 'clipped'>

const WHOLE: Shape = { summarised: 0, summary: '', folded: 0 }

/** The latest compaction decides, so a restart, a rewind and a fork need no state of their own. */
export function shapeOf(history: readonly MessageBody[]): Shape {
  const notice = history.findLast((body): body is Notice => body.role === 'notice' && !!body.compaction)
  if (!notice?.compaction) return WHOLE
  const { summarised, summary, digest, folded, clipped } = notice.compaction
  return { summarised, summary, digest, folded, clipped }
}

/** What the model is sent: the summary, if any, and then one message for each that it does not stand in for. */
export function viewOf(history: readonly MessageBody[], shape: Shape): MessageBody[] {
  const { summarised, summary, folded, clipped } = shape
  const rest = history.slice(summarised).map((body, offset) => {
    const index = summarised + offset
    if (body.role !== 'tool') return asSent(body)
    if (index < folded && answerIn(body) === undefined) return shortened(body, index, FOLDED_TOKENS)
    return clipped && index < clipped.until ? shortened(body, index, clipped.tokens) : body
  })
  return summarised > 0 ? [{ role: 'notice', text: '', for_model: summary }, ...rest] : rest
}

// The same object each time, so that it is counted once.
const expanded = new WeakMap<UserBody, UserBody>()
const made = new WeakMap<ToolResult, { tokens: number; result: ToolResult }>()

/** With a slash command's text in place of what was typed, and with the files that came along. */
export function asSent(body: MessageBody): MessageBody {
  if (body.role !== 'user' || !(body.command || body.enclosed)) return body
  const sent = expanded.get(body) ?? { role: 'user', text: sentText(body), images: sentImages(body) }
  expanded.set(body, sent)
  return sent
}

/** A result as it is sent once folded, to hold in place of the whole. Folding it again changes nothing. */
export function asFolded(body: MessageBody, index: number): MessageBody {
  if (body.role !== 'tool' || answerIn(body) !== undefined) return body
  // A piece of a string would keep all of it alive.
  const { text, ...rest } = shortened(body, index, FOLDED_TOKENS)
  const result = { ...rest, text: structuredClone(text), details: undefined }
  made.set(result, { tokens: FOLDED_TOKENS, result })
  return result
}

function shortened(whole: ToolResult, index: number, tokens: number): ToolResult {
  const earlier = made.get(whole)
  if (earlier?.tokens === tokens) return earlier.result
  const result = shorten(whole, index + 1, tokens)
  made.set(whole, { tokens, result })
  return result
}

function shorten(whole: ToolResult, number: number, tokens: number): ToolResult {
  const losesImages = tokens === FOLDED_TOKENS && Boolean(whole.images?.length)
  if (!losesImages && estimateTokens(whole.text) <= tokens + NOTE_TOKENS) return whole
  const head = headOfTokens(whole.text, tokens)
  const call = JSON.stringify({ message: number, offset: losesImages ? undefined : head.length })
  const text = `${head}\n[Folded to save room. ${RECALL} ${call} gives the rest.]`
  return { ...whole, text, images: losesImages ? undefined : whole.images }
}
