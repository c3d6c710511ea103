import { someOf } from '@shared/words'
import { cutLine } from '../../../workspace/lines'
import type { Cell } from '../grid'
import type { Value } from './arguments'

const QUOTED_CHARACTERS = 60

export const UNCALCULATED =
  'Loom does not calculate formulas. If you need a result, work it out from its inputs with query or calculator, ' +
  'or ask the user to open and save the workbook.'

export function rowsInWords(rows: { number: number }[]): string {
  return `${rows.length === 1 ? 'row' : 'rows'} ${someOf(rows.map(({ number }) => String(number)))}`
}

export function quoted(text: string): string {
  return JSON.stringify(cutLine(text, QUOTED_CHARACTERS))
}

/** With its formula, if it has one. */
export function cellInWords(cell: Cell | undefined): string {
  if (cell?.formula === undefined) return cell?.text ?? ''
  return `${cell.type === 'uncalculated' ? '(not calculated)' : cell.text} {=${cell.formula}}`
}

export function valueInWords(value: Value): string {
  if (value === null) return ''
  if (typeof value === 'boolean') return value ? 'TRUE' : 'FALSE'
  if (typeof value !== 'object') return String(value)
  if ('formula' in value) return `=${value.formula.trim().replace(/^=/, '')}`
  return 'date' in value ? value.date : value.decimal
}
