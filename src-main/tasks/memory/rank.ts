import type { Memory } from '@shared/tasks'
import { fold } from '../../store/search/text'
import { rarity, wordsIn } from '../../tools/recall/find'
import { headOf } from '../../workspace/lines'
import { USUAL_TYPES } from './entries'

const MAX_QUERY_CHARS = 2000
/** Words that begin alike count as one, which stands in for the endings of any language. */
const STEM_CHARS = { latin: 6, other: 5 }
/** Of a word of three letters, which in most languages is an article or the like. */
const SHORT_WORD_WEIGHT = 0.2
/** Of the best entry's score. */
const LEAST_SHARE = 1 / 3

const BETWEEN_WORDS = /[^\p{L}\p{N}\p{M}]+/gu
const UNSPACED = /[\p{sc=Han}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u
const ENDING = /^\p{sc=Hiragana}+$/u
/** Nearly every subtask has some of these. An archive is too small to show that by itself. */
const COMMON = new Set(
  `the and for are was not has its all any but can one new use add that this with from into each have must should will
  when then than them they their there which what where also only every been were does done make write create file
  files exist exists contain contains subtask failed`
    .toUpperCase()
    .split(/\s+/),
)

/** The entries that share words with a text, the best first, and among equals the newest. A rare word counts most. */
export function rank(entries: readonly Memory[], query: string): Memory[] {
  const scored = entries.map((entry) => ({
    entry,
    text: ` ${fold(wordsOf(entry)).replace(BETWEEN_WORDS, ' ')} `,
    score: 0,
  }))
  for (const [term, weight] of termsOf(query)) {
    const hits = scored.filter(({ text }) => text.includes(term))
    for (const hit of hits) hit.score += weight * rarity(hits.length, entries.length)
  }
  scored.sort((a, b) => b.score - a.score || b.entry.id - a.entry.id)
  const least = (scored[0]?.score ?? 0) * LEAST_SHARE
  return scored.filter(({ score }) => score > 0 && score >= least).map(({ entry }) => entry)
}

/** A type that a process adds, such as "price", says what the entry is about. */
function wordsOf({ type, text }: Memory): string {
  return USUAL_TYPES.includes(type) ? text : `${type} ${text}`
}

/** Each with its weight. A space in a term stands for the edge of a word. */
function termsOf(query: string): Map<string, number> {
  const words = wordsIn(headOf(query, MAX_QUERY_CHARS).replace(BETWEEN_WORDS, ' '))
  return new Map(
    words.flatMap((written): [string, number][] => {
      const word = fold(written)
      const { length } = [...word]
      if (COMMON.has(word) || ENDING.test(word) || length < 2) return []
      if (UNSPACED.test(word) || /\p{sc=Hangul}/u.test(word)) return [[stemOf(word), 1]]
      if (length > 3) return [[` ${stemOf(word.replace(/(?<=.{4})S$/u, ''))}`, 1]]
      if (/^\p{Lu}[\p{Lu}\d]+$|^\d{3}$/u.test(written)) return [[` ${word} `, 1]]
      return length === 3 ? [[` ${word} `, SHORT_WORD_WEIGHT]] : []
    }),
  )
}

function stemOf(word: string): string {
  return [...word].slice(0, /^\p{sc=Latin}/u.test(word) ? STEM_CHARS.latin : STEM_CHARS.other).join('')
}
