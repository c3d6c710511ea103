import type { MessageBody } from '@shared/messages'
import { Pacer } from '../../workspace/pacer'
import type { Passage } from './passages'

const MAX_WORDS = 16
/** More than any number of single words come to. */
const WHOLE_QUERY = 1000
/** In characters. An excerpt shows at least this much. */
const NEARBY = { before: 60, after: 140 }
const MAX_PLACES = 100

export interface Found {
  passages: Passage[]
  /** Where in a passage the most of the query is close together. */
  placeIn(passage: Passage): number
}

interface Term {
  pattern: RegExp
  weight: number
}

/**
 * The passages that hold the whole query, then those with some of its words, where a rare word counts most. Among
 * equals, the user's words come first, and then the oldest, which the model is least likely to still see. The
 * `questions`, such as the one that led to this search, come last: they match best, and tell the model least.
 */
export async function findPassages(
  passages: Passage[],
  query: string,
  signal: AbortSignal,
  questions: readonly (MessageBody | undefined)[],
): Promise<Found> {
  const scores = new Map<Passage, number>()
  const terms: Term[] = []
  const pacer = new Pacer()
  for (const text of [query, ...wordsIn(query)].slice(0, MAX_WORDS + 1)) {
    const pattern = new RegExp(escaped(text), 'gi')
    const hits: Passage[] = []
    for (const passage of passages) {
      if (passage.text.search(pattern) >= 0) hits.push(passage)
      if (pacer.due) await pacer.rest()
    }
    signal.throwIfAborted()
    const weight = terms.length === 0 ? WHOLE_QUERY : rarity(hits.length, passages.length)
    terms.push({ pattern, weight })
    for (const hit of hits) scores.set(hit, (scores.get(hit) ?? 0) + weight)
  }
  for (const passage of scores.keys()) if (questions.includes(passage.body)) scores.set(passage, 0)

  const fromUser = ({ body }: Passage): number => Number(body.role === 'user')
  const ranked = [...scores].sort(
    ([a, one], [b, other]) => other - one || fromUser(b) - fromUser(a) || a.number - b.number,
  )
  return { passages: ranked.map(([passage]) => passage), placeIn: ({ text }) => bestPlace(text, terms) }
}

/** Each once, also in scripts without spaces. */
export function wordsIn(text: string): string[] {
  const segments = [...new Intl.Segmenter('en', { granularity: 'word' }).segment(text)]
  return [...new Set(segments.flatMap(({ segment, isWordLike }) => (isWordLike ? [segment] : [])))]
}

/** The weight of a word that `hits` of the texts hold. */
export function rarity(hits: number, texts: number): number {
  return Math.log(1 + texts / hits)
}

function bestPlace(text: string, terms: Term[]): number {
  let best = { at: 0, score: 0 }
  for (const term of terms) {
    let places = 0
    for (const { index: at } of text.matchAll(term.pattern)) {
      const nearby = text.slice(Math.max(0, at - NEARBY.before), at + NEARBY.after)
      const near = terms.filter((each) => each === term || nearby.search(each.pattern) >= 0)
      const score = near.reduce((sum, { weight }) => sum + weight, 0)
      if (score > best.score) best = { at, score }
      if (++places === MAX_PLACES) break
    }
  }
  return best.at
}

/** A call's arguments are JSON, in which a line end is written as \n. */
function escaped(term: string): string {
  return term.replace(/[.*+?^${}()|[\]\\]/g, '\\$&').replace(/\s+/g, String.raw`(?:\s|\\[nt])+`)
}
