import { MENTION_START, mentionOf, QUOTED_PATH, unquoted } from '@shared/mentions'
import type { Replacement } from './text-box'

const MAX_QUERY_CHARS = 400
const BEGUN = new RegExp(`${MENTION_START.source}(?:"(?<quoted>${QUOTED_PATH.source})?|(?<bare>[^\\s"]*))$`)

/** A mention that is being typed: from its `@` to the caret. */
export interface MentionQuery {
  start: number
  end: number
  query: string
}

export function mentionQueryAt(text: string, caret: number): MentionQuery | undefined {
  const match = BEGUN.exec(text.slice(Math.max(0, caret - MAX_QUERY_CHARS), caret))
  if (!match) return undefined
  const { quoted = '', bare } = match.groups ?? {}
  return { start: caret - match[0].length, end: caret, query: bare ?? unquoted(quoted) }
}

/** With `goesOn`, the caret stays in the mention, as for a folder whose files are wanted next. */
export function completeMention(
  text: string,
  { start, end }: MentionQuery,
  path: string,
  goesOn: boolean,
): Replacement {
  const mention = mentionOf(path)
  // What follows the caret is the user's next word, unless it is the rest of this name.
  const [tail = ''] = /^\S*/.exec(text.slice(end, end + MAX_QUERY_CHARS)) ?? []
  const closesQuote = text[start + 1] === '"' && tail.startsWith('"')
  const until = end + (mention.endsWith(tail) ? tail.length : Number(closesQuote))
  const lead = /[^\s(]/.test(text.charAt(start - 1)) ? ' ' : ''
  if (goesOn) return { start, end: until, text: lead + mention, back: Number(mention.endsWith('"')) }
  return { start, end: until + Number(text[until] === ' '), text: `${lead}${mention} ` }
}
