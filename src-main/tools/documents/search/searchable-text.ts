import { type Content, type Line, piecesOf } from '../content'
import { withDocument } from '../open-document'
import { cellText } from '../sheets'

const MAX_CHARACTERS = 10_000_000
const TIME_LIMIT_MS = 30_000

export interface Searchable {
  /** Each line ends in a newline. */
  text: string
  lines: number
  /** Where each line is, such as "page 3". */
  places: string[]
  /** Why the text is not all of the document. */
  gap?: string
}

export function searchableText(bytes: Uint8Array, kind: 'pdf' | 'office'): Promise<Searchable> {
  return withDocument(bytes, kind, async (content) => {
    const deadline = Date.now() + TIME_LIMIT_MS
    const found: Searchable = { text: '', lines: 0, places: [] }
    for (let number = 1; number <= content.count; number++) {
      // Telling a scan means decoding it, and one is enough to say so.
      const { lines } = await content.section(number, { textOnly: found.gap !== undefined })
      let position = 1
      for (const line of lines) {
        const place = placeOf(content, number, line, position)
        if (found.text.length > MAX_CHARACTERS || (position === 1 && Date.now() > deadline)) {
          return { ...found, gap: `too long: not searched from ${place}` }
        }
        position += piecesOf(line).length
        if (line.picture) found.gap = 'has scanned pages'
        if (line.damaged) found.gap = 'has damaged pages'
        if (line.remark) continue
        found.text += `${(line.row ? line.row.cells.map(cellText).join(' | ') : line.text).replaceAll('\n', ' ')}\n`
        found.lines = found.places.push(place)
      }
    }
    return kind === 'pdf' && found.lines === 0 ? { ...found, gap: found.gap ?? 'blank or damaged' } : found
  })
}

function placeOf({ unit, names }: Content, number: number, { row }: Line, position: number): string {
  if (unit === 'document') return `line ${position}`
  return `${unit} ${names?.[number - 1] ?? number}${row ? `, row ${row.number}` : ''}`
}
