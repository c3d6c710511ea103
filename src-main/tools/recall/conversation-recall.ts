import { z } from 'zod'
import type { Message, MessageBody } from '@shared/messages'
import { counted } from '@shared/words'
import { cutLine, flatten, headOfBytes } from '../../workspace/lines'
import { pageRoom } from '../files/room'
import { refusal } from '../refusal'
import { defineTool, type ToolContext, type ToolOutput } from '../tool'
import { findPassages, type Found } from './find'
import { type Passage, passagesOf, RECALL, speakerOf, spokenText, withImages } from './passages'
import { type Source, sourcesOf } from './sources'

const MAX_HITS = 8
const MIN_HIT_BYTES = 600
const MAX_HIT_BYTES = 2000
/** More than a hit's heading and its note come to, without a subtask's name. */
const HIT_FRAME_BYTES = 180

const TURNS = /^(?:turns? *)?(\d+)(?: *(?:-|–|\.\.|to) *(\d+))?$/i

const Count = z.number().int().min(0)
const parameters = z.object({
  query: z.string().trim().max(500).optional().describe('words to find'),
  turn: z.string().trim().optional().describe('such as "3" or "3-5"'),
  from_turn: Count.optional(),
  to_turn: Count.optional(),
  message: Count.optional().describe("a message's number"),
  offset: Count.optional(),
  subtask: z.string().trim().max(200).optional().describe('in a task, its id'),
})
type Args = z.infer<typeof parameters>

export const conversationRecallTool = defineTool({
  name: RECALL,
  description: 'Recall this conversation: find or read any earlier words or tool output, exactly.',
  parameters,
  effects: [],
  title: (args) => `Recall ${subjectOf(args)}`,
  async prepare(args, context) {
    const { query, offset = 0 } = args
    const { first, last } = turnsOf(args)
    const isPlainQuery = Boolean(query) && !args.message && !first && !last
    const single = await ownMessage(args, context)
    const sources = single ? [] : await sourcesOf(context, args.subtask, isPlainQuery)
    const passages = single ? [single] : sources.flatMap((source) => chosen(args, source))
    const own = sources.find(({ subtask }) => !subtask)?.messages ?? []
    const briefs = sources.flatMap(({ subtask, messages }) => (subtask ? [messages[0]?.body] : []))
    return {
      async run(): Promise<ToolOutput> {
        const summary = `Recalled ${subjectOf(args)}`
        if (!query) return { summary, ...readPage(passages, args, context) }
        const found = await findPassages(passages, query, context.signal, [questionInView(own), ...briefs])
        if (found.passages.length > 0) return { summary, text: hitPage(found, offset, pageRoom(context)) }
        return {
          summary: `Found nothing on ${subjectOf(args)}`,
          text: 'Nothing holds these words. Try others, or give only turn to read one.',
        }
      },
    }
  },
})

function subjectOf({ subtask, ...args }: Args): string {
  if (!subtask) return partOf(args)
  const name = `subtask ${cutLine(flatten(subtask), 60)}`
  return args.query || args.message ? `${partOf(args)} in ${name}` : name
}

function partOf(args: Args): string {
  if (args.query) return `"${cutLine(flatten(args.query), 60)}"`
  if (args.message) return `message ${args.message}`
  const { first = 1, last } = turnsOf(args)
  return first === last ? `turn ${first}` : `turns ${first} to ${last ?? 'now'}`
}

/** A model that fills in every argument gives 0 for those that it does not mean. */
function turnsOf({ turn = '', from_turn, to_turn }: Args): { first?: number; last?: number } {
  const [, first, last = first] = TURNS.exec(turn) ?? []
  return { first: Number(first) || from_turn || undefined, last: Number(last) || to_turn || undefined }
}

/** What the note on a folded result asks for. It takes no reading of the whole history. */
async function ownMessage(
  { message, query, subtask }: Args,
  context: ToolContext,
): Promise<Passage | undefined> {
  if (!message || query || subtask) return undefined
  const [found] = await context.conversation(message - 1, message)
  return found && { number: message, turn: found.turn, body: found.body, text: spokenText(found.body) }
}

function chosen(args: Args, { messages: conversation, subtask }: Source): Passage[] {
  const { query, message } = args
  if (message) {
    const { turn = 0, body } = conversation[message - 1] ?? {}
    if (!body) throw refusal(`There are only ${counted(conversation.length, 'message')}. Search with query.`)
    return [{ number: message, turn, body, text: spokenText(body), subtask }]
  }
  const range = `The turns are 1 to ${conversation.at(-1)?.turn ?? 1}.`
  const { first, last } = turnsOf(args)
  if (args.turn ? !TURNS.test(args.turn) : !query && !subtask && !last && args.from_turn === undefined)
    throw refusal(`Give query, or turn as a number or a range such as "1-2". ${range}`)
  const passages = passagesOf(conversation, subtask).filter(
    ({ turn }) => turn >= (first ?? 0) && turn <= (last ?? Infinity),
  )
  if (passages.length === 0 && !query) throw refusal(`There is no such turn. ${range}`)
  return passages
}

/** The user's latest message, unless a summary has taken its place, as it does in a long turn. */
function questionInView(conversation: readonly Message[]): MessageBody | undefined {
  const history = conversation.map(({ body }) => body)
  const at = history.findLastIndex(({ role }) => role === 'user')
  const isSummarised = history.some(
    (body) => body.role === 'notice' && (body.compaction?.summarised ?? 0) > at,
  )
  return isSummarised ? undefined : history[at]
}

function heading({ number, turn, body, subtask }: Passage): string {
  const place = subtask ? `subtask ${subtask}, message ${number}` : `message ${number}, turn ${turn}`
  return `[${place}, ${speakerOf(body)}${withImages(body)}]`
}

/** `offset` counts the characters of the passages alone, so that it means the same as in a folded result. */
function readPage(
  passages: Passage[],
  args: Args,
  context: ToolContext,
): Pick<ToolOutput, 'text' | 'images'> {
  const { offset = 0, message } = args
  const blocks: string[] = []
  let left = pageRoom(context)
  let start = 0
  for (const passage of passages) {
    const from = Math.max(0, offset - start)
    if (from < passage.text.length || offset === 0) {
      left -= Buffer.byteLength(heading(passage)) + 3
      const piece = headOfBytes(passage.text.slice(from), Math.max(0, left))
      left -= Buffer.byteLength(piece)
      if (left >= 0) blocks.push(`${heading(passage)}\n${piece}`)
      if (from + piece.length < passage.text.length) {
        blocks.push(`[There is more. Repeat this call with offset ${start + from + piece.length}.]`)
        break
      }
    }
    start += passage.text.length
  }
  const body = message && offset === 0 ? passages[0]?.body : undefined
  return {
    text: blocks.join('\n\n') || `The text ends at offset ${start}.`,
    images: body && 'images' in body && body.images?.length ? body.images : undefined,
  }
}

function hitPage({ passages: hits, placeIn }: Found, offset: number, room: number): string {
  const shown = hits.slice(offset, offset + Math.max(1, Math.min(MAX_HITS, Math.floor(room / MIN_HIT_BYTES))))
  if (shown.length === 0) return `There are only ${counted(hits.length, 'match', 'matches')}.`
  const share = Math.min(MAX_HIT_BYTES, Math.floor(room / shown.length) - HIT_FRAME_BYTES)
  const next = offset + shown.length
  const more = `[${counted(hits.length - next, 'more match', 'more matches')}. Repeat this call with offset ${next}.]`
  return [
    ...shown.map((hit) => excerpt(hit, placeIn(hit), share)),
    ...(next < hits.length ? [more] : []),
  ].join('\n\n')
}

function excerpt(passage: Passage, at: number, share: number): string {
  const { text, number, subtask } = passage
  const whose = subtask ? ` with subtask ${subtask}` : ''
  const bytes = share - 2 * Buffer.byteLength(whose)
  if (Buffer.byteLength(text) <= bytes) return `${heading(passage)}\n${text}`
  // A sixth of the room leaves half of it for the match even where a character takes three bytes.
  const earliest = Math.max(0, at - Math.floor(bytes / 6))
  const start = /[\udc00-\udfff]/.test(text.charAt(earliest)) ? earliest - 1 : earliest
  const piece = headOfBytes(text.slice(start), bytes)
  return `${heading(passage)}\n${piece}\n[An excerpt from offset ${start}. For all of it, recall message ${number}${whose}.]`
}
