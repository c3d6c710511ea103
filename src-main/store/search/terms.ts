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
const TO_FULL_WIDTH = 0xfee0

/** One term starts at each character of each word, so the last two of a word are shorter. */
export function indexTerms(body: MessageBody): string {
  return termsOf(fold(searchableText(body))).join(' ')
}

/** The folded words of a query, and its quoted phrases, the longest first. Nothing else is an operator. */
export function wordsOf(query: string): string[] {
  const typed = fold(flatten(headOf(query, MAX_QUERY_CHARS))).match(/["“][^"“”]+["”](?= |$)|[^ ]+/g) ?? []
  const words = typed.map((word) => word.match(/[^"“”* ](?:.*[^"“”* ])?/s)?.[0] ?? word)
  return [...new Set(words)].sort((a, b) => b.length - a.length)
}

/** An FTS5 query for the messages that may hold a word. */
export function matchExpression(word: string): string {
  const terms = termsOf(word)
  const whole = terms.filter((term) => [...term].length === TERM_CHARS).slice(0, MAX_QUERY_TERMS)
  return whole.length > 0 ? whole.map((term) => `"${term}"`).join(' AND ') : `"${terms[0]}"*`
}

function termsOf(folded: string): string[] {
  // The tokenizer would split at punctuation. Folding leaves no full-width forms, so they can stand in for it.
  const text = folded.replace(ASCII_PUNCTUATION, (mark) =>
    String.fromCharCode(mark.charCodeAt(0) + TO_FULL_WIDTH),
  )
  const terms = new Set<string>()
  for (const word of new Set(text.split(' '))) {
    const characters = [...word]
    characters.forEach((first, at) =>
      terms.add(first + (characters[at + 1] ?? '') + (characters[at + 2] ?? '')),
    )
  }
  return [...terms]
}
