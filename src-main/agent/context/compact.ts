import type { SessionEvent } from '@shared/events'
import type { Compaction, Notice, Reply } from '@shared/messages'
import type { ContextUse } from '@shared/sessions'
import type { Todo } from '@shared/todos'
import { counted } from '@shared/words'
import { costOf, spentOn } from '../../models/cost'
import { Correction, estimateTokens } from '../../models/tokens'
import { ASSUMED_WINDOW } from '../../token-sizes'
import type { Tool } from '../../tools/tool'
import { foldersToCarry } from '../instructions-heard'
import type { Transcript } from '../transcript'
import { carryOver } from './carried'
import { type Gauge, gauge, type KnownModel } from './gauge'
import { planCompaction, SUMMARY } from './plan'
import { notesIn, summarise } from './summarise'
import type { Shape } from './view'

const SUMMARY_TOKENS = { least: 300, most: 8000 }
/** Of the room, for the instructions of subfolders. */
const FOLDERS = 0.25
/** Of the summariser's window. Its requests are sized by estimate, and text can be denser than that. */
const SAFE_SHARE = 0.8

/** What keeping a conversation within its model's context needs from the session. */
export interface ContextHost {
  transcript: Transcript
  /** Both change with the process. */
  system(): string
  tools(): readonly Tool[]
  signal: AbortSignal
  emit(event: SessionEvent): void
  /** The model that writes summaries. */
  extractor(): Promise<KnownModel>
  todos(): Promise<Todo[]>
  /** What a summary must keep of a subtask's job. */
  gist?: string[]
  /** Throws where the spending limit allows no more requests. */
  checkSpending(model: KnownModel): Promise<void>
  onContextUse(use: ContextUse): Promise<void>
}

/** `refused`: the server found the request too long, whatever the estimate says. */
export type Cause = { type: 'full' | 'refused' } | { type: 'wanted'; focus?: string }

export function gaugeOf({ system, tools, transcript }: ContextHost, model: KnownModel, shape?: Shape): Gauge {
  return gauge(
    { system: system(), tools: tools(), history: transcript.history, news: transcript.news },
    model,
    shape,
  )
}

/** Folds old tool output, and summarises old turns where that is not enough. False if nothing would shrink. */
export async function compact(host: ContextHost, model: KnownModel, cause: Cause): Promise<boolean> {
  const { history } = host.transcript
  const before = gaugeOf(host, model)
  const { lasting } = before
  const taken = before.total - before.fixed
  const room = Math.max(
    0,
    Math.min(before.room, cause.type === 'full' ? Infinity : taken * SAFE_SHARE - lasting),
  )
  const isWanted = cause.type === 'wanted'
  const vision = model.facts.vision ?? true
  let shape = planCompaction({ history, shape: before.shape, room, lasting, vision, isWanted })

  const replies: Reply[] = []
  const kind = shape.summarised > before.shape.summarised ? 'summary' : 'fold'
  let compaction: Compaction | undefined
  try {
    if (kind === 'summary') {
      // A summary that the user asked for is no reason to drop what has room.
      const space = isWanted ? Math.min(before.room, ASSUMED_WINDOW) : room
      const folders = foldersToCarry(history, shape.summarised, space * FOLDERS)
      const share = (room - estimateTokens(folders.join(''))) * SUMMARY
      const tokens = Math.min(SUMMARY_TOKENS.most, Math.max(SUMMARY_TOKENS.least, share))
      shape = await withSummary(host, { from: before.shape, to: shape, tokens, folders, cause, replies })
    }
    const after = gaugeOf(host, model, shape)
    // The conversation alone: a first compaction adds the recall tool to the fixed part.
    if (after.total - after.fixed >= taken) return false
    compaction = { ...shape, kind, tokens_before: before.use.used, tokens_after: after.use.used }
    await host.transcript.append({
      ...noticeOf(compaction, replies),
      ...(replies.length > 0 && spentOn(replies)),
    })
    await host.onContextUse(after.use)
    return true
  } finally {
    if (!compaction && replies.length > 0)
      await host.transcript.append({
        role: 'notice',
        text: 'A summary was begun, and is not used.',
        ...spentOn(replies),
      })
  }
}

export async function compactOnRequest(host: ContextHost, model: KnownModel, focus?: string): Promise<void> {
  if (await compact(host, model, { type: 'wanted', focus })) return
  const text = 'Nothing was compacted: the conversation is already as short as a summary of it.'
  await host.transcript.append({ role: 'notice', text })
}

interface SummaryOrder {
  from: Shape
  to: Shape
  tokens: number
  folders: string[]
  cause: Cause
  /** Takes each reply, with its cost. */
  replies: Reply[]
}

async function withSummary(
  host: ContextHost,
  { from, to, tokens, folders, cause, replies }: SummaryOrder,
): Promise<Shape> {
  const { history, messages, turn } = host.transcript
  const earlier = messages.slice(0, to.summarised)
  const carried = carryOver(earlier, turn, await host.todos(), tokens, host.gist, folders)
  const extractor = await host.extractor()
  // Not before each part: a summary that the limit cut short would be paid for again, and never end.
  await host.checkSpending(extractor)
  const { context_window = ASSUMED_WINDOW, price } = extractor.facts
  const material = (await host.transcript.whole(from.summarised, to.summarised)).map(({ body }) => body)
  const digest = await summarise(material, from.digest ?? '', {
    model: extractor.model,
    capacity: (context_window * SAFE_SHARE) / Math.max(1, new Correction(history, extractor.name).ratio),
    tokens: carried.left,
    focus: cause.type === 'wanted' ? cause.focus : undefined,
    signal: host.signal,
    onActivity: (text) => host.emit({ type: 'activity', text }),
    onReply: (reply) => replies.push({ ...reply, cost: costOf(reply.usage, price) }),
  })
  return { ...to, digest, summary: carried.around(digest) }
}

function noticeOf(compaction: Compaction, replies: readonly Reply[]): Notice {
  const { kind, summarised, tokens_before, tokens_after } = compaction
  const sizes = `about ${tokens_before.toLocaleString('en-US')} → ${counted(tokens_after, 'token')}`
  if (kind === 'fold')
    return { role: 'notice', text: `Folded tool output for the model (${sizes}).`, compaction }
  const text = `Summarised ${counted(summarised, 'earlier message')} for the model (${sizes}).`
  if (replies.every((reply) => notesIn(reply) !== '')) return { role: 'notice', text, compaction }
  const lack =
    'The model wrote no summary of some or all of them. It keeps your own words and the to-dos, and can recall the rest.'
  return { role: 'notice', text: `${text} ${lack}`, warning: true, compaction }
}
