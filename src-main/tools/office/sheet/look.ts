import { counted } from '@shared/words'
import { refusal } from '../../refusal'
import { columnLetters } from '../address'
import { cellAt } from '../grid'
import type { CellReader } from '../table/cell-reader'
import { findColumn, usedColumns } from '../table/find-table'
import { type Answer, runQuery } from '../table/query'
import type { SpreadsheetArguments } from './arguments'
import { cardOf, pageOf, sheetCard, type TableDetails } from './page'
import { openSource, type Source, type SourceFile, tableOf, withoutShiftedRows } from './source'
import { cellInWords, UNCALCULATED } from './words'

const DEFAULT_ROWS = 100
const MOST_ROWS = 5000

export interface Look {
  text: string
  details: TableDetails
  /** The numbers of the rows that were shown whole, and of the sheet's last row. */
  seen?: { first: number; last: number; total: number }
}

/** The rows as they are, titles and totals included, under their numbers and letters. */
export async function readPage(file: SourceFile, args: SpreadsheetArguments, room: number): Promise<Look> {
  const source = await openSource(file, args.sheet)
  const { table } = tableOf(source, args)
  const first = args.offset || 1
  const total = source.rows.at(-1)?.number ?? 0
  if (first > Math.max(total, 1))
    throw refusal(`The last row is ${total}, so offset ${first} is past the end.`)
  const rows = source.rows
    .filter(({ number }) => number >= first)
    .slice(0, Math.min(args.limit || DEFAULT_ROWS, MOST_ROWS))
  const numbers = args.columns?.length
    ? args.columns.map((name) => findColumn(table, name).number)
    : usedColumns(rows)

  const names = table.header && table.header.number < first ? table.header : undefined
  const columns = [
    'row',
    ...numbers.map((number) =>
      [columnLetters(number), cellAt(names, number)?.text].filter(Boolean).join(': '),
    ),
  ]
  const texts = rows.map((row) => [
    String(row.number),
    ...numbers.map((number) => cellInWords(cellAt(row, number))),
  ])
  const notes = [
    ...source.notes,
    ...(rows.some(({ cells }) => cells.some(({ type }) => type === 'uncalculated')) ? [UNCALCULATED] : []),
  ]
  const lastOf = (shown: number): number => rows[shown - 1]?.number ?? 0
  const { text, shown, uncut } = pageOf(columns, texts, notes, room, (count) => {
    if (total === 0) return 'The sheet is empty.'
    const range = `Rows ${first}-${lastOf(count)} of ${total}.`
    return lastOf(count) < total
      ? `${range} Use offset=${lastOf(count) + 1} to read on, or query to filter and sum.`
      : range
  })
  return {
    text,
    details: sheetCard(
      source.caption,
      { all: source.rows, shown: rows.slice(0, shown), header: table.header },
      numbers,
    ),
    seen: { first, last: args.columns?.length ? 0 : lastOf(uncut), total },
  }
}

export async function queryPage(file: SourceFile, args: SpreadsheetArguments, room: number): Promise<Look> {
  const source = await openSource(file, args.sheet)
  const { answer, notes } = answerOf(source, args)
  const first = args.offset || 1
  const rows = answer.rows.slice(first - 1, first - 1 + Math.min(args.limit || DEFAULT_ROWS, MOST_ROWS))
  const columns = [...(answer.grouped ? [] : ['row']), ...answer.columns.map(({ name }) => name)]
  const texts = rows.map((row) => [
    ...(answer.grouped ? [] : [String(row.number)]),
    ...answer.columns.map(({ number }) => {
      const cell = cellAt(row, number)
      return cell?.type === 'uncalculated' ? cellInWords(cell) : (cell?.text ?? '')
    }),
  ])
  const { text, shown } = pageOf(columns, texts, notes, room, (count) =>
    first - 1 + count < answer.rows.length
      ? `Results ${first}-${first - 1 + count} of ${answer.rows.length}. Use offset=${first + count} for more.`
      : undefined,
  )
  return { text, details: cardOf(source.caption, columns, texts.slice(0, shown), answer.rows.length) }
}

export function answerOf(
  source: Source,
  args: SpreadsheetArguments,
): { answer: Answer; reader: CellReader; notes: string[] } {
  const { table, reader } = tableOf(source, args)
  const answer = runQuery(withoutShiftedRows(source, table, reader), args, reader)
  const matched = `${answer.matched.toLocaleString('en-US')} of ${counted(table.records.length, 'row')} matched.`
  return { answer, reader, notes: [matched, ...reader.finish(), ...table.notes, ...source.notes] }
}
