import { refusal } from '../../refusal'
import { cellAt, type Row } from '../grid'
import type { SpreadsheetArguments } from '../sheet/arguments'
import { type CellReader, INVALID } from './cell-reader'
import { compareText, filterRecords } from './filter'
import { type Column, findColumn, folded, type Table } from './find-table'
import { groupRecords, type Result } from './group'
import { Exact } from './numbers'

const WORDS = new Intl.Collator('en', { numeric: true, sensitivity: 'accent' })

export interface Answer extends Result {
  /** How many records met the conditions. */
  matched: number
  /** Its rows are groups, and not rows of the sheet. */
  grouped: boolean
}

export function runQuery(table: Table, args: SpreadsheetArguments, reader: CellReader): Answer {
  const { where = [], group_by = [], aggregate = [], sort = [], columns = [] } = args
  const records = filterRecords(table, where, reader)
  const grouped = group_by.length + aggregate.length > 0
  const result = grouped
    ? groupRecords(table, records, group_by, aggregate.length > 0 ? aggregate : [{ fn: 'count' }], reader)
    : { columns: table.columns, rows: records }

  let { rows } = result
  for (const { column, descending = false } of sort.toReversed()) {
    rows = sorted(rows, resultColumn(result, column), descending, reader)
  }
  const shown =
    columns.length > 0 && !grouped ? columns.map((name) => findColumn(result, name)) : result.columns
  return { columns: shown, rows, matched: records.length, grouped }
}

/** "Amount" and "sum" both mean "sum(Amount)", where only one column fits. */
function resultColumn(result: Result, wanted: string): Column {
  const key = folded(wanted)
  const fitting = result.columns.filter(
    ({ name }) => folded(name).endsWith(`(${key})`) || name.startsWith(`${key}(`),
  )
  const isName = result.columns.some(({ name }) => folded(name) === key)
  if (!isName && fitting.length > 1)
    throw refusal(`Sort by one of: ${fitting.map(({ name }) => name).join(', ')}.`)
  return (isName ? undefined : fitting[0]) ?? findColumn(result, wanted)
}

/** Numbers or dates come first, then text, then empty cells, in either direction. */
function sorted<Each extends Row>(
  rows: Each[],
  column: Column,
  descending: boolean,
  reader: CellReader,
): Each[] {
  const keyed = rows.map((row) => {
    const cell = cellAt(row, column.number)
    if (cell?.type === 'uncalculated') reader.reject(row, column, 'a value')
    const text = cell?.text.trim() ?? ''
    const number = text === '' ? undefined : reader.number(row, column)
    const date = number === INVALID ? reader.date(row, column) : undefined
    if (typeof number === 'string') return { row, rank: 0, key: number, rough: Number(number) }
    return typeof date === 'string'
      ? { row, rank: 1, key: date, rough: 0 }
      : { row, rank: text ? 2 : 3, key: text, rough: 0 }
  })
  if (keyed.some(({ rank }) => rank < 2) && keyed.some(({ rank }) => rank === 2)) {
    reader.remark(`"${column.name}" has text among its numbers or dates. The text is sorted last.`)
  }
  const compare = [(a: string, b: string) => (a === b ? 0 : new Exact(a).cmp(b)), compareText, WORDS.compare]
  const direction = descending ? -1 : 1
  return keyed
    .sort(
      (a, b) => a.rank - b.rank || direction * (a.rough - b.rough || (compare[a.rank]?.(a.key, b.key) ?? 0)),
    )
    .map(({ row }) => row)
}
