import { Pacer } from '../../workspace/pacer'
import type { Passage } from './passages'

const MAX_WORDS = 16

export interface Hit {
  passage: Passage
  /** Where its best match starts. */
  at: number
}

/**
 * The passages that hold the whole query, then those with some of its words, where a rare word counts most. Among
 * equals, the user's words come first, and then the oldest, which the model is least likely to still see.
 */
export async function findPassages(passages: Passage[], query: string, signal: AbortSignal): Promise<Hit[]> {
  const segments = [...new Intl.Segmenter('en', { granularity: 'word' }).segment(query)]
  const words = new Set(segments.flatMap(({ segment, isWordLike }) => (isWordLike ? [segment] : [])))
  const found = new Map<Passage, Hit & { score: number; best: number }>()
  const pacer = new Pacer()
  for (const [index, term] of [query, ...words].slice(0, MAX_WORDS + 1).entries()) {
    const pattern = new RegExp(escaped(term), 'i')
    const hits: Hit[] = []
    for (const passage of passages) {
      const at = passage.text.search(pattern)
      if (at >= 0) hits.push({ passage, at })
      if (pacer.due) await pacer.rest()
    }
    signal.throwIfAborted()
    const weight = index === 0 ? Infinity : Math.log(1 + passages.length / hits.length)
    for (const { passage, at } of hits) {
      const hit = found.get(passage) ?? { passage, at, score: 0, best: 0 }
      found.set(passage, {
        ...hit,
        score: hit.score + weight,
        ...(weight > hit.best && { at, best: weight }),
      })
    }
  }
  const fromUser = ({ passage }: Hit): number => Number(passage.speaker === 'user')
  return [...found.values()].sort(
    (a, b) => b.score - a.score || fromUser(b) - fromUser(a) || a.passage.number - b.passage.number,
  )
}

/** A call's arguments are JSON, in which a line end is written as \n. */
function escaped(term: string): string {
  return term.replace(/[.*+?^${}()|[\]\\]/g, '\\$&').replace(/\s+/g, String.raw`(?:\s|\\[nt])+`)
}
