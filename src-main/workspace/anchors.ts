import { Pacer } from './pacer'

/** The indexes of one line in the old text and in the new. */
export interface Anchor {
  old: number
  fresh: number
}

interface Link extends Anchor {
  previous: Link | undefined
}

const REPEATED = -1

/** The longest series of lines that each text has exactly once, and in the same order. */
export async function anchorsOf(before: string[], after: string[]): Promise<Anchor[]> {
  const [inBefore, inAfter] = [await indexLines(before), await indexLines(after)]
  const pacer = new Pacer()
  // For each length, the series of that length that ends earliest in the new text.
  const ends: Link[] = []
  for (const [line, old] of inBefore) {
    if (pacer.due) await pacer.rest()
    const fresh = inAfter.get(line) ?? REPEATED
    if (old === REPEATED || fresh === REPEATED) continue
    const length = countBefore(ends, fresh)
    ends[length] = { old, fresh, previous: ends[length - 1] }
  }
  const anchors: Anchor[] = []
  for (let link = ends.at(-1); link; link = link.previous) anchors.push(link)
  return anchors.reverse()
}

export async function shareLine(before: string[], after: string[]): Promise<boolean> {
  const [fewer, more] = before.length < after.length ? [before, after] : [after, before]
  const known = await indexLines(fewer)
  const pacer = new Pacer()
  for (const [index, line] of more.entries()) {
    if (known.has(line)) return true
    if (index % 1024 === 0 && pacer.due) await pacer.rest()
  }
  return false
}

async function indexLines(lines: string[]): Promise<Map<string, number>> {
  const pacer = new Pacer()
  const indexes = new Map<string, number>()
  for (const [index, line] of lines.entries()) {
    indexes.set(line, indexes.has(line) ? REPEATED : index)
    if (index % 1024 === 0 && pacer.due) await pacer.rest()
  }
  return indexes
}

function countBefore(ends: Anchor[], fresh: number): number {
  let [low, high] = [0, ends.length]
  while (low < high) {
    const middle = (low + high) >> 1
    if ((ends[middle]?.fresh ?? fresh) < fresh) low = middle + 1
    else high = middle
  }
  return low
}
