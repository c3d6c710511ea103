import { refusal } from '../../refusal'
import type { Row } from '../grid'
import { type OfficePackage, openPackage } from '../package'
import { elementsOf, isTrue, relationshipId } from '../xml'
import { readNumberFormats } from './number-formats'
import { readRows, readSharedStrings, type SheetContext, uncalculated } from './read-sheet'

export interface SheetEntry {
  name: string
  hidden: boolean
  /** False for a sheet that is one chart. It has no rows. */
  hasCells: boolean
  part: string
}

/** Each sheet is parsed when it is first asked for. */
export interface OpenWorkbook {
  parts: OfficePackage
  /** In the order of their tabs. */
  sheets: SheetEntry[]
  context: SheetContext
  rowsOf(sheet: SheetEntry): Row[]
}

export function openWorkbook(bytes: Uint8Array): OpenWorkbook {
  return workbookIn(openPackage(bytes))
}

export function workbookIn(parts: OfficePackage): OpenWorkbook {
  if (parts.main.endsWith('.bin'))
    throw refusal('The file is a binary workbook (.xlsb). Save it as .xlsx first.')
  const xml = parts.text(parts.main)
  const related = parts.relationships(parts.main)
  const sheets = elementsOf(xml, 'sheet').map(({ attributes }): SheetEntry => {
    const { type, target = '' } = related.find(({ id }) => id === relationshipId(attributes)) ?? {}
    const { name = '', state = 'visible' } = attributes
    return { name, hidden: state !== 'visible', hasCells: type === 'worksheet', part: target }
  })
  if (sheets.length === 0)
    throw refusal('The file is an Office document, but not a workbook: it has no sheets.')

  const read = <Item>(wanted: string, parse: (xml: string) => Item[]): Item[] => {
    const part = related.find(({ type }) => type === wanted)?.target
    return part !== undefined && parts.has(part) ? parse(parts.text(part)) : []
  }
  const context: SheetContext = {
    strings: read('sharedStrings', readSharedStrings),
    formats: read('styles', readNumberFormats),
    from1904: isTrue(elementsOf(xml, 'workbookPr')[0]?.attributes.date1904),
    cells: 0,
  }
  const awaitsCalculation = isTrue(elementsOf(xml, 'calcPr')[0]?.attributes.fullCalcOnLoad)
  const parsed = new Map<string, Row[]>()

  function rowsOf({ part, hasCells }: SheetEntry): Row[] {
    const known = parsed.get(part)
    if (known) return known
    const rows = hasCells ? readRows(parts.text(part), context) : []
    if (awaitsCalculation) dropPlaceholders(rows)
    parsed.set(part, rows)
    return rows
  }
  return { parts, sheets, context, rowsOf }
}

/** Libraries that cannot calculate store 0 for every formula, and ask for a calculation on opening. */
function dropPlaceholders(rows: Row[]): void {
  if (rows.some(({ cells }) => cells.some((cell) => cell.formula !== undefined && !isZero(cell.value))))
    return
  for (const row of rows) {
    row.cells = row.cells.map((cell) =>
      cell.formula === undefined ? cell : { ...uncalculated(cell.column), formula: cell.formula },
    )
  }
}

function isZero(value: unknown): boolean {
  return value === null || value === 0 || value === '00:00:00' || value === '1904-01-01'
}
