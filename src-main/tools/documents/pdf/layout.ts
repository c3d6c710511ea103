/** A piece of text, in coordinates in which it runs to the right and `y` is its baseline, counted upwards. */
export interface Piece {
  text: string
  left: number
  right: number
  y: number
  size: number
  rightToLeft: boolean
  /** Its place in the order of drawing. */
  order: number
}

// In ems.
const WORD_GAP = 0.15
const CELL_GAP = 1.2
const SAME_LINE = 0.5
const PARAGRAPH_GAP = 1.9
const MARGIN_GAP = 2.5
const TABLE_GAP = 4
const PROSE_WIDTH = 9

const MAX_GUTTERS = 6
const EMPTY_CELL = '(empty)'

/** Lines from top to bottom, with ` | ` between cells. Columns of prose come one after the other. */
export function layOut(pieces: Piece[]): string[] {
  const rows = rowsOf(pieces)
  for (const gutter of guttersOf(rows)) {
    const isLeft = (piece: Piece): boolean => piece.left < gutter
    let start = 0
    for (let end = 0; end <= rows.length; end++) {
      if (rows[end]?.every((piece) => !isLeft(piece) || piece.right <= gutter)) continue
      // A page's header and footer belong to no column.
      const top = start + (distanceAbove(rows, start + 1) > MARGIN_GAP ? 1 : 0)
      const bottom = Math.max(top, end - (distanceAbove(rows, end - 1) > MARGIN_GAP ? 1 : 0))
      const band = rows.slice(top, bottom).flat()
      const columns = [band.filter(isLeft), band.filter((piece) => !isLeft(piece))]
      if (columns.every(isProse) && drawnApart(band, isLeft)) {
        if (isRightToLeft(band)) columns.reverse()
        const parts = [rows.slice(0, top).flat(), ...columns, rows.slice(bottom).flat()]
        return parts
          .filter((part) => part.length > 0)
          .flatMap((part, index) => [...(index > 0 ? [''] : []), ...layOut(part)])
      }
      start = end + 1
    }
  }
  let head: Piece[][] = []
  return rows.flatMap((row, index) => {
    const cells = cellsOf(row)
    if (distanceAbove(rows, index) > TABLE_GAP) head = []
    const placed = cells.length > 1 ? underColumns(cells, head) : undefined
    const mayBeHead = cells.length >= head.length || !cells.some(isNumber)
    if (cells.length > 1 && !placed && mayBeHead) head = cells
    const texts = (placed ?? cells).map((cell) => textOf(cell) || EMPTY_CELL)
    const text = (isRightToLeft(row) ? texts.reverse() : texts).join(' | ')
    return distanceAbove(rows, index) > PARAGRAPH_GAP && cells.length === 1 ? ['', text] : [text]
  })
}

/**
 * The cells at their places under a table's header, with empty ones between, so that a credit is not read as a debit.
 * Undefined where they do not lie one to a column.
 */
function underColumns(cells: Piece[][], head: Piece[][]): Piece[][] | undefined {
  const placed = head.map((): Piece[] => [])
  const spans = head.map(spanOf)
  for (const cell of cells) {
    const { left, right } = spanOf(cell)
    const next = spans.findIndex((span) => span.right > left)
    const overlaps = spans.filter((span) => span.right > left && span.left < right).length
    // Between two headers, a number is aligned to the right of its own, and words start before theirs.
    const column =
      next < 0 ? spans.length - 1 : overlaps === 0 && isNumber(cell) ? Math.max(0, next - 1) : next
    if (overlaps > 1 || placed[column]?.length !== 0) return undefined
    placed[column] = cell
  }
  return placed
}

function isNumber(cell: Piece[]): boolean {
  return /^[^\p{L}\d]*\d\P{L}*[A-Z]{0,3}$/u.test(textOf(cell))
}

function spanOf(cell: Piece[]): { left: number; right: number } {
  return { left: cell[0]?.left ?? 0, right: cell.at(-1)?.right ?? 0 }
}

function distanceAbove(rows: Piece[][], index: number): number {
  const [above, first] = [rows[index - 1]?.[0], rows[index]?.[0]]
  return above && first ? (above.y - first.y) / Math.max(above.size, first.size) : 0
}

function rowsOf(pieces: Piece[]): Piece[][] {
  const rows: { main: Piece; pieces: Piece[] }[] = []
  for (const piece of pieces.toSorted((a, b) => b.y - a.y)) {
    const row = rows.at(-1)
    // Raised and lowered text stays in its line. A large initial does not gather the lines beside it.
    const reach =
      row && Math.min(SAME_LINE * Math.max(row.main.size, piece.size), 0.8 * row.main.size, 0.8 * piece.size)
    if (row && reach && row.main.y - piece.y <= reach) {
      row.pieces.push(piece)
      if (piece.size > row.main.size) row.main = piece
    } else rows.push({ main: piece, pieces: [piece] })
  }
  return rows.map((row) => row.pieces.sort((a, b) => a.left - b.left).filter(isNoOverprint))
}

/** Some programs make bold text by drawing it twice. */
function isNoOverprint(piece: Piece, index: number, row: Piece[]): boolean {
  const before = row[index - 1]
  return before?.text !== piece.text || piece.left - before.left > 0.2 * (before.right - before.left)
}

function gapBetween(a: Piece, b: Piece): number {
  return Math.max(b.left - a.right, a.left - b.right) / Math.max(a.size, b.size)
}

function cellsOf(row: Piece[], gap = CELL_GAP): Piece[][] {
  const cells: Piece[][] = []
  for (const [index, piece] of row.entries()) {
    const before = row[index - 1]
    if (before && (before.text === '•' || gapBetween(before, piece) <= gap)) cells.at(-1)?.push(piece)
    else cells.push([piece])
  }
  return cells
}

function textOf(cell: Piece[]): string {
  const pieces = isRightToLeft(cell) ? cell.toReversed() : cell
  const words = pieces.map((piece, index) => {
    const before = pieces[index - 1]
    if (!before) return piece.text
    if (gapBetween(before, piece) > WORD_GAP) return ` ${piece.text}`
    // Neither 10² nor a footnote after a number may read as a longer number.
    const raised = piece.size < 0.85 * before.size && piece.y - before.y > 0.2 * before.size
    return raised && /^[-−]?\d/.test(piece.text) ? `^${piece.text}` : piece.text
  })
  return words.join('').replace(/\s+/g, ' ').trim()
}

function isRightToLeft(pieces: Piece[]): boolean {
  return pieces.reduce((sum, { text, rightToLeft }) => sum + (rightToLeft ? 1 : -1) * text.length, 0) > 0
}

/** Just left of where many lines start in the middle of a row, the likeliest first. */
function guttersOf(rows: Piece[][]): number[] {
  const starts = new Map<number, number>()
  for (const [first] of rows.flatMap((row) => cellsOf(row, CELL_GAP / 2))) {
    const gutter = Math.floor(first?.left ?? 0) - 2
    starts.set(gutter, (starts.get(gutter) ?? 0) + 1)
  }
  const common = [...starts].filter(([, count]) => count >= 3).sort((a, b) => b[1] - a[1])
  return common.slice(0, MAX_GUTTERS).map(([gutter]) => gutter)
}

function isProse(pieces: Piece[]): boolean {
  const cells = rowsOf(pieces).flatMap((row) => cellsOf(row))
  const long = cells.filter(
    ([first, ...rest]) => first && (rest.at(-1) ?? first).right - first.left > PROSE_WIDTH * first.size,
  )
  return long.length >= 3 && long.length >= cells.length / 3
}

/** A table is drawn row by row, and so changes sides all the time. Columns are drawn one after the other. */
function drawnApart(band: Piece[], isLeft: (piece: Piece) => boolean): boolean {
  const sides = band.toSorted((a, b) => a.order - b.order).map(isLeft)
  const changes = sides.filter((side, index) => index > 0 && side !== sides[index - 1]).length
  return changes <= 1 + rowsOf(band).length / 6
}
