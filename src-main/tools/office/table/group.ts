import { someOf } from '@shared/words'
import { refusal } from '../../refusal'
import { MAX_COLUMN } from '../address'
import { type Cell, cellAt, type Row } from '../grid'
import type { Aggregate } from '../sheet/arguments'
import { type CellReader, INVALID } from './cell-reader'
import { type Column, findColumn, findPeriod, folded, type Table } from './find-table'
import { Exact, readNumber } from './numbers'

const AVERAGE_DIGITS = 20

/** A calculated number's `text` has all of its digits. */
export type ResultCell = Cell & { calculated?: true }

export interface Result {
  columns: Column[]
  rows: { number: number; cells: ResultCell[] }[]
}

/** One row for each group, in the order in which they first appear. Without keys, all records are one group. */
export function groupRecords(
  table: Table,
  records: Row[],
  by: string[],
  aggregates: Aggregate[],
  reader: CellReader,
): Result {
  const keys = by.map((name) => keyFor(table, name, reader))
  const groups = new Map<string, { labels: (Cell | undefined)[]; members: Row[] }>()
  if (keys.length === 0) groups.set('[]', { labels: [], members: [] })
  for (const row of records) {
    const labels = keys.map(({ read }) => read(row))
    if (!labels.every((label) => label !== INVALID)) continue
    const id = JSON.stringify(labels.map((label) => folded(String(label?.value ?? ''))))
    const group = groups.get(id) ?? { labels, members: [] }
    if (labels.some((label, index) => label?.text.trim() !== group.labels[index]?.text.trim())) {
      reader.remark('Values that differ only in case, spacing or format are one group.')
    }
    group.members.push(row)
    groups.set(id, group)
  }

  const measures = aggregates.map(({ fn, column: name }) => {
    const column = name && name !== '*' ? findColumn(table, name) : undefined
    if (!column && fn !== 'count') throw refusal(`"${fn}" needs a column.`)
    return { fn, column, name: column ? `${fn}(${column.name})` : fn }
  })
  // A key keeps its column's number, so that it is still read by that column's conventions.
  const columns = [...keys, ...measures].map(({ name }, index) => ({
    number: keys[index]?.number ?? MAX_COLUMN + 1 + index,
    name,
  }))
  return {
    columns,
    rows: [...groups.values()].map(({ labels, members }, index) => ({
      number: index + 1,
      cells: [
        ...labels,
        ...measures.map(({ fn, column }) =>
          column ? measure(fn, column, members, reader) : calculated(members.length),
        ),
      ].flatMap((cell, place) => (cell ? [{ ...cell, column: columns[place]?.number ?? 0 }] : [])),
    })),
  }
}

function keyFor(
  table: Table,
  wanted: string,
  reader: CellReader,
): { name: string; number?: number; read(row: Row): Cell | undefined | typeof INVALID } {
  const { column, name, length } = findPeriod(table, wanted)
  return {
    name,
    number: length ? undefined : column.number,
    read(row) {
      const cell = cellAt(row, column.number)
      const date = length ? reader.date(row, column) : undefined
      if (date === INVALID || cell?.type === 'uncalculated') {
        reader.reject(row, column, 'a date')
        return INVALID
      }
      const text = date?.slice(0, length)
      return text ? { column: 0, type: 'text', value: text, text } : cell
    },
  }
}

function measure(
  fn: Aggregate['fn'],
  column: Column,
  rows: Row[],
  reader: CellReader,
): ResultCell | undefined {
  const filled = rows.filter((row) => cellAt(row, column.number)?.text.trim())
  const uncalculated = rows.filter((row) => cellAt(row, column.number)?.type === 'uncalculated')
  for (const row of uncalculated) reader.reject(row, column, 'a value')
  if (fn === 'count') return calculated(filled.length)
  if (filled.length + uncalculated.length < rows.length)
    reader.remark(`Empty cells of "${column.name}" are not counted.`)

  const ofDates = (fn === 'min' || fn === 'max') && filled.some((row) => reader.date(row, column) !== INVALID)
  const values = filled.flatMap((row) => {
    const value = ofDates ? reader.date(row, column) : reader.number(row, column)
    if (value === INVALID) reader.reject(row, column, ofDates ? 'a date' : 'a number')
    return typeof value === 'string' ? [value] : []
  })
  if (values.length === 0) return fn === 'sum' ? calculated(0) : undefined
  if (ofDates) {
    const date = values.reduce((best, each) => (each < best === (fn === 'min') ? each : best))
    return { column: 0, type: 'date', value: date, text: date }
  }

  remarkOnUnits(column, filled, reader)
  const numbers = values.map((value) => new Exact(value))
  if (fn === 'min' || fn === 'max') return calculated(numbers.reduce((best, each) => Exact[fn](best, each)))
  const sum = numbers.reduce((total, each) => total.plus(each))
  return calculated(fn === 'sum' ? sum : sum.div(numbers.length).toSignificantDigits(AVERAGE_DIGITS))
}

function remarkOnUnits(column: Column, rows: Row[], reader: CellReader): void {
  const units = new Set<string>()
  for (const row of rows) {
    const text = cellAt(row, column.number)?.text ?? ''
    const unit = /[^-\d.,]/.test(text) && (readNumber(text, '.') ?? readNumber(text, ','))?.unit
    if (unit) units.add(unit)
  }
  if (units.has('%')) reader.remark(`Percentages in "${column.name}" count as fractions: 5% is 0.05.`)
  if (units.size > 1) {
    reader.remark(
      `Warning: "${column.name}" mixes ${someOf([...units].toSorted())}, and nothing was converted.`,
    )
  }
}

function calculated(number: { toString(): string }): ResultCell {
  const text = number.toString()
  return { column: 0, type: 'number', value: Number(text), text, calculated: true }
}
