import type { Area, Position } from '../address'

const SCANNED_ROWS = 64

/** The sheet's name is in lower case. */
export type Place = Area & { sheet: string }

/** For a long range it answers by each column's first and last dirty row, which may say yes too often, but never no. */
export class DirtyCells {
  private readonly sheets = new Map<string, Map<number, { rows: Set<number>; first: number; last: number }>>()

  add(sheet: string, { row, column }: Position): void {
    const key = sheet.toLowerCase()
    if (!this.sheets.has(key)) this.sheets.set(key, new Map())
    const columns = this.sheets.get(key)
    const { rows, first, last } = columns?.get(column) ?? { rows: new Set<number>(), first: row, last: row }
    columns?.set(column, { rows: rows.add(row), first: Math.min(first, row), last: Math.max(last, row) })
  }

  touches({ sheet, top, bottom, left, right }: Place): boolean {
    for (const [column, { rows, first, last }] of this.sheets.get(sheet) ?? []) {
      if (column < left || column > right || last < top || first > bottom) continue
      if (bottom - top > SCANNED_ROWS) return true
      for (let row = top; row <= bottom; row++) if (rows.has(row)) return true
    }
    return false
  }
}
