import type { Row } from '../grid'
import type { Attributes } from '../xml'
import { escapeXml, tag } from './patch-xml'
import { type CellXml, formulaOf, type SheetXml } from './sheet-xml'

export function hasFormulas(sheetXml: string): boolean {
  return /<(?:[\w.-]+:)?f[\s>]/.test(sheetXml)
}

/** Gives each cell that shares a formula its own, so that any of them can change alone. */
export function unshare(sheet: SheetXml, rows: Row[]): SheetXml {
  for (const { number: row, cells } of rows) {
    for (const { column, formula } of cells) {
      if (formula === undefined) continue
      const cell = sheet.cell({ row, column })
      if (cell && /\st=["']shared/.test(cell.inner)) setFormula(sheet, cell, formula)
    }
  }
  return sheet
}

export function setFormula(
  { prefix }: SheetXml,
  cell: CellXml,
  formula: string,
  move?: (ref: string) => string,
): void {
  const old = formulaOf(cell)
  if (!old) return
  const { t, ref } = old.attributes
  const changed: Attributes =
    t === 'shared' ? { t: undefined, si: undefined, ref: undefined } : { ref: ref && move ? move(ref) : ref }
  const written = tag(
    `${prefix}f`,
    { ...old.attributes, ...changed },
    t === 'dataTable' ? '' : escapeXml(formula),
  )
  cell.inner = cell.inner.replace(old.xml, () => written)
}
