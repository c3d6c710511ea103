import { callsOf, type Compaction, type Message, type MessageBody } from '@shared/messages'
import { isWholeReply } from '../models/tokens'
import { loadedSkillIn } from '../skills/loaded'
import { answerIn } from './context/user-words'
import { asFolded } from './context/view'

/** Keeps the place of a message that only the store still has, since a compaction counts from the first message. */
const RELEASED: MessageBody = { role: 'notice', text: '' }

/**
 * As much of a branch as its next steps need, so that memory follows the model's context and not the session's length.
 * Folded output is held as the model sees it. Of what is summarised, only what a later summary carries over is held.
 */
export class HeldHistory {
  messages: Message[] = []
  history: MessageBody[] = []
  /** The notices for the model. Each step looks through them, and so need not look through all of the history. */
  news: MessageBody[] = []
  /** Also of other branches. Undo and crash recovery know a call by its id, so none of these may come again. */
  callIds = new Set<string>()
  /** Where the latest compaction is. */
  private compactedAt: number | undefined
  /** How many messages from the start have been dealt with. */
  private folded = 0
  private released = 0

  get isCompacted(): boolean {
    return this.compactedAt !== undefined
  }

  /** With lists of its own, since a turn is known by them. */
  forNextTurn(): HeldHistory {
    return Object.assign(new HeldHistory(), this, {
      messages: [...this.messages],
      history: [...this.history],
      news: [...this.news],
    })
  }

  add(message: Message): void {
    const { body } = message
    if (body.role === 'assistant') for (const { id } of callsOf(body)) this.callIds.add(id)
    if (body.role === 'notice' && body.for_model) this.news.push(body)
    this.messages.push(message)
    this.history.push(body)
    if (body.role === 'notice' && body.compaction) this.shrink(body.compaction)
  }

  private shrink({ summarised, folded }: Compaction): void {
    if (this.compactedAt !== undefined) this.replace(this.compactedAt, () => RELEASED)
    this.compactedAt = this.history.length - 1
    // The token estimate is corrected by the last two replies.
    const last = this.history.findLastIndex(isWholeReply)
    const beforeLast = this.history.findLastIndex((body, index) => index < last && isWholeReply(body))
    for (; this.released < Math.min(summarised, beforeLast); this.released++)
      this.replace(this.released, whatOutlivesSummary)
    for (; this.folded < folded; this.folded++) this.replace(this.folded, asFolded)
  }

  private replace(index: number, change: (body: MessageBody, index: number) => MessageBody): void {
    const message = this.messages[index]
    if (!message) return
    const body = change(message.body, index)
    this.messages[index] = { ...message, body }
    this.history[index] = body
  }
}

/** Loom's notices, the user's own words with the number of their images, and which skills were loaded. */
function whatOutlivesSummary(body: MessageBody): MessageBody {
  if (body.role === 'notice') return body
  if (body.role === 'user') {
    const images = body.images.map((image) => ({ ...image, data: '' }))
    return { role: 'user', text: body.text, command: body.command, images }
  }
  return body.role === 'tool' && (answerIn(body) ?? loadedSkillIn(body)) !== undefined ? body : RELEASED
}
