import { refusal } from '../../refusal'
import { addressOf } from '../address'
import type { Addition, Change } from '../sheet/edit'
import { valueInWords } from '../sheet/words'
import type { Draft } from './draft'
import { escapeXml, mapElements, rewritten } from './patch-xml'
import type { OpenWorkbook } from './read-workbook'
import { copiedFormula } from './references'
import type { MarkedTable } from './tables'

/** A table's calculated column has its formula in every row, as in Excel. */
export function calculatedCells(
  table: MarkedTable | undefined,
  { after, count }: Addition,
  given: Change[],
): Change[] {
  const taken = new Set(given.filter(({ value }) => value !== null).map(addressOf))
  return (table?.columns ?? []).flatMap(({ formula }, index) => {
    if (!table || formula === undefined) return []
    const firstRow = table.area.top + Number(table.hasHeader)
    return Array.from({ length: count }, (_, down): Change => {
      const row = after + 1 + down
      return {
        row,
        column: table.area.left + index,
        value: { formula: copiedFormula(formula, row - firstRow, 0) },
      }
    }).filter((change) => !taken.has(addressOf(change)))
  })
}

/** A table names its columns in a part of its own, and Excel calls the file damaged if the header differs. */
export function renameColumns(
  draft: Draft,
  workbook: OpenWorkbook,
  table: MarkedTable,
  changes: Change[],
): void {
  const names = table.columns.map(({ name }) => name)
  for (const change of changes) {
    const { row, column, value } = change
    const index = column - table.area.left
    const old = names[index]
    if (!table.hasHeader || row !== table.area.top || old === undefined || old === value) continue
    const isTaken = names.some(
      (name, place) => place !== index && name.toLowerCase() === valueInWords(value).toLowerCase(),
    )
    if (typeof value !== 'string' || !/^\P{Cc}{1,255}$/u.test(value) || isTaken) {
      throw refusal(
        `${addressOf(change)} is a header of the table ${table.name}. It needs one line of text that no other column has.`,
      )
    }
    const mention = escapeXml(old.replace(/['#[\]]/g, "'$&").toLowerCase())
    const parts = [draft.parts.main, table.part, ...workbook.sheets.map(({ part }) => part)]
    if (parts.some((part) => draft.text(part).toLowerCase().includes(`[${mention}]`))) {
      throw refusal(
        `Formulas use the name "${old}" of the table ${table.name}. Ask the user to rename it in a spreadsheet program.`,
      )
    }
    names[index] = value
    let place = 0
    draft.patch(table.part, (xml) =>
      mapElements(xml, 'tableColumn', (element) =>
        place++ === index ? rewritten(xml, element, { name: value }) : undefined,
      ),
    )
  }
}
