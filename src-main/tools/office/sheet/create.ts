import { counted } from '@shared/words'
import { withEndingsOf } from '../../../workspace/endings'
import { decodeText, encodeText, UTF8 } from '../../../workspace/text'
import { refusal } from '../../refusal'
import { dialectOf } from '../csv/parse-csv'
import { editCsv } from '../csv/write-csv'
import { cellAt, plainNumber } from '../grid'
import type { CellReader } from '../table/cell-reader'
import type { Column } from '../table/find-table'
import type { ResultCell } from '../table/group'
import { type DecimalMark, looksLikeNumber } from '../table/numbers'
import type { Answer } from '../table/query'
import { addSheet, newWorkbook } from '../xlsx/add-sheet'
import { Draft } from '../xlsx/draft'
import { openWorkbook } from '../xlsx/read-workbook'
import { elementsOf, isTrue } from '../xml'
import type { SpreadsheetArguments, Value } from './arguments'
import { formulasAsText, linesOf, shownValue } from './describe'
import { isFormula, planRows } from './edit'
import { answerOf } from './look'
import { cardOf } from './page'
import { finished, type Revision, textsToDiff } from './revision'
import { findSheet, openSource, sheetNames, type SourceFile, usualSeparator } from './source'
import { UNCALCULATED, valueInWords } from './words'

/** Ids, postcodes and phone numbers, which a number would change. */
const CODE = /^\s*(0\d|\+)|(\d\D*){16}|\d[eE]\d/

/** `bytes` is what is there already. */
export interface Target {
  name: string
  bytes?: Uint8Array
}

export type Creation = Revision & { replaces: boolean }

export function create(
  target: Target,
  { rows = [], columns = [], sheet }: SpreadsheetArguments,
): Promise<Creation> {
  const all = columns.length > 0 ? [columns, ...rows] : rows
  if (all.length === 0)
    throw refusal('create needs rows, the header first: [["Region", "Units"], ["North", 12]].')
  return fill(target, all, sheet)
}

export async function saveQuery(
  file: SourceFile,
  target: Target,
  args: SpreadsheetArguments,
): Promise<Creation> {
  const source = await openSource(file, args.sheet)
  const { answer, reader, notes } = answerOf(source, args)
  const start = (args.offset || 1) - 1
  const rows = answer.rows.slice(start, args.limit ? start + args.limit : undefined)
  const typing = 'csv' in source && isWorkbook(target)
  const values = answer.columns.map((column) => columnValues(rows, column, reader, typing))
  const leftOut = reader.finish().filter((note) => !notes.includes(note))
  const all = [
    answer.columns.map(({ name }) => name),
    ...rows.map((_, index) => values.map((column) => column[index] ?? null)),
  ]
  // Text is copied as it is, so calculated numbers beside it are written in the same way.
  const mark =
    'csv' in source &&
    source.csv.separator !== ',' &&
    answer.columns.some((column) => reader.markOf(column) === ',')
      ? ','
      : '.'
  const creation = await fill(target, all, undefined, mark)
  return { ...creation, notes: [...creation.notes, ...leftOut, ...notes] }
}

/** With `typing`, a column of text becomes numbers if every one of its values surely is one. */
function columnValues(rows: Answer['rows'], column: Column, reader: CellReader, typing: boolean): Value[] {
  const cells: (ResultCell | undefined)[] = rows.map((row) => cellAt(row, column.number))
  const asNumbers =
    typing && cells.every((cell) => !cell || (looksLikeNumber(cell.text) && !CODE.test(cell.text)))
  return rows.map((row, index): Value => {
    const cell = cells[index]
    if (cell?.type === 'uncalculated') reader.reject(row, column, 'a value')
    if (cell?.type === 'number') return { decimal: cell.calculated ? cell.text : plainNumber(cell.value) }
    if (cell?.type === 'date' && /^(19\d[1-9]|19[1-9]0|[2-9]\d{3})-/.test(cell.value))
      return { date: cell.value }
    const number = asNumbers ? reader.number(row, column) : undefined
    return typeof number === 'string' ? { decimal: number } : (cell?.value ?? null)
  })
}

function isWorkbook({ name }: Target): boolean {
  return /\.xls[xm]$/i.test(name)
}

async function fill(
  target: Target,
  rows: Value[][],
  sheet: string | undefined,
  mark?: DecimalMark,
): Promise<Creation> {
  const { name, bytes } = target
  const [header = [], ...records] = rows
  const described = {
    did: `Wrote ${counted(records.length, 'row')} to`,
    lines: linesOf(rows, 'row', (row, index) => `Row ${index + 1}: ${row.map(shownValue).join(', ')}`),
    details: cardOf(
      name,
      header.map(valueInWords),
      records.slice(0, 100).map((row) => row.map(valueInWords)),
      records.length,
    ),
    replaces: bytes !== undefined,
  }
  const start = `${bytes ? 'Replace all of' : 'Create'} ${name}`
  if (/\.(csv|tsv|tab|txt)$/i.test(name)) {
    return { ...described, lines: [start, ...described.lines], ...(await csvOf(target, rows, mark)) }
  }
  if (!(bytes ? isWorkbook(target) : /\.xlsx$/i.test(name)))
    throw refusal(`Give ${name} the ending .xlsx, .csv or .tsv.`)

  const notes = rows.some((row) => row.some(isFormula))
    ? [`The formulas will be calculated when the workbook is opened. ${UNCALCULATED}`]
    : []
  notes.push(...formulasAsText(planRows(rows)))
  const workbook = bytes?.length ? openWorkbook(bytes) : undefined
  if (workbook && sheet && !findSheet(workbook, sheet)) {
    const draft = new Draft(workbook.parts)
    if (isTrue(elementsOf(draft.text(draft.parts.main), 'workbookProtection')[0]?.attributes.lockStructure)) {
      throw refusal(`${name} is protected against new sheets. Ask the user to unprotect it.`)
    }
    addSheet(draft, workbook.context, sheet, rows)
    const lines = [`Add the sheet "${sheet}"`, ...described.lines]
    return {
      ...described,
      ...finished(draft),
      did: `Added the sheet "${sheet}" to`,
      lines,
      notes,
      replaces: false,
    }
  }
  if (
    workbook &&
    (workbook.sheets.length > 1 ||
      workbook.parts.names.some((part) => /drawings\/|pivot|vba|comments/i.test(part)) ||
      /m$/i.test(name))
  ) {
    throw refusal(
      `${name} holds more than one plain sheet (${sheetNames(workbook)}), and replacing it would lose the rest. ` +
        'Use update or add_rows, create a sheet with a new name, or choose another path.',
    )
  }
  const sheetName = sheet || (workbook?.sheets[0]?.name ?? 'Sheet1')
  return { ...described, lines: [start, ...described.lines], bytes: newWorkbook(sheetName, rows), notes }
}

/** A file that is replaced keeps its encoding, separator and line endings. */
async function csvOf(
  { name, bytes }: Target,
  rows: Value[][],
  mark?: DecimalMark,
): Promise<Pick<Revision, 'bytes' | 'texts' | 'notes'>> {
  const old = bytes?.length ? await decodeText(Buffer.from(bytes)) : undefined
  const before = old?.text ?? ''
  const dialect = dialectOf(before, mark === ',' && usualSeparator(name) === ',' ? ';' : usualSeparator(name))
  const usualMark = dialect.separator === ';' && !/\d\.\d\d?(?![\d.])/.test(before) ? ',' : '.'
  const { text: written, notes } = editCsv(
    { ...dialect, records: [] },
    planRows(rows),
    () => mark ?? usualMark,
  )
  const text = await withEndingsOf(before, written)
  // Without the byte order mark, Excel misreads everything but ASCII.
  const encoding = old?.encoding ?? { ...UTF8, bom: /[^\0-\x7f]/.test(text) }
  const texts = bytes?.length && !old ? undefined : textsToDiff(before, text, encoding)
  return { bytes: await encodeText(text, encoding), texts, notes }
}
