import { someOf } from '@shared/words'
import { decodeText, type DecodedText } from '../../../workspace/text'
import { refusal } from '../../refusal'
import { type Csv, parseCsv, rowsOfCsv } from '../csv/parse-csv'
import type { Row } from '../grid'
import { CellReader } from '../table/cell-reader'
import { findTable, folded, type Table } from '../table/find-table'
import { openWorkbook, type OpenWorkbook, type SheetEntry } from '../xlsx/read-workbook'
import { tablesOf } from '../xlsx/tables'
import type { SpreadsheetArguments } from './arguments'

export interface SourceFile {
  /** As the model and the user see it. */
  name: string
  bytes: Uint8Array
}

/** One sheet of a file, with what is needed to write it back. */
export type Source = { rows: Row[]; caption: string; notes: string[] } & (
  { csv: Csv; decoded: DecodedText } | { workbook: OpenWorkbook; sheet: SheetEntry }
)

/** The content decides, as exports are often named .xls but hold text. */
export async function openSource(
  { name, bytes }: SourceFile,
  sheetName: string | undefined,
): Promise<Source> {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length)
  if (/^(PK\x03\x04|\xd0\xcf\x11\xe0)/.test(buffer.toString('latin1', 0, 4)) || /\.xls[xm]$/i.test(name)) {
    const workbook = openWorkbook(bytes)
    const sheet = chooseSheet(workbook, sheetName)
    const notes =
      workbook.sheets.length > 1
        ? [`This is the sheet "${sheet.name}". The sheets are: ${sheetNames(workbook)}.`]
        : []
    return { workbook, sheet, rows: workbook.rowsOf(sheet), caption: `${name}, ${sheet.name}`, notes }
  }
  const decoded = await decodeText(buffer)
  if (!decoded || /^\s*(<(\?xml|!doctype|html|table)\b|%PDF-)/i.test(decoded.text)) {
    throw refusal(`${name} is neither a workbook nor separated text. Save it as .xlsx or .csv first.`)
  }
  const csv = parseCsv(decoded.text, usualSeparator(name))
  const notes = decoded.encoding.name.startsWith('UTF') ? [] : [`Read as ${decoded.encoding.name}.`]
  return { csv, decoded, rows: rowsOfCsv(csv), caption: name, notes }
}

export function usualSeparator(name: string): string {
  return /\.(tsv|tab)$/i.test(name) ? '\t' : ','
}

export function tableOf(source: Source, args: SpreadsheetArguments): { table: Table; reader: CellReader } {
  const marked =
    'workbook' in source
      ? tablesOf(source.workbook.parts, source.sheet.part).filter(({ hasHeader }) => hasHeader)
      : []
  const chosen = marked.find(({ area }) => area.top === (args.header_row ?? area.top))
  const table = findTable(source.rows, args, chosen?.area)
  if (chosen && marked.length > 1) {
    const all = someOf(marked.map(({ name, area }) => `${name} (header_row=${area.top})`))
    table.notes.push(`This is the table ${chosen.name}. The sheet has: ${all}.`)
  }
  const reader = new CellReader(
    [...table.records, ...table.totals],
    args,
    'csv' in source && source.csv.separator === ',',
  )
  return { table, reader }
}

/** A stray separator shifts every value after it into the wrong column, so such a row cannot be trusted. */
export function withoutShiftedRows(source: Source, table: Table, reader: CellReader): Table {
  const width =
    'csv' in source && table.header ? source.csv.records[table.header.number - 1]?.fields.length : undefined
  if (width === undefined) return table
  const records = table.records.filter(({ number, cells }) => {
    const fits = (cells.at(-1)?.column ?? 0) <= width
    if (!fits) reader.rejectAs(`row ${number} has more values than the header has columns`)
    return fits
  })
  return { ...table, records, columns: table.columns.filter(({ number }) => number <= width) }
}

export function findSheet({ sheets }: OpenWorkbook, wanted: string): SheetEntry | undefined {
  return (
    sheets.find(({ name }) => name === wanted) ?? sheets.find(({ name }) => folded(name) === folded(wanted))
  )
}

export function sheetNames({ sheets }: OpenWorkbook): string {
  return someOf(
    sheets.map(({ name, hidden }) => `"${name}"${hidden ? ' (hidden)' : ''}`),
    30,
  )
}

function chooseSheet(workbook: OpenWorkbook, wanted: string | undefined): SheetEntry {
  const visible = workbook.sheets.filter(({ hidden, hasCells }) => hasCells && !hidden)
  const sheet = wanted
    ? findSheet(workbook, wanted)
    : (visible.find((each) => workbook.rowsOf(each).length > 0) ?? visible[0] ?? workbook.sheets[0])
  if (!sheet) throw refusal(`There is no sheet "${wanted}". The sheets are: ${sheetNames(workbook)}.`)
  if (!sheet.hasCells)
    throw refusal(`The sheet "${sheet.name}" has no cells. The sheets are: ${sheetNames(workbook)}.`)
  return sheet
}
