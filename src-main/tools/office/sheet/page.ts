import type { ToolDetails } from '@shared/tool-details'
import { cutLine } from '../../../workspace/lines'
import { withNotes } from '../../files/words'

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

/** As many rows as fit beside the notes, and at least one. `position` gives the note that says how to go on. */
export function pageOf(
  columns: string[],
  rows: string[][],
  notes: string[],
  room: number,
  position: (shown: number) => string | undefined,
): { text: string; shown: number; cut: boolean } {
  let left = Math.max(room - notes.join('[]\n').length, room / 4)
  let cut = false
  const lineOf = (texts: string[], most: number): string => {
    const whole = texts.map((text) => text.replaceAll('|', '\\|').replace(/\r\n?|\n/g, '\\n'))
    const shown = rows.length > 1 ? whole.map((text) => cutLine(text, CELL_CHARACTERS)) : whole
    const line = cutLine(shown.join(' | ').replace(/ $/, ''), Math.floor(most))
    cut ||= line.length > most || shown.some((text, index) => text !== whole[index])
    return line
  }
  const lines = [lineOf(columns, left / 2)]
  left -= (lines[0]?.length ?? 0) + 1
  const widest = left - 2
  for (const row of rows) {
    const line = lineOf(row, widest)
    left -= line.length + 1
    if (left < 0 && lines.length > 1) break
    lines.push(line)
  }
  const shown = lines.length - 1
  const cutNote = cut && 'Long values are cut. For more of one, use limit=1 with columns.'
  return { text: withNotes(lines, [position(shown), cutNote, ...notes]), shown, cut }
}
