import { someOf } from '@shared/words'
import { flatten } from '../../../workspace/lines'
import { refusal } from '../../refusal'
import { type Area, columnLetters, columnNumber } from '../address'
import { cellAt, type Row } from '../grid'
import { rowsInWords } from '../sheet/words'
import { narrowed } from './numbers'
import { findTotals, isLabel } from './totals'

const SAMPLE_ROWS = 50

export interface Column {
  number: number
  name: string
}

/** The part of a sheet that is a header with records under it. */
export interface Table {
  header: Row | undefined
  columns: Column[]
  records: Row[]
  totals: Row[]
  /** What was taken for what, for the model. */
  notes: string[]
}

export interface Layout {
  /** 0 for none. */
  header_row?: number
  include_totals?: boolean
}

/** `marked` is what the workbook itself calls a table. */
export function findTable(sheet: Row[], { header_row, include_totals }: Layout, marked?: Area): Table {
  const rows = marked ? withinColumns(sheet, marked) : sheet
  const headerNumber = header_row ?? marked?.top ?? guessHeader(rows)?.number ?? 0
  const header = rows.find(({ number }) => number === headerNumber)
  if (header_row && !header) throw refusal(`Row ${header_row} is empty, so it cannot be the header.`)

  const below = rows.filter(({ number }) => number > headerNumber)
  const repeats = new Set(below.filter((row) => header && header.cells.length > 1 && isSame(row, header)))
  const candidates = below.filter((row) => !repeats.has(row))
  const { totals, doubtful } = findTotals(candidates, header?.cells.length ?? 0)
  const outside = new Set(trailingRows(candidates, header, totals, marked))
  const left = include_totals ? [] : [...totals].filter((row) => !outside.has(row))
  const records = candidates.filter((row) => !outside.has(row) && (include_totals || !totals.has(row)))

  const mayBeData = header_row === undefined && header?.cells.some((cell) => !isLabel(cell))
  const notes = [
    header && `The header is row ${header.number}.${mayBeData ? ' If that is data, pass header_row=0.' : ''}`,
    left.length > 0 && `Left out as totals: ${rowsInWords(left)}. include_totals=true counts such rows.`,
    doubtful.length > 0 && `Taken as data, though the label may mean a total: ${rowsInWords(doubtful)}.`,
    repeats.size > 0 && `Left out as repeats of the header: ${rowsInWords([...repeats])}.`,
    outside.size > 0 && `Left out as lying below the table: ${rowsInWords([...outside])}.`,
  ].filter((note) => typeof note === 'string')
  return { header, columns: columnsOf(header, records), records, totals: left, notes }
}

/** By its name, in any case, or by its letter. */
export function findColumn({ columns }: Pick<Table, 'columns'>, wanted: string): Column {
  const exact = columns.filter(({ name }) => name === wanted)
  const [column, twin] =
    exact.length > 0 ? exact : columns.filter(({ name }) => folded(name) === folded(wanted))
  if (column && twin) {
    const letters = [column, twin].map(({ number }) => columnLetters(number)).join(' or ')
    throw refusal(`Several columns are named "${wanted}". Use a letter: ${letters}.`)
  }
  const found =
    column ?? columns.find(({ number }) => /^[A-Z]+$/.test(wanted) && number === columnNumber(wanted))
  if (found) return found
  if (columns.length === 0) throw refusal('The sheet is empty, so it has no columns yet.')
  const names = someOf(
    columns.map(({ name }) => `"${name}"`),
    50,
  )
  throw refusal(
    `There is no column "${wanted}". The columns are: ${names}. If those are not the header, pass header_row, or another sheet.`,
  )
}

/** A column, or `month(Column)` or `year(Column)`. `length` is how much of an ISO date that period takes. */
export function findPeriod(table: Table, wanted: string): { column: Column; name: string; length?: number } {
  const isName = table.columns.some(({ name }) => folded(name) === folded(wanted))
  const [, period, inner = wanted] = (isName ? null : /^(year|month)\((.+)\)$/i.exec(wanted)) ?? []
  const column = findColumn(table, inner)
  if (!period) return { column, name: column.name }
  return { column, name: `${period}(${column.name})`, length: /year/i.test(period) ? 4 : 7 }
}

/** The same for texts that differ only in case and spacing. */
export function folded(text: string): string {
  return narrowed(flatten(text)).normalize().toLowerCase()
}

/** Titles are narrower than the table. A header may be too, where a column has no name. */
export function guessHeader(rows: Row[]): Row | undefined {
  const sample = rows.slice(0, SAMPLE_ROWS).filter((row) => !row.cells[0]?.text.startsWith('# '))
  const widths = sample.map(({ cells }) => cells.length).toSorted((a, b) => b - a)
  // One row may be wider than the table, with a remark at its side.
  const width = (sample.length > 3 && widths[1] !== 1 ? widths[1] : widths[0]) ?? 0
  const index = sample.findIndex(({ cells }) => cells.length >= width)
  const [full, next] = sample.slice(index)
  if (!full || (full.cells.every(isLabel) && next?.cells.some((cell) => !isLabel(cell))))
    return full ?? rows[0]

  let header = full
  for (const above of sample.slice(0, index).reverse()) {
    const isWide = above.cells.length > width / 2 || above.cells.at(-1)?.column === full.cells.at(-1)?.column
    if (above.number !== header.number - 1 || !isWide) break
    header = above
  }
  return header
}

/** Footnotes under a gap or the totals, and whatever is set apart under a marked table. */
function trailingRows(
  rows: Row[],
  header: Row | undefined,
  totals: Set<Row>,
  marked: Area | undefined,
): Row[] {
  const isNote = (row: Row): boolean =>
    (header?.cells.length ?? 0) > 1 && row.cells.length === 1 && row.cells.every(isLabel)
  const lastInside = rows.findLastIndex((row) => (marked ? row.number <= marked.bottom : !isNote(row)))
  const start = rows.findIndex((row, index) => {
    const above = rows[index - 1] ?? header
    return index > lastInside && above && (totals.has(above) || above.number < row.number - 1)
  })
  return start < 0 ? [] : rows.slice(start)
}

function withinColumns(rows: Row[], { left, right }: Area): Row[] {
  return rows
    .map(({ number, cells }) => ({
      number,
      cells: cells.filter(({ column }) => column >= left && column <= right),
    }))
    .filter(({ cells }) => cells.length > 0)
}

function isSame(row: Row, header: Row): boolean {
  return header.cells.every(({ column, text }) => cellAt(row, column)?.text === text)
}

function columnsOf(header: Row | undefined, records: Row[]): Column[] {
  return usedColumns(header ? [header, ...records] : records).map((number) => ({
    number,
    name: flatten(cellAt(header, number)?.text ?? '') || columnLetters(number),
  }))
}

export function usedColumns(rows: Row[]): number[] {
  const used = new Set<number>()
  for (const { cells } of rows) for (const { column } of cells) used.add(column)
  return [...used].toSorted((a, b) => a - b)
}
