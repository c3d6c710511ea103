import { counted, someOf } from '@shared/words'
import { cutLine } from '../../../workspace/lines'
import { addressOf } from '../address'
import { type Cell, cellAt, type Row } from '../grid'
import type { Column } from '../table/find-table'
import { isLabel } from '../table/totals'
import type { Value } from './arguments'
import type { Change, Edit } from './edit'
import { cardOf } from './page'
import type { Revision } from './revision'
import { cellInWords, valueInWords } from './words'

const LISTED_LINES = 100
const LINE_CHARACTERS = 300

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

export function describeUpdate({ changes }: Edit, caption: string, rows: Map<number, Row>): Description {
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

export function describeAddition({ changes, added }: Edit, caption: string, known: Column[]): Description {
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
export function textAmongNumbers({ changes, added }: Edit, rows: Map<number, Row>): string[] {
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
