import { refusal } from '../../files/file-tool'
import { cellAt, type Row } from '../grid'
import type { Condition } from '../sheet/arguments'
import { type CellReader, INVALID, type Reading } from './cell-reader'
import { readDate } from './dates'
import { type Column, findColumn, folded, type Table } from './find-table'
import { Exact } from './numbers'

const PLAIN_NUMBER = /^-?\d+(\.\d+)?$/
const ISO_DATE = /^\d{4}-\d\d-\d\d/

const ACCEPTS = {
  '>': (order: number) => order > 0,
  '>=': (order: number) => order >= 0,
  '<': (order: number) => order < 0,
  '<=': (order: number) => order <= 0,
}

type Verdict = boolean | typeof INVALID

/** The records that meet every condition. A cell that cannot be judged counts only where the others all hold. */
export function filterRecords(table: Table, conditions: Condition[], reader: CellReader): Row[] {
  const tests = conditions.map((condition) => {
    const column = findColumn(table, condition.column)
    const expected = ISO_DATE.test(String(condition.value)) ? 'a date' : 'a number'
    return { column, expected, test: testFor(condition, column, reader) }
  })
  return table.records.filter((row) => {
    const verdicts = tests.map(({ column, test }) =>
      cellAt(row, column.number)?.type === 'uncalculated' ? INVALID : test(row),
    )
    if (verdicts.includes(false)) return false
    const doubt = tests[verdicts.indexOf(INVALID)]
    if (doubt) reader.reject(row, doubt.column, doubt.expected)
    return !doubt
  })
}

function testFor({ op, value }: Condition, column: Column, reader: CellReader): (row: Row) => Verdict {
  const textOf = (row: Row): string => folded(cellAt(row, column.number)?.text ?? '')
  if (op === 'empty' || op === 'not_empty') return (row) => (textOf(row) === '') === (op === 'empty')
  if (value === undefined)
    throw refusal(`The condition on "${column.name}" needs a value, or the op "empty".`)
  const wanted = folded(String(value))
  if (op === 'contains') return (row) => textOf(row).includes(wanted)

  const date = ISO_DATE.test(wanted) ? readDate(String(value), 'dmy') : undefined
  const isNumber = typeof value === 'number' || PLAIN_NUMBER.test(wanted)
  // A day takes in all of its hours.
  const compare = (found: string): number =>
    date
      ? compareText(date.includes('T') ? found : found.slice(0, date.length), date)
      : new Exact(found).cmp(wanted)
  const read = (row: Row): Reading => (date ? reader.date(row, column) : reader.number(row, column))

  if (op === '=' || op === '!=') {
    return (row) => {
      const cell = cellAt(row, column.number)
      // Text is compared as text, so "007" is not "7". The apostrophe is what keeps it from being a formula.
      const byValue = date ?? (typeof value === 'number' || (isNumber && cell?.type === 'number'))
      const found = byValue ? read(row) : undefined
      const equal =
        typeof found === 'string' ? compare(found) === 0 : [wanted, `'${wanted}`].includes(textOf(row))
      return equal === (op === '=')
    }
  }
  if (!date && !isNumber) {
    throw refusal(`"${op}" compares with a plain number, such as 1234.5, or a date, such as 2024-03-01.`)
  }
  return (row) => {
    const found = read(row)
    return found === INVALID ? INVALID : found !== undefined && ACCEPTS[op](compare(found))
  }
}

export function compareText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0
}
