import { type Area, parseArea } from '../address'
import type { OfficePackage } from '../package'
import { elementsOf } from '../xml'
import { required, textOf } from './patch-xml'
import { unescaped } from './read-sheet'

/** A range that the workbook itself calls a table. */
export interface MarkedTable {
  part: string
  name: string
  area: Area
  hasHeader: boolean
  /** `formula` is what the column gives each of its rows. */
  columns: { name: string; formula?: string }[]
}

export function tablesOf(parts: OfficePackage, sheetPart: string, read = parts.text): MarkedTable[] {
  return parts.relationships(sheetPart).flatMap(({ type, target: part }) => {
    if (type !== 'table') return []
    const xml = read(part)
    const { displayName = '', ref, headerRowCount } = required(xml, 'table').attributes
    const formulas = elementsOf(xml, 'calculatedColumnFormula')
    const columns = elementsOf(xml, 'tableColumn').map(({ attributes, start, end }) => {
      const formula = formulas.find((each) => each.start > start && each.end < end)
      return { name: unescaped(attributes.name ?? ''), formula: formula && textOf(xml, formula) }
    })
    const area = parseArea(ref)
    return area ? [{ part, name: displayName, area, hasHeader: headerRowCount !== '0', columns }] : []
  })
}
