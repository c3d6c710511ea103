import { columnLetters } from '../address'
import { type Cell, cellAt, type Row } from '../grid'
import { readDate } from './dates'
import { type DecimalMark, looksLikeNumber, readNumber } from './numbers'

const WORD = String.raw`(?:grand |sub[- ]?|sous-)?(?:totals?|totale|totaal|totalt|sum|suma|summa|somme|(?:gesamt|zwischen)?summe|gesamt|razem|итого|всего|合計|合计|总计|小計)`
const ONLY_WORD = new RegExp(String.raw`^${WORD}\s*:?$`, 'iu')
const HAS_WORD = new RegExp(String.raw`^${WORD}[\s:]|\s${WORD}:?$`, 'iu')
/** A bank statement's balances stand in the columns of its entries. */
const BALANCE =
  /^(?:(?:opening|closing|beginning|starting|ending|previous|new|final) )?balance(?: (?:brought|carried) forward)?\s*:?$|^(?:(?:alter|neuer|letzter) |anfangs|end|schluss)?(?:saldo|kontostand)\s*:?$/i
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
  const balances = balancesIn(rows)
  for (const row of rows) {
    const word = row.cells.find(({ text }) => ONLY_WORD.test(text.trim()))
    const label = word ?? row.cells.find(({ text }) => HAS_WORD.test(text.trim()))
    const isBare = (): boolean =>
      row.cells.every((cell) => cell === label || (cell.type !== 'date' && !isLabel(cell)))
    const hasGaps = row.cells.length < width
    const startsLate = (row.cells[0]?.column ?? 0) > (rows[0]?.cells[0]?.column ?? 0)
    const isTotal =
      balances.has(row) ||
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
    else if ((label && isBare()) || isBalance(row)) doubtful.push(row)
    if (isTotal || (label && hasGaps)) section = []
    else section.push(row)
  }
  return { totals, doubtful }
}

function isBalance({ cells }: Row): boolean {
  return cells.some(({ text }) => BALANCE.test(text.trim()))
}

/** "New Balance" is also a shop. A real balance lies at an end of the entries, and has fewer cells than they. */
function balancesIn(rows: Row[]): Set<Row> {
  if (!rows.some(isBalance)) return new Set()
  const entries = rows.filter((row) => !isBalance(row) && !row.cells.every(isLabel))
  const [first = 0, last = 0] = [entries[0]?.number, entries.at(-1)?.number]
  const usual = entries.map(({ cells }) => cells.length).sort((a, b) => a - b)[entries.length >> 1] ?? 0
  return new Set(
    rows.filter(
      (row) => (row.number < first || row.number > last) && row.cells.length < usual && isBalance(row),
    ),
  )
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
