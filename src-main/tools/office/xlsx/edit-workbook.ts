import { counted, someOf } from '@shared/words'
import { refusal } from '../../refusal'
import { addressOf, columnLetters, contains, parseArea } from '../address'
import { cellAt } from '../grid'
import { type Addition, type Change, type Edit } from '../sheet/edit'
import { UNCALCULATED } from '../sheet/words'
import { elementsOf, isTrue } from '../xml'
import type { Draft } from './draft'
import { calculatedCells, renameColumns } from './edit-table'
import { unshare } from './cell-formulas'
import { makeRoom } from './make-room'
import type { OpenWorkbook, SheetEntry } from './read-workbook'
import { dropStaleResults } from './recalculate'
import { formulaOf, type SheetXml } from './sheet-xml'
import { Styles } from './styles'
import { type MarkedTable, tablesOf } from './tables'
import { spellArea, styleFinder, writeCells } from './write-cells'

/** Applies the edit to the draft. Gives what else follows from it, for the approval and the model. */
export function editWorkbook(
  draft: Draft,
  workbook: OpenWorkbook,
  entry: SheetEntry,
  { changes: given, added }: Edit,
): string[] {
  const rows = workbook.rowsOf(entry)
  const tables = (): MarkedTable[] => tablesOf(draft.parts, entry.part, (part) => draft.text(part))
  const sheet = draft.sheet(entry.part)
  const styles = new Styles(draft)
  const notes: string[] = []
  let changes = given
  let insert = false

  if (added) {
    const { after, count, joins } = added
    // One row more, so that a gap before a footnote stays.
    insert = rows.some(
      ({ number, cells }) =>
        number > after &&
        number <= after + count + 1 &&
        cells.some(({ column }) => column >= joins.left && column <= joins.right),
    )
    makeRoom(draft, workbook, entry, added, insert)
    copyStyles(sheet, added)
    const table = tables().find(({ area }) => contains(area, { row: after, column: joins.left }))
    changes = [...given, ...calculatedCells(table, added, given)]
    const filled = new Set(changes.filter(({ value }) => value !== null).map(({ column }) => column))
    const unfilled =
      rows
        .find(({ number }) => number === after)
        ?.cells.filter(({ column, formula }) => formula !== undefined && !filled.has(column)) ?? []
    if (changes.length > given.length) notes.push("The table's calculated columns get their formulas.")
    if (insert) notes.push(`Everything below row ${after} moves down by ${counted(count, 'row')}.`)
    notes.push(
      `${table ? `The table ${table.name}, and any` : 'Any'} formula, chart or rule that covered all rows, takes in the new ones.`,
    )
    if (unfilled.length > 0)
      notes.push(
        `The formula above was not copied down in column ${someOf(unfilled.map(({ column }) => columnLetters(column)))}, so totals miss it. Use update to set it.`,
      )
  } else {
    const byNumber = new Map(rows.map((row) => [row.number, row]))
    if (changes.some(({ row, column }) => cellAt(byNumber.get(row), column)?.formula !== undefined)) {
      requireWholeArrays(unshare(sheet, rows), workbook, entry, changes)
      draft.remove(draft.parts.main, 'calcChain')
    }
    for (const table of tables()) renameColumns(draft, workbook, table, changes)
  }
  // The chain lists formulas by their places. Excel builds a missing one anew, but calls a wrong one damage.
  if (insert) draft.remove(draft.parts.main, 'calcChain')

  requireWritable(sheet, entry, changes, styles)
  writeCells(sheet, changes, styles, workbook.context)
  const stale = dropStaleResults(draft, workbook, entry, changes, insert)
  if (stale > 0)
    notes.push(
      `${counted(stale, 'formula')} will be calculated when the workbook is next opened. ${UNCALCULATED}`,
    )
  if (draft.parts.names.some((name) => name.includes('pivotTables/')))
    notes.push('Pivot tables show their old figures until they are refreshed.')
  return notes
}

function copyStyles(sheet: SheetXml, { after, count, joins }: Addition): void {
  if (joins.top > after) return
  const above = sheet.row(after)
  const { ht, customHeight, s, customFormat } = above.attributes
  for (let number = after + 1; number <= after + count; number++) {
    const row = sheet.row(number)
    row.attributes = { ht, customHeight, s, customFormat, ...row.attributes }
    for (const [column, { attributes }] of above.cells) {
      if (column < joins.left || column > joins.right || !attributes.s) continue
      row.cells.set(column, { attributes: { s: attributes.s }, inner: '' })
    }
  }
}

function requireWholeArrays(
  sheet: SheetXml,
  workbook: OpenWorkbook,
  entry: SheetEntry,
  changes: Change[],
): void {
  for (const { number: row, cells } of workbook.rowsOf(entry)) {
    for (const { column, formula } of cells) {
      const cell = formula === undefined ? undefined : sheet.cell({ row, column })
      const area = cell?.inner.includes(' ref=') ? parseArea(formulaOf(cell)?.attributes.ref) : undefined
      if (!area) continue
      const inside = new Set(changes.filter((change) => contains(area, change)).map(addressOf))
      if (inside.size > 0 && inside.size < (area.bottom - area.top + 1) * (area.right - area.left + 1)) {
        throw refusal(`${spellArea(area)} is one array formula. Set all of its cells, or none.`)
      }
    }
  }
}

function requireWritable(sheet: SheetXml, { name }: SheetEntry, changes: Change[], styles: Styles): void {
  for (const { attributes } of elementsOf(sheet.frame, 'mergeCell')) {
    const area = parseArea(attributes.ref)
    const hidden =
      area &&
      changes.find(
        (each) =>
          contains(area, each) && each.value !== null && (each.row > area.top || each.column > area.left),
      )
    if (hidden)
      throw refusal(
        `${addressOf(hidden)} is covered by the merged cell ${spellArea(area)}. Write to its first cell.`,
      )
  }
  if (!isTrue(elementsOf(sheet.frame, 'sheetProtection')[0]?.attributes.sheet)) return
  const [unlocked, styleAt] = [styles.unlocked(), styleFinder(sheet)]
  const locked = changes.find((change) => !unlocked.has(styleAt(change) ?? '0'))
  if (locked)
    throw refusal(
      `The sheet "${name}" is protected, and ${addressOf(locked)} is locked. Ask the user to unprotect it.`,
    )
}
