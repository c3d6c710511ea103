/** Each drawn row slows every frame a little, so only those around the view are drawn. */
const STEP = 50
export const MOST_ROWS = 200

/** The rows that are drawn: from `start` up to, and not including, `end`. */
export interface Span {
  start: number
  end: number
}

export interface Reading {
  following: boolean
  nearTop: boolean
  nearEnd: boolean
  /** Text is selected, and letting go of its rows would lose it. */
  isSelecting: boolean
}

export function spanAround(index: number, count: number): Span {
  const start = Math.max(0, Math.min(index - STEP / 2, count - STEP))
  return { start, end: Math.min(count, start + STEP) }
}

/** Draws more where the view nears an edge, and lets go of what is far from it. */
export function fitted(span: Span, count: number, reading: Reading): Span {
  const { following, nearTop, nearEnd, isSelecting } = reading
  const start = nearTop ? Math.max(0, span.start - STEP) : span.start
  const end = nearEnd ? Math.min(count, span.end + STEP) : span.end
  if (end - start <= MOST_ROWS || (isSelecting && !following) || (nearTop && nearEnd)) return { start, end }
  if (following) return { start: end - MOST_ROWS + STEP, end }
  // The view may be anywhere between the edges. Leaving out the last row keeps new ones from being added.
  if (!nearTop && !nearEnd) return { start, end: Math.min(end, count - 1) }
  return nearTop ? { start, end: start + MOST_ROWS } : { start: end - MOST_ROWS, end }
}
