import { counted } from '@shared/words'
import { headOf } from '../../workspace/lines'
import { Pacer } from '../../workspace/pacer'

const MAX_PAGE_CHARACTERS = 40_000
const MAX_LINE_CHARACTERS = 2000

/** For a line's number, and the remark that it was cut. */
const LINE_MARGIN = 60

/** A line this long ends the page, so that its end need not be looked for. */
const ENDLESS_LINE = 16 * 1024 * 1024

export interface LinePage {
  lines: string[]
  /** The numbers of the lines that were cut. */
  cut: number[]
  /** Known only where the end of the text was reached. */
  total?: number
  more: boolean
}

export interface PageRequest {
  offset: number
  limit: number
  /** The character that ends a line. */
  newline: string
  /** Whether to go on past the page, to count all lines. */
  count: boolean
  /** The most characters that the numbered lines may take. */
  room: number
}

/** Holds one piece and one page at a time, however long the text. The pieces start after `skipped` lines. */
export async function readPage(
  pieces: AsyncIterable<string> | Iterable<string>,
  { offset, limit, newline, count, room: most }: PageRequest,
  skipped = 0,
): Promise<LinePage> {
  const longest = Math.min(limit === 1 ? MAX_PAGE_CHARACTERS : MAX_LINE_CHARACTERS, most - LINE_MARGIN)
  const page: LinePage = { lines: [], cut: [], more: false }
  const pacer = new Pacer()
  let room = Math.min(most, MAX_PAGE_CHARACTERS)
  let number = skipped + 1
  let kept = ''
  let length = 0

  const wanted = (): boolean => number >= offset && !page.more
  const keep = (size: number, qualifier = ''): void => {
    const line = kept.replace(/\r$/, '')
    const cut = line.length > longest
    const shown = cut ? `${headOf(line, longest)}… [cut: ${qualifier}${counted(size, 'character')}]` : line
    room -= `${number}\t${shown}\n`.length
    page.more = page.lines.length === limit || (page.lines.length > 0 && room < 0)
    if (page.more) return
    page.lines.push(shown)
    if (cut) page.cut.push(number)
  }
  const endLine = (): void => {
    if (wanted()) keep(length)
    number++
    kept = ''
    length = 0
  }

  for await (const piece of pieces) {
    for (let start = 0; start < piece.length;) {
      const found = piece.indexOf(newline, start)
      const end = found === -1 ? piece.length : found
      if (wanted()) kept += piece.slice(start, Math.min(end, start + longest + 2 - kept.length))
      length += end - start
      start = end + 1
      if (found !== -1) endLine()
      if (page.more && !count) return page
      if (number % 4096 === 0 && pacer.due) await pacer.rest()
    }
    if (wanted() && length > ENDLESS_LINE) {
      keep(ENDLESS_LINE, 'over ')
      return { ...page, more: true }
    }
  }
  if (length > 0) endLine()
  return { ...page, total: number - 1 }
}
