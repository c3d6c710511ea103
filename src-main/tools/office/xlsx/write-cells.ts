import { counted } from '@shared/words'
import { refusal } from '../../refusal'
import { addressOf, type Area, parseArea, type Position } from '../address'
import type { Change } from '../sheet/edit'
import { valueInWords } from '../sheet/words'
import { elementsOf } from '../xml'
import { storedFormula } from './formula'
import { DAYS_TO_1904 } from './number-formats'
import { escapeText, mapElements, rewritten, tag } from './patch-xml'
import type { SheetContext } from './read-sheet'
import type { CellXml, SheetXml } from './sheet-xml'
import type { Styles } from './styles'

const MAX_TEXT = 32_767
const DAY_MS = 86_400_000
const DAYS_TO_1970 = 25_569
/** Before it, programs disagree on what a day's number means. */
const FIRST_SURE_DAY = 61

/** Gives the style that a cell has, or would take from its row or column. */
export function styleFinder(sheet: SheetXml): (position: Position) => string | undefined {
  const columns = elementsOf(sheet.frame, 'col').map(({ attributes }) => attributes)
  return (position) => {
    const cell = sheet.cell(position)
    if (cell) return cell.attributes.s
    const { column, row } = position
    return (
      sheet.row(row).attributes.s ??
      columns.find(({ min, max }) => Number(min) <= column && column <= Number(max))?.style
    )
  }
}

/** Text goes into the cell itself, so the table of shared strings stays as it is. */
export function writeCells(
  sheet: SheetXml,
  changes: Change[],
  styles: Styles,
  { formats, from1904 }: SheetContext,
): void {
  const { prefix } = sheet
  const styleAt = styleFinder(sheet)
  const holding = (value: string | number): string => tag(`${prefix}v`, {}, String(value))

  function cellOf(change: Change, s: string | undefined): CellXml {
    const { value } = change
    if (value === null || value === '') return { attributes: { s }, inner: '' }
    if (typeof value === 'boolean') return { attributes: { s, t: 'b' }, inner: holding(Number(value)) }
    if (typeof value === 'string') {
      if (value.length > MAX_TEXT)
        throw refusal(`The text for ${addressOf(change)} is over a cell's ${counted(MAX_TEXT, 'character')}.`)
      const text = tag(
        `${prefix}t`,
        { 'xml:space': /^\s|\s$|\n/.test(value) ? 'preserve' : undefined },
        escapeText(value),
      )
      return { attributes: { s, t: 'inlineStr' }, inner: tag(`${prefix}is`, {}, text) }
    }
    if (typeof value === 'number' || 'decimal' in value)
      return { attributes: { s }, inner: holding(valueInWords(value)) }
    if ('formula' in value)
      return { attributes: { s }, inner: tag(`${prefix}f`, {}, escapeText(storedFormula(value.formula))) }

    const withTime = value.date.includes('T')
    const serial = Date.parse(withTime ? `${value.date}Z` : value.date) / DAY_MS + DAYS_TO_1970
    if (serial < (from1904 ? DAYS_TO_1904 : FIRST_SURE_DAY))
      throw refusal(`${value.date} is too early for this workbook's dates. Give it as text.`)
    const style = formats[Number(s ?? 0)]?.kind === 'date' ? s : styles.asDate(s, withTime)
    return { attributes: { s: style }, inner: holding(serial - (from1904 ? DAYS_TO_1904 : 0)) }
  }

  for (const change of changes)
    sheet.row(change.row).cells.set(change.column, cellOf(change, styleAt(change)))
  sheet.frame = mapElements(sheet.frame, 'dimension', (element) => {
    const area = parseArea(element.attributes.ref)
    return area && rewritten(sheet.frame, element, { ref: spellArea(changes.reduce(including, area)) })
  })
}

function including({ top, left, bottom, right }: Area, { row, column }: Position): Area {
  return {
    top: Math.min(top, row),
    left: Math.min(left, column),
    bottom: Math.max(bottom, row),
    right: Math.max(right, column),
  }
}

export function spellArea({ top, left, bottom, right }: Area): string {
  return `${addressOf({ row: top, column: left })}:${addressOf({ row: bottom, column: right })}`
}
