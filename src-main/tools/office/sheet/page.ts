import type { ToolDetails } from '@shared/tool-details'
import { cutLine } from '../../../workspace/lines'
import { linesWithin } from '../../files/room'
import { withNotes } from '../../files/words'
import { columnLetters } from '../address'
import { cellAt, type Row } from '../grid'
import { usedColumns } from '../table/find-table'
import { cellInWords } from './words'

const CARD = { rows: 50, columns: 30, characters: 200 }
const CELL_CHARACTERS = 500

export type TableDetails = Extract<ToolDetails, { type: 'table' }>

export function cardOf(
  caption: string,
  columns: string[],
  rows: string[][],
  total = rows.length,
): TableDetails {
  const narrowed = (row: string[]): string[] =>
    row.slice(0, CARD.columns).map((text) => cutLine(text, CARD.characters))
  return {
    type: 'table',
    caption,
    columns: narrowed(columns),
    rows: rows.slice(0, CARD.rows).map(narrowed),
    total_rows: total,
  }
}

/** The `shown` rows of a sheet under its header. Titles above that are left to the text. */
export function sheetCard(
  caption: string,
  { all, shown, header }: { all: Row[]; shown: Row[]; header: Row | undefined },
  columns = usedColumns(shown),
): TableDetails {
  const names = header && shown.some(({ number }) => number > header.number) ? header : undefined
  const isBelow = ({ number }: Row): boolean => number > (names?.number ?? 0)
  const textsOf = (row: Row): string[] =>
    columns.map((column) => cellAt(row, column)).map((cell) => cell?.text || cellInWords(cell))
  return cardOf(
    caption,
    ['row', ...columns.map((column) => cellAt(names, column)?.text || columnLetters(column))],
    shown
      .filter(isBelow)
      .slice(0, CARD.rows)
      .map((row) => [String(row.number), ...textsOf(row)]),
    all.filter(isBelow).length,
  )
}

/** As many rows as fit beside the notes, and at least one. `position` gives the note that says how to go on. */
export function pageOf(
  columns: string[],
  rows: string[][],
  notes: string[],
  room: number,
  position: (shown: number) => string | undefined,
): { text: string; shown: number; uncut: number } {
  const space = Math.floor(Math.max(room - notes.join('[]\n').length, room / 4))
  const head = cutLine(lineOf(columns, CELL_CHARACTERS), Math.floor(space / 2))
  const left = space - head.length - 1
  const all = rows.map((row) => cutLine(lineOf(row, rows.length > 1 ? CELL_CHARACTERS : left), left - 2))
  const lines = linesWithin(all, left)
  const firstCut = lines.findIndex((line, index) => line !== lineOf(rows[index] ?? [], Infinity))
  const cutNote = firstCut >= 0 && 'Long values are cut. For more of one, use limit=1 with columns.'
  return {
    text: withNotes([head, ...lines], [position(lines.length), cutNote, ...notes]),
    shown: lines.length,
    uncut: firstCut < 0 ? lines.length : firstCut,
  }
}

function lineOf(texts: string[], longest: number): string {
  const escaped = texts.map((text) => text.replaceAll('|', '\\|').replace(/\r\n?|\n/g, '\\n'))
  return escaped
    .map((text) => cutLine(text, longest))
    .join(' | ')
    .trimEnd()
}
