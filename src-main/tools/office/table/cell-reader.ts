import { counted, someOf } from '@shared/words'
import { refusal } from '../../refusal'
import { addressOf } from '../address'
import { cellAt, plainNumber, type Row } from '../grid'
import { quoted, UNCALCULATED } from '../sheet/words'
import { type DateOrder, provenOrders, readDate } from './dates'
import type { Column } from './find-table'
import { type DecimalMark, provenMarks, readNumber } from './numbers'

const SAMPLE_ROWS = 2000
const WRITTEN_DAY = /^\d\d?([./-])\d\d?\1(\d\d|\d{4})$/

export interface Conventions {
  decimal?: DecimalMark
  date_order?: DateOrder
  skip_invalid?: boolean
}

/** What a cell gives that holds something else than what was asked for. An empty one gives undefined. */
export const INVALID = Symbol('invalid')
export type Reading = string | undefined | typeof INVALID

/** Reads cells as numbers and dates by the evidence of their column, and keeps count of those that are neither. */
export class CellReader {
  private readonly rows: Row[]
  private readonly conventions: Conventions
  private readonly commaSeparated: boolean
  private readonly marks = new Map<number, DecimalMark | undefined>()
  private readonly orders = new Map<number, DateOrder[]>()
  private readonly writtenDays = new Map<number, string>()
  private readonly invalid = new Set<string>()
  private readonly remarks = new Set<string>()

  constructor(rows: Row[], conventions: Conventions, commaSeparated: boolean) {
    this.rows = rows
    this.conventions = conventions
    this.commaSeparated = commaSeparated
  }

  /** In plain digits. */
  number(row: Row, column: Column): Reading {
    const cell = cellAt(row, column.number)
    if (cell?.type === 'number') return plainNumber(cell.value)
    if (!cell || (cell.type === 'text' && cell.text.trim() === '')) return undefined
    if (cell.type !== 'text') return INVALID
    const { decimal } = this.conventions
    if (decimal || !/[.,．，]/.test(cell.text)) return readNumber(cell.text, decimal ?? '.')?.plain ?? INVALID

    const [point, comma] = [readNumber(cell.text, '.'), readNumber(cell.text, ',')]
    if (!point || !comma) return (point ?? comma)?.plain ?? INVALID
    const isEnglish = /^[$£]$/.test(point.unit) && cell.text.includes(',')
    const mark = this.markOf(column) ?? (isEnglish ? '.' : undefined)
    if (!mark) {
      throw refusal(
        `${placeOf(row, column)} could be ${point.plain} or ${comma.plain}. ` +
          'Pass decimal="." or decimal="," to say which is the decimal mark. Ask the user if you cannot tell.',
      )
    }
    if (mark === ',' || cell.text.includes(','))
      this.remark(`"${column.name}" was read with "${mark}" as its decimal mark.`)
    return (mark === '.' ? point : comma).plain
  }

  /** As ISO 8601. */
  date(row: Row, column: Column): Reading {
    const cell = cellAt(row, column.number)
    if (cell?.type === 'date') return cell.value
    if (!cell || (cell.type === 'text' && cell.text.trim() === '')) return undefined
    const { date_order } = this.conventions
    if (date_order) return readDate(cell.text, date_order) ?? INVALID

    const [dmy, mdy] = [readDate(cell.text, 'dmy'), readDate(cell.text, 'mdy')]
    if (!dmy || !mdy || dmy === mdy) return dmy ?? mdy ?? INVALID
    const order = this.orderOf(column)
    if (order) return order === 'dmy' ? dmy : mdy
    throw refusal(
      `${placeOf(row, column)} could be ${dmy} or ${mdy}. ` +
        'Pass date_order="dmy" or date_order="mdy". Ask the user if you cannot tell.',
    )
  }

  /** A day as the column writes its others, where that is sure. Otherwise it stays ISO 8601. */
  spellDate(date: string, column: Column): string {
    const [, mark, year = ''] = WRITTEN_DAY.exec(this.writtenDayOf(column)) ?? []
    const order = mark === '.' ? 'dmy' : mark && (this.conventions.date_order ?? this.orderOf(column))
    if (!order) return date
    const [month, day] = [date.slice(5, 7), date.slice(8)]
    const written = [...(order === 'dmy' ? [day, month] : [month, day]), date.slice(4 - year.length, 4)].join(
      mark,
    )
    return readDate(written, order) === date ? written : date
  }

  /** The column's own decimal mark, or else that of the other columns. */
  markOf(column: Column): DecimalMark | undefined {
    if (this.conventions.decimal) return this.conventions.decimal
    if (this.marks.has(column.number)) return this.marks.get(column.number)
    const texts = this.textsOf(column)
    let marks = provenMarks(texts)
    // Programs that separate with commas write 1.234 with a decimal point.
    if (marks.length === 0 && this.commaSeparated && !texts.some((text) => text.includes(','))) {
      marks = provenMarks(this.sample()).includes(',') ? [] : ['.']
    }
    if (marks.length === 0) marks = provenMarks(this.sample())
    const mark = marks.length === 1 ? marks[0] : undefined
    this.marks.set(column.number, mark)
    return mark
  }

  reject(row: Row, column: Column, expected: string): void {
    const cell = cellAt(row, column.number)
    if (cell?.type !== 'uncalculated') return this.rejectAs(`${placeOf(row, column)} is not ${expected}`)
    const address = addressOf({ row: row.number, column: column.number })
    this.remark(UNCALCULATED)
    this.rejectAs(`${address} is a formula with no result (${quoted(`=${cell.formula}`)})`)
  }

  rejectAs(problem: string): void {
    this.invalid.add(problem)
  }

  remark(note: string): void {
    this.remarks.add(note)
  }

  /** Notes for the model. Rejected cells are a refusal, unless it has asked to leave them out. */
  finish(): string[] {
    if (this.invalid.size === 0) return [...this.remarks]
    const problems = `${counted(this.invalid.size, 'value')} cannot be used: ${someOf([...this.invalid], 3)}.`
    if (this.conventions.skip_invalid) return [`Left out, as ${problems}`, ...this.remarks]
    throw refusal(
      this.remarks.has(UNCALCULATED)
        ? `${problems} ${UNCALCULATED} skip_invalid=true gives the result for the other rows, to add yours to.`
        : `${problems} Correct that, or pass skip_invalid=true to leave such values out.`,
    )
  }

  private orderOf(column: Column): DateOrder | undefined {
    const orders = this.orders.get(column.number) ?? provenOrders(this.textsOf(column))
    this.orders.set(column.number, orders)
    return orders.length === 1 ? orders[0] : undefined
  }

  /** The column's first, or nothing. */
  private writtenDayOf({ number }: Column): string {
    const textOf = (row: Row | undefined): string => cellAt(row, number)?.text ?? ''
    const day = this.writtenDays.get(number) ?? textOf(this.rows.find((row) => WRITTEN_DAY.test(textOf(row))))
    this.writtenDays.set(number, day)
    return day
  }

  private textsOf({ number }: Column): string[] {
    return this.rows.flatMap((row) => {
      const cell = cellAt(row, number)
      return cell?.type === 'text' ? [cell.text] : []
    })
  }

  private sample(): string[] {
    const cells = this.rows.slice(0, SAMPLE_ROWS).flatMap((row) => row.cells)
    return cells.filter(({ type }) => type === 'text').map(({ text }) => text)
  }
}

function placeOf(row: Row, { number: column }: Column): string {
  return `${addressOf({ row: row.number, column })} (${quoted(cellAt(row, column)?.text ?? '')})`
}
