import { columnLetters } from '../address'
import { type Cell, cellAt, type Row } from '../grid'
import { readDate } from './dates'
import { type DecimalMark, looksLikeNumber, readNumber } from './numbers'

const WORD = String.raw`(?:grand |sub[- ]?|sous-)?(?:totals?|totale|totaal|totalt|sum|suma|summa|somme|(?:gesamt|zwischen)?summe|gesamt|razem|итого|всего|合計|合计|总计|小計)`
const ONLY_WORD = new RegExp(String.raw`^${WORD}\s*:?$`, 'iu')
const HAS_WORD = new RegExp(String.raw`^${WORD}[\s:]|\s${WORD}:?$`, 'iu')
const ROUNDING = 0.011

/** Text that is neither a number nor a date. */
export function isLabel({ type, text }: Cell): boolean {
  return type === 'text' && !looksLikeNumber(text) && !readDate(text, 'dmy') && !readDate(text, 'mdy')
}

/** Rows that sum up others. A firm may be called "Total Energy", so such a label needs the figures to agree. */
export function findTotals(rows: Row[], width: number): { totals: Set<Row>; doubtful: Row[] } {
  const totals = new Set<Row>()
  const doubtful: Row[] = []
  const last = rows.findLast(({ cells }) => !cells.every(isLabel))
  let section: Row[] = []
  for (const row of rows) {
    const word = row.cells.find(({ text }) => ONLY_WORD.test(text.trim()))
    const label = word ?? row.cells.find(({ text }) => HAS_WORD.test(text.trim()))
    const isBare = (): boolean =>
      row.cells.every((cell) => cell === label || (cell.type !== 'date' && !isLabel(cell)))
    const hasGaps = row.cells.length < width
    const startsLate = (row.cells[0]?.column ?? 0) > (rows[0]?.cells[0]?.column ?? 0)
    const isTotal =
      (row.cells.some((cell) => sumsRowsAbove(cell, row.number)) &&
        row.cells.every((cell) => cell.formula !== undefined || isLabel(cell))) ||
      (word && width > 1 && isBare()) ||
      (label &&
        row === last &&
        addsUp(
          row,
          rows.filter((each) => each.number < row.number && !totals.has(each)),
        )) ||
      (label && hasGaps && isBare() && (row === last || addsUp(row, section))) ||
      (row === last && startsLate && isBare() && addsUp(row, section))
    if (isTotal) totals.add(row)
    else if (label && isBare()) doubtful.push(row)
    if (isTotal || (label && hasGaps)) section = []
    else section.push(row)
  }
  return { totals, doubtful }
}

function sumsRowsAbove({ formula, column }: Cell, row: number): boolean {
  if (formula === undefined) return false
  if (/^SUBTOTAL\(\d+,[^[\]]*\[[^[\]]+\]\)$/i.test(formula)) return true
  const [, from, to, end] =
    /^(?:SUM\(|SUBTOTAL\(\d+,)([A-Z]+)\d+:([A-Z]+)(\d+)\)$/i.exec(formula.replaceAll('$', '')) ?? []
  return from === columnLetters(column) && to === from && Number(end) < row
}

function addsUp(row: Row, above: Row[]): boolean {
  const agrees = (cell: Cell, mark: DecimalMark): boolean => {
    const parts = above.map((each) => roughly(cellAt(each, cell.column), mark)).filter(Boolean)
    return (
      parts.length > 1 && Math.abs(parts.reduce((sum, part) => sum + part) - roughly(cell, mark)) < ROUNDING
    )
  }
  return row.cells.some((cell) => !isLabel(cell) && (agrees(cell, '.') || agrees(cell, ',')))
}

function roughly(cell: Cell | undefined, mark: DecimalMark): number {
  return cell?.type === 'number' ? cell.value : Number(readNumber(cell?.text ?? '', mark)?.plain)
}
