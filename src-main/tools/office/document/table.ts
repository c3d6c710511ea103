import { Paragraph, Table, TableCell, TableRow } from 'docx'
import type { Tokens } from 'marked'
import { looksLikeNumber } from '../table/numbers'
import type { Inlines } from './inlines'
import { plainText } from './markdown'
import { HEADER_FILL, RULE, TEXT_WIDTH } from './styles'

const PADDING = { top: 70, bottom: 70, left: 110, right: 110 }
const NO_RULE = { style: 'none', size: 0 } as const
/** In characters: a column asks for no more, however long its text. */
const WIDEST = 45

/** Columns share the width by their content. One of numbers is set to the right, unless the Markdown says otherwise. */
export function tableOf({ header, rows, align }: Tokens.Table, inlines: Inlines, indent: number): Table {
  const texts = header.map((cell, index) =>
    [cell, ...rows.map((row) => row[index])].map((each) => plainText(each?.tokens)),
  )
  const wishes = texts.map((column) => {
    const longest = (pieces: string[]): number =>
      Math.min(
        WIDEST,
        pieces.reduce((most, { length }) => Math.max(most, length), 0),
      )
    return longest(column) / 2 + longest(column.flatMap((text) => text.split(' '))) + 4
  })
  const width = TEXT_WIDTH - indent
  const total = wishes.reduce((sum, wish) => sum + wish)
  const columnWidths = wishes.map((wish) => Math.floor((width * wish) / total))
  const alignments = texts.map(([, ...body], index) => {
    const filled = body.filter(Boolean)
    return (
      align[index] ?? (index > 0 && filled.length > 0 && filled.every(looksLikeNumber) ? 'right' : undefined)
    )
  })

  const rowOf = (cells: Tokens.TableCell[], isHeader: boolean): TableRow =>
    new TableRow({
      tableHeader: isHeader || undefined,
      cantSplit: cells.every(({ text }) => text.length < 500),
      children: columnWidths.map(
        (size, index) =>
          new TableCell({
            width: { size, type: 'dxa' },
            shading: isHeader ? { type: 'clear', fill: HEADER_FILL } : undefined,
            children: [
              new Paragraph({
                style: isHeader ? 'TableHeading' : 'TableText',
                alignment: alignments[index],
                children: inlines.runs(
                  cells[index]?.tokens,
                  Math.max(size - PADDING.left - PADDING.right, size / 2),
                ),
              }),
            ],
          }),
      ),
    })
  const hasHeader = rows.length === 0 || header.some(({ text }) => text !== '')
  return new Table({
    width: { size: width, type: 'dxa' },
    indent: { size: indent, type: 'dxa' },
    columnWidths,
    layout: 'fixed',
    margins: PADDING,
    borders: {
      top: RULE,
      bottom: RULE,
      insideHorizontal: RULE,
      left: NO_RULE,
      right: NO_RULE,
      insideVertical: NO_RULE,
    },
    rows: [...(hasHeader ? [rowOf(header, true)] : []), ...rows.map((row) => rowOf(row, false))],
  })
}
