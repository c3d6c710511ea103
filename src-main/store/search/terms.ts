import type { MessageBody } from '@shared/messages'
import { flatten, headOf } from '../../workspace/lines'
import { fold, searchableText } from './text'

/*
 * The index holds trigrams, so that any part of a word, a path or unspaced CJK text is found. They are made here,
 * since SQLite's own trigram tokenizer cannot look up one or two characters, which in Chinese is a whole word.
 * A change to the terms needs a migration that empties the index and lists every message in `unindexed`.
 */

const TERM_CHARS = 3

/** Whatever holds a longer text also holds its start. */
const MAX_QUERY_CHARS = 10_000

/** Enough to narrow the search, as each candidate is then checked against its text. */
const MAX_QUERY_TERMS = 24

const ASCII_PUNCTUATION = /[!-/:-@[-`{-~]/g
const SURROGATE = /[\ud800-\udfff]/
const TO_FULL_WIDTH = 0xfee0

/** One term starts at each character of each word, so the last two of a word are shorter. */
export function indexTerms(body: MessageBody): string {
  return termsOf(fold(searchableText(body)))
}

/** The folded words of a query, and its quoted phrases, the longest first. Nothing else is an operator. */
export function wordsOf(query: string): string[] {
  const typed = fold(flatten(headOf(query, MAX_QUERY_CHARS))).match(/["“][^"“”]+["”](?= |$)|[^ ]+/g) ?? []
  const words = typed.map((word) => word.match(/[^"“”* ](?:.*[^"“”* ])?/s)?.[0] ?? word)
  return [...new Set(words)].sort((a, b) => b.length - a.length)
}

/** An FTS5 query for the messages that may hold a word. */
export function matchExpression(word: string): string {
  const terms = termsOf(word).split(' ')
  const whole = terms.filter((term) => [...term].length === TERM_CHARS).slice(0, MAX_QUERY_TERMS)
  return whole.length > 0 ? whole.map((term) => `"${term}"`).join(' AND ') : `"${terms[0]}"*`
}

/** With a space between each two. */
function termsOf(folded: string): string {
  const terms = new Set<string>()
  const hasPairs = SURROGATE.test(folded)
  for (const word of new Set(folded.split(' '))) {
    const characters = hasPairs ? [...word] : undefined
    for (let at = 0; at < (characters ?? word).length; at++)
      terms.add(characters?.slice(at, at + TERM_CHARS).join('') ?? word.slice(at, at + TERM_CHARS))
  }
  // The tokenizer would split at punctuation. Folding leaves no full-width forms, so they can stand in for it.
  return [...terms]
    .join(' ')
    .replace(ASCII_PUNCTUATION, (mark) => String.fromCharCode(mark.charCodeAt(0) + TO_FULL_WIDTH))
}
