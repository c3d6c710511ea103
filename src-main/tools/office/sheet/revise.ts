import { counted, someOf } from '@shared/words'
import { MB } from '../../../workspace/file-state'
import { cutLine } from '../../../workspace/lines'
import { encodeText, type TextEncoding } from '../../../workspace/text'
import { addressOf } from '../address'
import { editCsv } from '../csv/write-csv'
import { type Cell, cellAt, type Row } from '../grid'
import { isLabel } from '../table/totals'
import { Draft } from '../xlsx/draft'
import { editWorkbook } from '../xlsx/edit-workbook'
import type { SpreadsheetArguments, Value } from './arguments'
import { type Change, type Edit, planAddition, planUpdate } from './edit'
import { cardOf, type TableDetails } from './page'
import { openSource, type SourceFile, tableOf, withoutShiftedRows } from './source'
import { cellInWords, rowsInWords, valueInWords } from './words'

const LISTED_LINES = 100
const LINE_CHARACTERS = 300
/** A larger file's changes are listed, as a diff of it would hold up the window. */
const MOST_DIFFED_BYTES = 2 * MB

/** A file's new content, with all that is said of it. */
export interface Revision {
  bytes: Uint8Array
  /** For a diff. */
  texts?: { before: string; after: string; encoding: TextEncoding }
  /** In the past tense, up to the file's name: "Added 2 rows to". */
  did: string
  /** What changes, for the approval. */
  lines: string[]
  notes: string[]
  details: TableDetails
  /** Why the file itself must stay as it is. */
  copyBecause?: string
}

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
    if (table.totals.length > 0)
      written.push(
        `The totals in ${rowsInWords(table.totals.map(({ number }) => ({ number: number + (edit.added && number > edit.added.after ? edit.added.count : 0) })))} were not recalculated.`,
      )
    const bytes = await encodeText(text, decoded.encoding)
    return {
      ...described,
      bytes,
      texts: textsToDiff(decoded.text, text, decoded.encoding),
      notes: [...written, ...notes],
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

/** A signature vouches for the content as it was, so it cannot stay on a changed workbook. */
export function finished(draft: Draft): Pick<Revision, 'bytes' | 'copyBecause'> {
  const isSigned = draft.parts.relationships('').some(({ type }) => type === 'origin')
  if (isSigned) draft.remove('', 'origin')
  return {
    bytes: draft.toBytes(),
    copyBecause: isSigned ? 'it is digitally signed, and a change would void the signature' : undefined,
  }
}

export function textsToDiff(before: string, after: string, encoding: TextEncoding): Revision['texts'] {
  return Math.max(before.length, after.length) <= MOST_DIFFED_BYTES ? { before, after, encoding } : undefined
}

/** The first of many items as lines, with a count of the rest. */
export function linesOf<Item>(
  items: Item[],
  noun: string,
  line: (item: Item, index: number) => string,
): string[] {
  const rest = items.length - LISTED_LINES
  const lines = items.slice(0, LISTED_LINES).map((item, index) => cutLine(line(item, index), LINE_CHARACTERS))
  return rest > 0 ? [...lines, `… and ${counted(rest, `more ${noun}`)}`] : lines
}

/** Text is in quotes, so that "15" and "=A1" are told from a number and a formula. */
export function shownValue(value: Value): string {
  return typeof value === 'string' && value !== '' ? JSON.stringify(value) : valueInWords(value) || '(empty)'
}

type Description = Pick<Revision, 'did' | 'lines' | 'details'>

function describeUpdate({ changes }: Edit, caption: string, rows: Map<number, Row>): Description {
  const old = ({ row, column }: Change): Cell | undefined => cellAt(rows.get(row), column)
  const shownCell = (cell: Cell | undefined): string =>
    cell?.type === 'text' && !cell.formula ? shownValue(cell.text) : cellInWords(cell) || '(empty)'
  const listedChanges = changes
    .slice(0, LISTED_LINES)
    .map((change) => [addressOf(change), cellInWords(old(change)), valueInWords(change.value)])
  return {
    did: `Updated ${counted(changes.length, 'cell')} in`,
    lines: linesOf(
      changes,
      'cell',
      (change) => `${addressOf(change)}: ${shownCell(old(change))} → ${shownValue(change.value)}`,
    ),
    details: cardOf(caption, ['Cell', 'Before', 'After'], listedChanges, changes.length),
  }
}

function describeAddition(
  { changes, added }: Edit,
  caption: string,
  known: { number: number; name: string }[],
): Description {
  const rows = new Map<number, Map<number, Value>>()
  for (const { row, column, value } of changes)
    rows.set(row, (rows.get(row) ?? new Map<number, Value>()).set(column, value))
  const columns =
    known.length > 0
      ? known
      : [...new Set(changes.map(({ column }) => column))].map((number) => ({ number, name: '' }))
  const valuesOf = (cells: Map<number, Value>): Value[] =>
    columns.map(({ number }) => cells.get(number) ?? null)
  return {
    did: `Added ${counted(added?.count ?? 0, 'row')} to`,
    lines: linesOf(
      [...rows],
      'row',
      ([row, cells]) => `Add row ${row}: ${valuesOf(cells).map(shownValue).join(', ')}`,
    ),
    details: cardOf(
      caption,
      ['row', ...columns.map(({ name }) => name)],
      [...rows].map(([row, cells]) => [String(row), ...valuesOf(cells).map(valueInWords)]),
    ),
  }
}

/** Models often mean such text as a formula. */
export function formulasAsText({ changes }: Edit): string[] {
  const suspect = changes.filter(({ value }) => typeof value === 'string' && /^=[\w($-]/.test(value))
  if (suspect.length === 0) return []
  return [
    `Stored as text: ${someOf(suspect.map(addressOf))}. If you meant a formula, give {"formula":"A1*2"}.`,
  ]
}

/** A sum leaves such text out without a word, so the model should know. */
function textAmongNumbers({ changes, added }: Edit, rows: Map<number, Row>): string[] {
  const suspect = changes.filter(({ row, column, value }) => {
    const { type } = cellAt(rows.get(added?.after ?? row), column) ?? {}
    if (typeof value !== 'string' || (type !== 'number' && type !== 'date')) return false
    return !isLabel({ column, type: 'text', value, text: value })
  })
  if (suspect.length === 0) return []
  return [
    `Stored as text among numbers or dates: ${someOf(suspect.map(addressOf))}. For a value, give a number or {"date":"2024-03-01"}.`,
  ]
}
