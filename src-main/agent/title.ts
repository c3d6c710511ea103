import { type Reply, textOf } from '@shared/messages'
import type { Model } from '../models/model'
import { cutLine, flatten } from '../workspace/lines'
import system from './prompts/title.md?raw'
import { askAside } from './side-request'

const MESSAGE_CHARS = 1500
const REPLY_CHARS = 400
const MAX_TITLE_CHARS = 70
const MAX_TITLE_WORDS = 10

const LABEL = /^(?:\w+ )?title\s*[:：]\s*/i
/** The model talks to the user, or about its job. */
const CHATTER =
  /^(?:(?:sure|okay|ok|certainly|of course|sorry|hello|hi|yes|no)(?:[,.!]|$)|i['’ ]|here(?:['’]s| is| are)\b|as an ai\b|the user\b|(?:untitled|title)$)/i
const WRAPPERS = ['""', "''", '“”', '‘’', '„“', '«»', '「」', '**', '__', '``']

/** It is tried once: a server that is in trouble has better things to do. */
export function askForTitle(model: Model, message: string, signal: AbortSignal): Promise<Reply> {
  const failed = new AbortController()
  const text = `<message>\n${cutLine(message, MESSAGE_CHARS)}\n</message>\n\nIts title:`
  return askAside(
    model,
    { purpose: 'title', system: system.trim(), text, maxChars: REPLY_CHARS },
    {
      signal: AbortSignal.any([signal, failed.signal]),
      onEvent: ({ type }) => type === 'retry' && failed.abort(),
    },
  )
}

export function titleInReply(reply: Reply): string | undefined {
  return reply.stop === 'end' ? titleIn(textOf(reply)) : undefined
}

/** The title without what small models put around it. Undefined where the text is something else. */
export function titleIn(text: string): string | undefined {
  const lines = text
    .replace(/^[^]*<\/think(?:ing)?>/i, '')
    // Joiners belong to words and emoji. The other format characters could turn a list's text around.
    .replace(/(?![\u200c\u200d])\p{Cf}/gu, '')
    .split(/[\r\n]/)
    .map(flatten)
    .filter((line) => line !== '' && !line.startsWith('```'))
  if (/[:：]\**$/.test(lines[0] ?? '')) lines.shift()
  if (lines.length !== 1) return undefined
  const title = bare(lines[0] ?? '')
  const isShort = title.length <= MAX_TITLE_CHARS && title.split(' ').length <= MAX_TITLE_WORDS
  const isMarkup = /^[[{<]|<\/|<\||\]\(/.test(title)
  return isShort && /\p{L}/u.test(title) && !isMarkup && !CHATTER.test(title) ? title : undefined
}

function bare(line: string): string {
  const plain = line
    .replace(/^(?:#+|[-*>•]|\d\.) /, '')
    .replace(/^<title>(.*)<\/title>$/i, '$1')
    .replace(/\*\*|`/g, '')
    .replace(LABEL, '')
    .replace(/(?<![.。])[.。]+$/, '')
    .trim()
  const [first = '', last = ''] = [plain.at(0), plain.at(-1)]
  const inner = plain.slice(1, -1)
  const next = WRAPPERS.includes(first + last) && !inner.includes(last) ? inner : plain
  return next === line ? line : bare(next)
}
