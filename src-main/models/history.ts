import {
  callsOf,
  type Image,
  type MessageBody,
  type Reply,
  type ToolCall,
  type ToolResult,
} from '@shared/messages'
import { portableId } from './call-ids'
import type { WordsPart } from './draft'
import { CROWDED, fitImages, REFUSED } from './images'
import type { ImageLimits } from './images'
import { mendSurrogates, parseObject } from './json'
import type { JsonObject } from './json'
import { omissionsOf } from './omissions'
import type { Omission } from './omissions'
import { crowdedOut } from './result-images'

/** `arguments` is always a JSON object, and `input` is that object. */
export type SentCall = ToolCall & { input: JsonObject }

/** `afterSilence`: the request before this message failed, or got an empty reply. */
export type UserEntry = { role: 'user'; text: string; images: Image[]; afterSilence?: true }
/** Has thinking and opaque fields only for the origin that made them, and never ends in thinking. */
export type ReplyEntry = { role: 'assistant'; parts: (WordsPart | SentCall)[]; opaque?: JsonObject }
export type ResultEntry = {
  role: 'tool'
  callId: string
  name: string
  text: string
  images: Image[]
  failed: boolean
}
export type Entry = UserEntry | ReplyEntry | ResultEntry

export interface Audience {
  origin: string
  images: ImageLimits
  omissions: readonly Omission[]
  /** In tokens, where it is known. */
  contextWindow?: number
}

const CONTINUE: UserEntry = { role: 'user', text: 'Continue.', images: [] }
const READ_AGAIN = `${CROWDED}. Read it again if you need it`
const NO_RESULT = 'No result was recorded. The call may have had effects.'

function sentCall(call: ToolCall, own: boolean): SentCall {
  const json = mendSurrogates(call.arguments.replace(/\p{Surrogate}/gu, '\ufffd'))
  const input = parseObject(json)
  return {
    type: 'tool_call',
    id: own ? call.id : portableId(call.id),
    name: call.name.replace(/[^\w-]/g, '_').slice(0, 64) || 'unnamed',
    arguments: input ? json : '{}',
    input: input ?? {},
    opaque: own ? call.opaque : undefined,
  }
}

function toReplyEntry(reply: Reply, own: boolean): ReplyEntry {
  const parts = reply.parts.flatMap((part): ReplyEntry['parts'] => {
    if (part.type === 'tool_call') return [sentCall(part, own)]
    if (part.type === 'thinking') return own ? [part] : []
    if (part.text.trim() === '') return []
    return [own ? part : { type: 'text', text: part.text }]
  })
  while (parts.at(-1)?.type === 'thinking') parts.pop()
  return { role: 'assistant', parts, opaque: own ? reply.opaque : undefined }
}

// Stored messages never change, so each reply's arguments are parsed once, not at every step.
const ownEntries = new WeakMap<Reply, ReplyEntry>()
const foreignEntries = new WeakMap<Reply, ReplyEntry>()

function replyEntry(reply: Reply, own: boolean): ReplyEntry {
  const cache = own ? ownEntries : foreignEntries
  const entry = cache.get(reply) ?? toReplyEntry(reply, own)
  cache.set(reply, entry)
  return entry
}

/** Goes from the newest message to the oldest, since a reply records what was left out before it. */
function convert(history: readonly MessageBody[], audience: Audience): Entry[] {
  const { origin, images, omissions, contextWindow } = audience
  const crowded = crowdedOut(history, contextWindow)
  const leftOut = new Set(omissions)
  const results = new Map<string, Pick<ToolResult, 'text' | 'images' | 'outcome'>>()
  const entries: Entry[] = []
  for (const body of history.toReversed()) {
    const refused = leftOut.has('new_images') || leftOut.has('all_images') ? REFUSED : undefined
    if (body.role === 'tool') {
      const fitted = fitImages(
        body,
        images,
        (image) => refused ?? (crowded.has(image) ? READ_AGAIN : undefined),
      )
      results.set(body.call_id, { ...fitted, outcome: body.outcome })
    } else if (body.role === 'notice') {
      entries.push({
        role: 'user',
        text: body.for_model ?? '',
        images: [],
        ...(body.error && { afterSilence: true }),
      })
    } else if (body.role === 'user') {
      const { unseen: _, ...fitted } = fitImages(body, images, () => refused)
      entries.push({ role: 'user', ...fitted })
    } else {
      const isOwn = body.origin === origin
      const entry = replyEntry(body, isOwn && body.stop !== 'interrupted' && !leftOut.has('signatures'))
      const stored = callsOf(body)
      const answers = callsIn(entry).map(({ id, name }, index): ResultEntry => {
        const result = results.get(stored[index]?.id ?? id)
        return {
          role: 'tool',
          callId: id,
          name,
          text: result?.text.trim() ? result.text : NO_RESULT,
          images: result?.images ?? [],
          failed: result?.outcome !== 'ok',
        }
      })
      entries.push(...answers.reverse(), entry)
      if (isOwn && body.stop !== 'interrupted') leftOut.delete('new_images')
      if (isOwn) for (const omission of omissionsOf(body)) leftOut.add(omission)
    }
  }
  return entries.reverse()
}

function isEmpty(entry: Entry): boolean {
  if (entry.role === 'user') return entry.text.trim() === '' && entry.images.length === 0
  return entry.role === 'assistant' && entry.parts.length === 0
}

/** The stored history as any provider takes it, whichever model made it. A longer history extends the view. */
export function viewHistory(history: readonly MessageBody[], audience: Audience): Entry[] {
  const entries: Entry[] = []
  // A model answers a user or a tool, never itself, as it would when a stopped reply is retried.
  const giveTurn = (): void => {
    if ((entries.at(-1)?.role ?? 'assistant') === 'assistant') entries.push(CONTINUE)
  }
  let afterSilence = false
  for (const entry of convert(history, audience)) {
    if (entry.role === 'assistant') giveTurn()
    if (isEmpty(entry)) {
      afterSilence ||= entry.role !== 'user' || entry.afterSilence === true
    } else {
      entries.push(afterSilence && entry.role === 'user' ? { ...entry, afterSilence } : entry)
      afterSilence = false
    }
  }
  giveTurn()
  return entries
}

/** For formats whose results hold only text: a step's images follow its last result, in a user's message. */
export function withImagesApart(entries: readonly Entry[]): Entry[] {
  const step: ResultEntry[] = []
  return entries.flatMap((entry, index): Entry[] => {
    if (entry.role !== 'tool') return [entry]
    step.push(entry)
    if (entries[index + 1]?.role === 'tool') return [entry]
    const results = step.splice(0)
    const sources = results.flatMap(({ name, images }, place) =>
      images.length > 0 ? [`${images.length} from result ${place + 1} (${name})`] : [],
    )
    if (sources.length === 0) return [entry]
    const text = `[These images are part of the tool results above, not from the user: ${sources.join(', then ')}.]`
    return [entry, { role: 'user', text, images: results.flatMap(({ images }) => images) }]
  })
}

export function wordsOf({ parts }: ReplyEntry, type: WordsPart['type']): string {
  return parts.map((part) => (part.type === type ? part.text : '')).join('')
}

export function callsIn({ parts }: ReplyEntry): SentCall[] {
  return parts.filter((part) => part.type === 'tool_call')
}

/** The messages that the model has not yet answered. */
export function sinceLastReply(history: readonly MessageBody[]): MessageBody[] {
  return history.slice(history.findLastIndex(({ role }) => role === 'assistant') + 1)
}
