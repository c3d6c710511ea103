import type { MessageBody, Reply } from '@shared/messages'
import { BYTES_PER_TOKEN } from '../token-sizes'
import { headOf } from '../workspace/lines'
import type { Entry } from './history'
import { TOKENS_PER_IMAGE } from './images'
import type { ToolSpec } from './model'
import type { Prompt } from './provider'

// Most local models spend a token on each digit.
const TOKENS_PER_DIGIT = 1
const TOKENS_PER_MESSAGE = 5
/** A server that reports less than this share of the estimate has not counted the whole prompt. */
const LEAST_BELIEVABLE = 0.5

export function estimateTokens(text: string): number {
  let digits = 0
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at)
    if (code >= 48 && code <= 57) digits++
  }
  return Math.ceil((Buffer.byteLength(text) - digits) / BYTES_PER_TOKEN + digits * TOKENS_PER_DIGIT)
}

/** The start of a text, within this many tokens. */
export function headOfTokens(text: string, tokens: number): string {
  let head = headOf(text, Math.floor(Math.max(0, tokens) * BYTES_PER_TOKEN))
  for (let size = estimateTokens(head); size > tokens && head !== ''; size = estimateTokens(head))
    head = headOf(head, Math.floor((head.length * tokens) / size))
  return head
}

export function sum(counts: readonly number[]): number {
  return counts.reduce((total, count) => total + count, 0)
}

type Countable = MessageBody | Entry
type Size = Record<'words' | 'thinking' | 'images', number>

// A message never changes, so each is counted once.
const sizes = new WeakMap<Countable, Size>()

function measure(message: Countable): Size {
  if (message.role === 'notice')
    return { words: estimateTokens(message.for_model ?? ''), thinking: 0, images: 0 }
  if (message.role !== 'assistant')
    return { words: estimateTokens(message.text), thinking: 0, images: message.images?.length ?? 0 }
  const size = { words: 0, thinking: 0, images: 0 }
  for (const part of message.parts) {
    if (part.type === 'tool_call')
      size.words += TOKENS_PER_MESSAGE + estimateTokens(part.name + part.id + part.arguments)
    else size[part.type === 'text' ? 'words' : 'thinking'] += estimateTokens(part.text)
  }
  return size
}

/** The tokens of each message in a request. */
export function estimateEach(messages: readonly Countable[], vision = true): number[] {
  // Chat templates drop the thinking of earlier turns.
  const turnStart = messages.findLastIndex(({ role }) => role === 'user')
  return messages.map((message, index) => {
    const size = sizes.get(message) ?? measure(message)
    sizes.set(message, size)
    if (message.role === 'notice' && size.words === 0) return 0
    const thinking = index > turnStart ? size.thinking : 0
    return TOKENS_PER_MESSAGE + size.words + thinking + (vision ? size.images * TOKENS_PER_IMAGE : 0)
  })
}

let lastFixed: { system: string; tools: readonly ToolSpec[]; tokens: number } | undefined

/** What every request holds, whatever was said. A step asks several times, and mostly as the step before did. */
export function estimateFixed(system: string, tools: readonly ToolSpec[]): number {
  const last = lastFixed
  const hasSameTools =
    last?.tools.length === tools.length && tools.every((tool, at) => tool === last.tools[at])
  if (hasSameTools && last.system === system) return last.tokens
  lastFixed = {
    system,
    tools: [...tools],
    tokens: estimateTokens(system) + estimateTokens(JSON.stringify(tools)),
  }
  return lastFixed.tokens
}

export function estimatePrompt({ system, tools, entries }: Prompt): number {
  return estimateFixed(system, tools) + sum(estimateEach(entries))
}

export function isWholeReply(body: MessageBody): boolean {
  return body.role === 'assistant' && body.stop !== 'interrupted'
}

/** Turns estimates into a model's own tokens, by what its server reported for its latest reply. */
export class Correction {
  readonly ratio: number = 1
  private readonly checked: number = 0

  constructor(history: readonly MessageBody[], model: string) {
    const at = history.findLastIndex(isWholeReply)
    const last = history[at]
    if (last?.role !== 'assistant' || last.model !== model || !last.estimated_tokens) return
    const ratio = last.usage.input_tokens / last.estimated_tokens
    const before = history.findLast((body, index): body is Reply => index < at && isWholeReply(body))
    // A server that gives one number for different prompts has made it up, or has cut them to its window.
    const isStuck =
      before?.usage.input_tokens === last.usage.input_tokens &&
      before.estimated_tokens !== last.estimated_tokens
    if (ratio < LEAST_BELIEVABLE || isStuck) return
    this.ratio = ratio
    this.checked = last.estimated_tokens
  }

  /** What has come since the report may be denser than the rest, so it is never corrected downwards. */
  apply(estimate: number): number {
    const unchecked = Math.max(0, estimate - this.checked)
    return Math.round((estimate - unchecked) * this.ratio + unchecked * Math.max(1, this.ratio))
  }
}
