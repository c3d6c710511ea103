const FENCE = /^\s*(?:(?:[-*+]|\d{1,9}[.)])\s+)?(`{3,}|~{3,})(.*)$/
const LIST_ITEM = /^(?:[-*+]|\d{1,9}[.)])\s/
/** Past this size a list is cut between two items, so that the part that grows stays cheap to parse. */
const LONG_LIST_CHARS = 1000

/** A growing text, cut into blocks that can be parsed apart. */
export interface Blocks {
  /** What comes later does not change these. */
  finished: string[]
  /** Where the last block starts. */
  offset: number
}

export const NO_BLOCKS: Blocks = { finished: [], offset: 0 }

/** Reads on from the last cut. Returns the same object if no further block is finished. */
export function advance(blocks: Blocks, text: string): Blocks {
  const cuts: string[] = []
  let start = blocks.offset
  let position = start
  let fence: string | null = null
  let afterBlank = false
  let inList = false

  for (const line of text.slice(start).split('\n').slice(0, -1)) {
    const isItem = LIST_ITEM.test(line)
    const startsBlock = isItem && inList ? position - start > LONG_LIST_CHARS : afterBlank && /^\S/.test(line)
    if (fence === null && startsBlock) {
      cuts.push(text.slice(start, position))
      start = position
      inList = false
    }
    inList ||= fence === null && isItem
    fence = fenceAfter(line.trimEnd(), fence)
    afterBlank = line.trim() === ''
    position += line.length + 1
  }
  return cuts.length === 0 ? blocks : { finished: [...blocks.finished, ...cuts], offset: start }
}

function fenceAfter(line: string, open: string | null): string | null {
  const [, marker, rest = ''] = FENCE.exec(line) ?? []
  if (marker === undefined) return open
  if (open !== null) return line.trim() === marker && marker.startsWith(open) ? null : open
  return marker.startsWith('`') && rest.includes('`') ? null : marker
}
