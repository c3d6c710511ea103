import { flatten } from '../../workspace/lines'
import { tableLines } from '../files/words'
import { all, type HtmlElement } from './dom'

const MAX_SPAN = 50
/** A wider table is given as running text. */
const MAX_COLUMNS = 300
/** A cell that covers several rows is repeated in each, unless it is longer than this. */
const MAX_REPEATED = 200

type Rule = (content: string, node: HtmlElement) => string

/** Turndown converts the cells first. The table then sets them in a grid, so that merged cells keep their columns. */
export function tableRules(): { cell: Rule; table: Rule } {
  const cells = new Map<HtmlElement, string>()
  return {
    cell(content, node) {
      cells.set(node, content.trim().split('\n').map(flatten).filter(Boolean).join('<br>'))
      return `\n\n${content}\n\n`
    },
    table(content, node) {
      const rows = isLayout(node) ? [] : all(node, 'tr')
      const grid = gridOf(rows, cells).filter((row) => row.some(Boolean))
      const width = grid.reduce((most, row) => Math.max(most, row.length), 0)
      if (width < 2) return `\n\n${content}\n\n`

      const [first] = rows
      const headed = first?.closest('thead') || !first?.querySelector('td') || all(first, 'th').length > 1
      const lines = tableLines(headed ? grid : [[], ...grid])
      const caption = flatten(node.querySelector('caption')?.textContent ?? '')
      return `\n\n${caption}\n\n${lines.join('\n')}\n\n`
    },
  }
}

function isLayout(table: HtmlElement): boolean {
  if (table.getAttribute('role') === 'presentation' || table.querySelector('table')) return true
  return !table.querySelector('th') && Boolean(table.querySelector('pre, h1, h2, h3, h4'))
}

function gridOf(rows: HtmlElement[], cells: Map<HtmlElement, string>): string[][] {
  const grid = rows.map((): string[] => [])
  for (const [index, row] of rows.entries()) {
    let column = 0
    for (const cell of Array.from(row.children)) {
      while (grid[index]?.[column] !== undefined) column++
      if (column > MAX_COLUMNS) return []
      const text = cells.get(cell) ?? ''
      const columns = Math.min(spanOf(cell, 'colspan'), MAX_SPAN)
      for (const [below, covered] of grid.slice(index, index + spanOf(cell, 'rowspan')).entries()) {
        covered[column] = below === 0 || text.length <= MAX_REPEATED ? text : '(as above)'
        for (let beside = 1; beside < columns; beside++) covered[column + beside] = ''
      }
    }
  }
  return grid
}

function spanOf(cell: HtmlElement, name: string): number {
  return Math.max(1, Number.parseInt(cell.getAttribute(name) ?? '') || 1)
}
