import { refusal } from '../../refusal'
import { cellAt, type Row } from '../grid'
import type { Condition } from '../sheet/arguments'
import { type CellReader, INVALID, type Reading } from './cell-reader'
import { readDate } from './dates'
import { type Column, findPeriod, folded, type Table } from './find-table'
import { Exact } from './numbers'

const PLAIN_NUMBER = /^-?\d+(\.\d+)?$/
const PADDED = /^0\d/
const ISO_DATE = /^\d{4}-\d\d-\d\d/
const ISO_MONTH = /^\d{4}-(0[1-9]|1[0-2])$/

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
    const { column, length } = findPeriod(table, condition.column)
    const date = dateIn(condition, length)
    return {
      column,
      expected: date ? 'a date' : 'a number',
      test: testFor(condition, date, column, table, reader),
    }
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

/** The day, month or year that a condition names, as ISO 8601. `length` is that of the column's period, if any. */
function dateIn({ column, op, value }: Condition, length: number | undefined): string | undefined {
  const text = String(value).trim()
  const isMonth = ISO_MONTH.test(text)
  if (!length) return isMonth ? text : ISO_DATE.test(text) ? readDate(text, 'dmy') : undefined
  if (op !== 'contains' && text.length === length && (isMonth || /^\d{4}$/.test(text))) return text
  throw refusal(`Compare ${column} with a value such as ${'2024-03'.slice(0, length)}.`)
}

function testFor(
  { op, value }: Condition,
  date: string | undefined,
  column: Column,
  { records }: Table,
  reader: CellReader,
): (row: Row) => Verdict {
  const textOf = (row: Row): string => folded(cellAt(row, column.number)?.text ?? '')
  if (op === 'empty' || op === 'not_empty') return (row) => (textOf(row) === '') === (op === 'empty')
  if (value === undefined)
    throw refusal(`The condition on "${column.name}" needs a value, or the op "empty".`)
  const wanted = folded(String(value))
  if (op === 'contains') return (row) => textOf(row).includes(wanted)

  const isNumber = typeof value === 'number' || PLAIN_NUMBER.test(wanted)
  // A day takes in all of its hours, and a month its days.
  const compare = (found: string): number =>
    date
      ? compareText(date.includes('T') ? found : found.slice(0, date.length), date)
      : new Exact(found).cmp(wanted)
  const read = (row: Row): Reading => (date ? reader.date(row, column) : reader.number(row, column))

  if (op === '=' || op === '!=') {
    // "007" is not "7", nor is "1.10" "1.1" where both occur. But "-54.37" finds the amount "-54,37".
    const isAmount = isNumber && !PADDED.test(wanted) && !records.some((row) => textOf(row) === wanted)
    return (row) => {
      const isNumeric =
        cellAt(row, column.number)?.type === 'number' || (isAmount && !PADDED.test(textOf(row)))
      const byValue = date ?? (typeof value === 'number' || (isNumber && isNumeric))
      const found = byValue ? read(row) : undefined
      // The apostrophe is what keeps a text from being a formula.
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
