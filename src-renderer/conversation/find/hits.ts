/** A row that holds matches. `index` is its place among all rows. */
export interface Hit {
  key: string
  index: number
  count: number
}

/** One match: its row, and how many come before it in that row. */
export interface Match {
  key: string
  nth: number
}

export function totalOf(hits: Hit[]): number {
  return hits.reduce((sum, { count }) => sum + count, 0)
}

/** How many matches come before this one in the session, or -1 if its row holds none. */
export function ordinalOf(hits: Hit[], { key, nth }: Match): number {
  const at = hits.findIndex((hit) => hit.key === key)
  const hit = hits[at]
  return hit ? totalOf(hits.slice(0, at)) + Math.min(nth, hit.count - 1) : -1
}

/** Goes round at both ends. */
export function matchAt(hits: Hit[], ordinal: number): Match | null {
  const total = totalOf(hits)
  let nth = ((ordinal % total) + total) % total
  for (const { key, count } of hits) {
    if (nth < count) return { key, nth }
    nth -= count
  }
  return null
}

/** The last match up to a row, since a conversation is searched for what was said before. Failing that, the first. */
export function matchNear(hits: Hit[], rowIndex: number): Match | null {
  const hit = hits.findLast(({ index }) => index <= rowIndex)
  return hit ? { key: hit.key, nth: hit.count - 1 } : matchAt(hits, 0)
}

/** The same match in newer hits. One in a reply that has since been stored has another row, but keeps its number. */
export function carriedOver(match: Match, before: Hit[], now: Hit[]): Match | null {
  const ordinal = ordinalOf(now, match)
  return matchAt(now, ordinal >= 0 ? ordinal : Math.min(ordinalOf(before, match), totalOf(now) - 1))
}
