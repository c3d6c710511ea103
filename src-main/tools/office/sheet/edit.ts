import { counted } from '@shared/words'
import { refusal } from '../../refusal'
import { type Area, MAX_COLUMN, MAX_ROW, parseAddress, type Position } from '../address'
import type { CellReader } from '../table/cell-reader'
import { filterRecords } from '../table/filter'
import { findColumn, type Table } from '../table/find-table'
import type { SpreadsheetArguments, Value } from './arguments'

export interface Change extends Position {
  value: Value
}

export interface Addition {
  /** The row that the new ones follow. */
  after: number
  count: number
  /** The records that they join. Where there are none yet, `top` is below `bottom`. */
  joins: Area
}

/** What is to be written to a sheet, in either format. Positions count the added rows. */
export interface Edit {
  changes: Change[]
  added?: Addition
}

export function isFormula(value: Value): value is { formula: string } {
  return typeof value === 'object' && value !== null && 'formula' in value
}

export function planRows(rows: Value[][]): Edit {
  return { changes: changesOf(rows, 1, (index) => index + 1) }
}

export function planAddition(table: Table, { rows = [], columns: names = [] }: SpreadsheetArguments): Edit {
  if (rows.length === 0) throw refusal('add_rows needs rows, such as [["North", 12]].')
  const named = names.map((name) => findColumn(table, name).number)
  if (new Set(named).size < named.length) throw refusal('A column is named twice. Name each once.')
  const left = table.columns[0]?.number ?? 1
  const right = table.columns.at(-1)?.number ?? MAX_COLUMN
  const width = named.length || right - left + 1
  const tooLong = rows.findIndex((row) => row.length > width)
  if (tooLong >= 0) {
    throw refusal(
      `New row ${tooLong + 1} has more values than the ${counted(width, 'column')}. To add a column, update its header cell first.`,
    )
  }
  const after = table.records.at(-1)?.number ?? table.header?.number ?? 0
  const joins = { top: table.records[0]?.number ?? after + 1, bottom: after, left, right }
  return {
    changes: changesOf(rows, after + 1, (index) => named[index] ?? left + index),
    added: { after, count: rows.length, joins },
  }
}

export function planUpdate(
  table: Table,
  { set = [], where = [] }: SpreadsheetArguments,
  reader: CellReader,
): Edit {
  const byColumn = set.some(({ column }) => column !== undefined)
  if (set.length === 0 || set.some(({ cell, column }) => (cell === undefined) === (column === undefined))) {
    throw refusal(
      'update needs set: [{"cell":"B7","value":15}], or [{"column":"Price","value":15}] with where.',
    )
  }
  if (byColumn !== where.length > 0) {
    throw refusal(
      byColumn
        ? 'Setting a column needs where. For every row, use the op "not_empty" on a column that is always filled. A new column needs its header cell first.'
        : 'where chooses rows for {column, value}. It does not apply to a cell address.',
    )
  }
  const records = byColumn ? filterRecords(table, where, reader) : []
  if (byColumn && records.length === 0) {
    reader.finish()
    throw refusal(
      'No row meets the conditions, so nothing was changed. Look at the values with read or query.',
    )
  }
  const changes = set.flatMap(({ cell = '', column: name, value = null }): Change[] => {
    if (name !== undefined) {
      const { number: column } = findColumn(table, name)
      return records.map(({ number: row }) => changeOf({ row, column }, value))
    }
    const position = parseAddress(cell)
    if (!position)
      throw refusal(`"${cell}" is not the address of one cell, such as B7. Name the sheet in "sheet".`)
    return [changeOf(position, value)]
  })
  return { changes }
}

function changesOf(rows: Value[][], firstRow: number, columnAt: (index: number) => number): Change[] {
  if (firstRow + rows.length - 1 > MAX_ROW || rows.some((row) => row.length > MAX_COLUMN)) {
    throw refusal(`A sheet holds at most ${counted(MAX_ROW, 'row')} and ${counted(MAX_COLUMN, 'column')}.`)
  }
  return rows.flatMap((values, down) =>
    values.map((value, index) => changeOf({ row: firstRow + down, column: columnAt(index) }, value)),
  )
}

function changeOf(position: Position, value: Value): Change {
  return {
    ...position,
    value: isFormula(value) ? { formula: value.formula.replaceAll('{row}', String(position.row)) } : value,
  }
}
