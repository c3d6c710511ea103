import type { ToolDetails } from '@shared/tool-details'
import { counted } from '@shared/words'
import { cutLine, flatten } from '../../workspace/lines'
import { columnLetters } from '../office/address'
import { type Cell, cellAt, type Row } from '../office/grid'
import { openWorkbook } from '../office/xlsx/read-workbook'
import { type Content, type Line, plainText, remark } from './content'
import { findAll, relatedTrees } from './xml-tree'

const CARD = { rows: 20, columns: 20, characters: 200 }

export function readSheets(bytes: Uint8Array): Content {
  const { parts, sheets, rowsOf } = openWorkbook(bytes)
  return {
    unit: 'sheet',
    count: sheets.length,
    names: sheets.map(({ name }) => name),
    section(number) {
      const sheet = sheets[number - 1]
      if (!sheet) throw new RangeError(`There is no sheet ${number}`)
      const rows = rowsOf(sheet)
      const comments = relatedTrees(parts, sheet.part, 'comments').flatMap((list) => findAll(list, 'comment'))
      const lines: Line[] = [
        ...rows.map((row) => ({ text: rowLine(row), row })),
        ...comments.map((comment) => {
          const words = findAll(comment, 't').map(({ text }) => text)
          return { text: `[Comment on ${comment.attributes.ref}: ${flatten(words.join(''))}]` }
        }),
      ]
      return {
        heading: `Sheet ${number} of ${sheets.length}: ${sheet.name} (${sheet.hidden ? 'hidden, ' : ''}${counted(rows.length, 'row')})`,
        lines:
          lines.length > 0
            ? lines
            : [remark(sheet.hasCells ? 'This sheet is empty.' : 'This sheet is a chart.')],
        details: rows.length > 0 ? (shown) => tableOf(sheet.name, shown, rows.length) : undefined,
      }
    },
  }
}

export function cellText({ text, formula, type }: Cell): string {
  const shown = plainText(text.replace(/\r\n?|\n/g, ' ')).trim()
  if (formula === undefined) return shown
  return type === 'uncalculated' ? `=${flatten(formula)} (not calculated)` : `${shown} (=${flatten(formula)})`
}

/** Each cell carries its letter, as models lose count of columns in a wide or sparse row. */
function rowLine({ number, cells }: Row): string {
  return [`Row ${number}`, ...cells.map((cell) => `${columnLetters(cell.column)}: ${cellText(cell)}`)].join(
    ' | ',
  )
}

function tableOf(caption: string, shown: Line[], total_rows: number): ToolDetails {
  const rows = shown.flatMap(({ row }) => row ?? []).slice(0, CARD.rows)
  const used = new Set(rows.flatMap(({ cells }) => cells.map(({ column }) => column)))
  const columns = [...used].sort((a, b) => a - b).slice(0, CARD.columns)
  const textAt = (row: Row, column: number): string => {
    const cell = cellAt(row, column)
    return cell ? cutLine(cell.text || cellText(cell), CARD.characters) : ''
  }
  return {
    type: 'table',
    caption,
    columns: ['Row', ...columns.map(columnLetters)],
    rows: rows.map((row) => [String(row.number), ...columns.map((column) => textAt(row, column))]),
    total_rows,
  }
}
