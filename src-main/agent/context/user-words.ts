import { type Message, type MessageBody, sentText, type ToolResult } from '@shared/messages'
import { estimateTokens, headOfTokens } from '../../models/tokens'
import { withImages } from '../../tools/recall/passages'

export const MIN_QUOTE_TOKENS = 40
/** Of a quote that is cut. */
const SHARE_OF_RULES = 0.7
const FIRM_RULE = /\b(always|never|from now|whenever|every time|remember)\b/i
/** Most messages with these words are not rules. */
const LOOSE_RULE = /\b(don['’]?t|do not|must|only|avoid|prefer|every)\b/i
/** Code blocks and quoted lines. A rule in them is somebody else's. */
const PASTED = /^[ \t]*(```|~~~)[^]*?(^[ \t]*\1|(?![^]))|^[ \t]*>.*/gm
const DENIAL = /^The user denied this call\. Their reason: ([^]*)/

interface Said {
  /** Among the messages of the branch, from 1. */
  number: number
  turn: number
  body: MessageBody
  text: string
  /** The sentences that read like a rule, the firm ones first. */
  rules: string
}

/** `most` is the tokens that its quote may take. */
type Candidate = { said: Said | undefined; most: number }

/** What the user wrote in reply to a call: the answer to a question, or the reason for a denial. */
export function answerIn({ details, outcome, text }: ToolResult): string | undefined {
  if (details?.type === 'question') return details.answer
  return outcome === 'denied' ? DENIAL.exec(text)?.[1] : undefined
}

/**
 * As many as fit: the request that opened the present `turn`, the first message, the firm rules, the two newest
 * messages, what may be a rule, and then the rest from the newest on.
 */
export function userWords(earlier: readonly Message[], turn: number, tokens: number): string[] {
  const newestFirst = earlier.flatMap(saidIn).reverse()
  // An answer such as "Yes" means nothing apart from its question.
  const sent = newestFirst.filter(({ body }) => body.role === 'user')
  const atHand = sent.findLast((said) => said.turn === turn)
  const usual = tokens / 6
  const whole = (said: Said | undefined): Candidate => ({
    said,
    most: said === atHand ? tokens / 2.5 : usual,
  })
  const rulesLike = (pattern: RegExp): Candidate[] =>
    newestFirst
      .filter(({ rules }) => pattern.test(rules))
      .map((said) => ({ said, most: Math.min(usual, estimateTokens(said.rules) / SHARE_OF_RULES + 1) }))

  const quotes = new Map<string, { number: number; line: string }>()
  let left = tokens
  for (const { said, most } of [
    ...[atHand, sent.at(-1)].map(whole),
    ...rulesLike(FIRM_RULE),
    ...sent.slice(0, 2).map(whole),
    ...rulesLike(LOOSE_RULE),
    ...sent.map(whole),
  ]) {
    if (!said || quotes.has(said.text)) continue
    const line = `- (message ${said.number}${withImages(said.body)}) ${quote(said, Math.max(MIN_QUOTE_TOKENS, most))}`
    const size = estimateTokens(line)
    if (size > left && quotes.size > 0) break
    left -= size
    quotes.set(said.text, { number: said.number, line })
  }
  return [...quotes.values()].sort((a, b) => a.number - b.number).map(({ line }) => line)
}

/** The lines of a message, without its code blocks and quotes. */
export function ownLines(text: string): string[] {
  return text.replace(PASTED, '').split('\n')
}

export function sentencesIn(line: string): string[] {
  return line.split(/(?<=[.!?])(?<!\b(?:e\.g|i\.e|vs)\.)\s/)
}

// A message never changes, so it is not searched anew for each summary.
const knownRules = new WeakMap<MessageBody, string>()

function saidIn({ body, turn }: Message, index: number): Said[] {
  // Files that came along would crowd out the user's own words.
  const text =
    body.role === 'tool'
      ? answerIn(body)
      : body.role === 'user'
        ? sentText({ ...body, enclosed: undefined })
        : undefined
  if (text === undefined) return []
  const rules = knownRules.get(body) ?? rulesIn(text)
  knownRules.set(body, rules)
  return [{ number: index + 1, turn, body, text, rules }]
}

function rulesIn(text: string): string {
  const sentences = ownLines(text).flatMap(sentencesIn)
  const rules = [FIRM_RULE, LOOSE_RULE].flatMap((pattern) => sentences.filter((each) => pattern.test(each)))
  return [...new Set(rules)].join(' ')
}

/** Of a long message, its start and its rules. */
function quote({ text, rules: all }: Said, tokens: number): string {
  if (headOfTokens(text, tokens) === text) return text
  const rules = headOfTokens(all, tokens * SHARE_OF_RULES)
  const start = headOfTokens(text, tokens - estimateTokens(rules))
  return start.includes(rules) ? `${start} […]` : `${start} […] ${rules} […]`
}

/** Marks each line as quoted, so that none can pose as a speaker, a heading or Loom. */
export function asMaterial(text: string): string {
  return text.replace(/^(?!> |$)/gm, '> ')
}
