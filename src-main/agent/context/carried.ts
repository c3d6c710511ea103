import type { MessageBody } from '@shared/messages'
import { type Todo, todoLine } from '@shared/todos'
import { estimateTokens, headOfTokens } from '../../models/tokens'
import { lastingNews } from '../briefing'
import template from '../prompts/summarised.md?raw'

/** Shares of a summary's tokens. The model's own account gets what is left. */
const USER_WORDS = 0.4
const TODOS = 0.15
const MIN_QUOTE_TOKENS = 40
const STANDING =
  /\b(always|never|don['’]?t|do not|must|only|avoid|prefer|remember|from now|every|whenever)\b/i

export interface Carried {
  /** The tokens that are left for the model's account. */
  left: number
  around(digest: string): string
}

/**
 * What a summary must not lose, whatever the model that writes it is like: the user's own words, the to-dos, and
 * instructions that came after the system text. `isMidTurn`: the request at hand is among `earlier`.
 */
export function carryOver(
  earlier: readonly MessageBody[],
  todos: Todo[],
  tokens: number,
  isMidTurn: boolean,
): Carried {
  const sections = [
    section(
      "The user's own words, oldest first. Their standing requests still hold",
      userWords(earlier, tokens * USER_WORDS, isMidTurn),
    ),
    section('Your to-dos', todoLines(todos, tokens * TODOS)),
  ]
  const lead = template.trim()
  return {
    left: Math.max(tokens - estimateTokens([lead, ...sections].join('\n\n')), tokens / 3),
    around: (digest) =>
      [lead, section('Summary', digest ? [digest] : []), ...sections, ...lastingNews(earlier)]
        .filter(Boolean)
        .join('\n\n'),
  }
}

function section(title: string, lines: string[]): string {
  return lines.length > 0 ? [`## ${title}`, ...lines].join('\n') : ''
}

/** As many as fit: the request at hand, the first message, those that read like a rule, and then the newest. */
function userWords(earlier: readonly MessageBody[], tokens: number, isMidTurn: boolean): string[] {
  const newestFirst = earlier
    .flatMap((body, index) => (body.role === 'user' && body.text.trim() ? [{ index, text: body.text }] : []))
    .reverse()
  const atHand = isMidTurn ? newestFirst[0] : undefined
  const rules = newestFirst.filter(({ text }) => STANDING.test(text))
  const quotes = new Map<string, { index: number; line: string }>()
  let left = tokens
  for (const message of [atHand, newestFirst.at(-1), ...rules, ...newestFirst]) {
    if (!message || quotes.has(message.text)) continue
    const most = Math.max(MIN_QUOTE_TOKENS, tokens / (message === atHand ? 2.5 : 6))
    const line = `- (message ${message.index + 1}) ${quote(message.text, most)}`
    const size = estimateTokens(line)
    if (size > left && quotes.size > 0) break
    left -= size
    quotes.set(message.text, { index: message.index, line })
  }
  return [...quotes.values()].sort((a, b) => a.index - b.index).map(({ line }) => line)
}

/** Of a long message, its start and the sentences that read like a rule. */
function quote(text: string, tokens: number): string {
  if (headOfTokens(text, tokens) === text) return text
  const sentences = text.split(/(?<=[.!?])\s|\n/).filter((sentence) => STANDING.test(sentence))
  const rules = headOfTokens(sentences.join(' '), tokens * 0.7)
  const start = headOfTokens(text, tokens - estimateTokens(rules))
  return start.includes(rules) ? `${start} […]` : `${start} […] ${rules} […]`
}

function todoLines(todos: Todo[], tokens: number): string[] {
  const all = todos.map(todoLine)
  if (estimateTokens(all.join('\n')) <= tokens) return all
  const open = todos.filter(({ status }) => status !== 'completed').map(todoLine)
  return [
    headOfTokens(open.join('\n'), Math.max(MIN_QUOTE_TOKENS, tokens)),
    '(task_tracker lists all of them.)',
  ]
}
