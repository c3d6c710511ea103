import { counted } from '@shared/words'
import { flatten } from '../../workspace/lines'
import { columnLetters } from '../office/address'
import type { Cell, Row } from '../office/grid'
import type { OfficePackage } from '../office/package'
import { sheetCard } from '../office/sheet/page'
import { guessHeader } from '../office/table/find-table'
import { workbookIn } from '../office/xlsx/read-workbook'
import { type Content, type Line, plainText, remark } from './content'
import { findAll, relatedTrees } from './xml-tree'

export function readSheets(parts: OfficePackage): Content {
  const { sheets, rowsOf } = workbookIn(parts)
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
        details:
          rows.length > 0
            ? (shown) =>
                sheetCard(sheet.name, {
                  all: rows,
                  shown: shown.flatMap(({ row }) => row ?? []),
                  header: guessHeader(rows),
                })
            : undefined,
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
