import { encodeText } from '../../../workspace/text'
import { editCsv } from '../csv/write-csv'
import type { Table } from '../table/find-table'
import { Draft } from '../xlsx/draft'
import { editWorkbook } from '../xlsx/edit-workbook'
import type { SpreadsheetArguments } from './arguments'
import { describeAddition, describeUpdate, formulasAsText, textAmongNumbers } from './describe'
import { type Edit, planAddition, planUpdate } from './edit'
import { finished, type Revision, textsToDiff } from './revision'
import { openSource, type SourceFile, tableOf, withoutShiftedRows } from './source'
import { rowsInWords } from './words'

export async function revise(file: SourceFile, args: SpreadsheetArguments): Promise<Revision> {
  const source = await openSource(file, args.sheet)
  const { table, reader } = tableOf(source, args)
  const byCondition = Boolean(args.where?.length)
  const edit =
    args.action === 'add_rows'
      ? planAddition(table, args)
      : planUpdate(byCondition ? withoutShiftedRows(source, table, reader) : table, args, reader)
  const notes = [...reader.finish(), ...(byCondition ? table.notes : [])]
  const rows = new Map(source.rows.map((row) => [row.number, row]))
  const described = edit.added
    ? describeAddition(edit, source.caption, table.columns)
    : describeUpdate(edit, source.caption, rows)

  if ('csv' in source) {
    const { csv, decoded } = source
    const { text, notes: written } = editCsv(
      csv,
      edit,
      (number) => reader.markOf({ number, name: '' }) ?? (csv.separator === ';' ? ',' : '.'),
      (date, number) => reader.spellDate(date, { number, name: '' }),
    )
    const bytes = await encodeText(text, decoded.encoding)
    return {
      ...described,
      bytes,
      texts: textsToDiff(decoded.text, text, decoded.encoding),
      notes: [...written, ...staleTotals(table, edit), ...notes],
    }
  }
  const draft = new Draft(source.workbook.parts)
  const effects = [
    ...editWorkbook(draft, source.workbook, source.sheet, edit),
    ...textAmongNumbers(edit, rows),
    ...formulasAsText(edit),
  ]
  const lines = [`Sheet "${source.sheet.name}"`, ...described.lines, ...effects]
  return { ...described, ...finished(draft), lines, notes: [...effects, ...notes, ...source.notes] }
}

function staleTotals({ totals }: Table, { added }: Edit): string[] {
  if (totals.length === 0) return []
  const moved = totals.map(({ number }) => ({
    number: number + (added && number > added.after ? added.count : 0),
  }))
  return [`The totals in ${rowsInWords(moved)} were not recalculated.`]
}
