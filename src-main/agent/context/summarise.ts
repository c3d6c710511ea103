import { type MessageBody, type Reply, textOf } from '@shared/messages'
import { hasCode } from '../../errors'
import type { Model } from '../../models/model'
import { estimateTokens, headOfTokens } from '../../models/tokens'
import { BYTES_PER_TOKEN } from '../../token-sizes'
import { speakerOf, spokenText } from '../../tools/recall/passages'
import system from '../prompts/summarise.md?raw'
import { askAside } from '../side-request'
import { answerIn, asMaterial } from './user-words'

const MIN_PART_TOKENS = 250
const MIN_OUTPUT_TOKENS = 120
const TOKENS_PER_WORD = 2
/** A model that runs this far over its length is stopped, since a small one may never end. */
const OVERRUN = 2

export interface Summarising {
  model: Model
  /** The estimated tokens that one request and its reply may take. */
  capacity: number
  /** The most that the notes may take. */
  tokens: number
  focus?: string
  signal: AbortSignal
  onActivity(text: string): void
  onReply(reply: Reply): void
}

/** Works `messages` into the earlier notes, in as many parts as the model's context needs. */
export async function summarise(
  messages: readonly MessageBody[],
  earlier: string,
  job: Summarising,
): Promise<string> {
  const tokens = Math.min(job.tokens, job.capacity / 5)
  let partTokens = Math.max(MIN_PART_TOKENS, job.capacity - estimateTokens(system) - 2.5 * tokens)
  let notes = headOfTokens(earlier, tokens)
  let rest = messages.flatMap((body) => blockOf(body, Math.max(MIN_OUTPUT_TOKENS, partTokens / 25)))
  for (let done = 0; rest.length > 0;) {
    const part = nextPart(rest, partTokens)
    const isWhole = done === 0 && part.length === rest.length
    job.onActivity(`Summarising the conversation${isWhole ? '' : ` (part ${done + 1})`}…`)
    try {
      notes = (await writeNotes(notes, part.join('\n\n'), tokens, job)) || notes
      rest = rest.slice(part.length)
      done++
    } catch (error) {
      const overflows = hasCode(error, 'context_overflow')
      if (!overflows || partTokens <= MIN_PART_TOKENS) throw error
      partTokens = Math.max(MIN_PART_TOKENS, estimateTokens(part.join('')) / 2)
    }
  }
  return notes
}

/** What people wrote counts for more than what tools printed, and than the files that calls wrote. */
function blockOf(body: MessageBody, outputTokens: number): string[] {
  const answer = body.role === 'tool' ? answerIn(body) : undefined
  if (answer !== undefined) return [`[user, in reply to a call]\n${answer}`]
  const words = body.role === 'assistant' ? estimateTokens(textOf(body)) : 0
  const isOutput = body.role === 'tool' || body.role === 'assistant'
  const text = cut(spokenText(body).trim(), isOutput ? words + outputTokens : Infinity)
  return text === '' ? [] : [`[${speakerOf(body)}]\n${body.role === 'user' ? text : asMaterial(text)}`]
}

function cut(text: string, tokens: number): string {
  const head = headOfTokens(text, tokens)
  return head === text ? text : `${head} […]`
}

function withoutTags(text: string): string {
  return text.replace(/<(?=\/?(conversation|notes)>)/gi, '&lt;')
}

function nextPart(blocks: readonly string[], tokens: number): string[] {
  let left = tokens
  const end = blocks.findIndex((block) => (left -= estimateTokens(block) + 1) < 0)
  if (end === 0) return [cut(blocks[0] ?? '', tokens)]
  return blocks.slice(0, end < 0 ? undefined : end)
}

async function writeNotes(notes: string, part: string, tokens: number, job: Summarising): Promise<string> {
  const text = [
    notes && `<notes>\n${withoutTags(asMaterial(notes))}\n</notes>`,
    `<conversation>\n${withoutTags(part)}\n</conversation>`,
    job.focus && `The user asks you to keep above all: ${job.focus}`,
    `Write the new notes now, in at most ${Math.round(tokens / TOKENS_PER_WORD)} words.`,
  ]
  const reply = await askAside(
    job.model,
    {
      purpose: 'summary',
      system: system.trim(),
      text: text.filter(Boolean).join('\n\n'),
      maxChars: OVERRUN * tokens * BYTES_PER_TOKEN,
    },
    {
      signal: job.signal,
      onEvent(event) {
        if (event.type === 'activity') job.onActivity(event.text)
        if (event.type === 'retry') job.onActivity(`Trying the summary again. ${event.reason}`)
      },
    },
  )
  job.onReply(reply)
  job.signal.throwIfAborted()
  return cut(notesIn(reply), tokens)
}

export function notesIn(reply: Reply): string {
  return reply.stop === 'refused' ? '' : textOf(reply).trim()
}
