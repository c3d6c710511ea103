export const MAX_CELLS = 3_000_000

/** What a CSV file and a workbook's sheet are both read as. Empty cells and rows are left out. */
export interface Row {
  /** From 1. */
  number: number
  cells: Cell[]
}

export type CellValue =
  /** A date is ISO 8601: `2024-03-01`, `2024-03-01T09:30:00` or `09:30:00`. An error is such as `#DIV/0!`. */
  | { type: 'text' | 'date' | 'error'; value: string }
  | { type: 'number'; value: number }
  | { type: 'boolean'; value: boolean }
  /** A formula whose result the file does not hold. */
  | { type: 'uncalculated'; value: null }

export type Cell = CellValue & {
  /** From 1. */
  column: number
  /** As a spreadsheet program shows it, but with dates as ISO. Empty where it is uncalculated. */
  text: string
  /** Without the `=`. */
  formula?: string
}

export function cellAt(row: Row | undefined, column: number): Cell | undefined {
  const unskipped = row?.cells[column - 1]
  return unskipped?.column === column ? unskipped : row?.cells.find((cell) => cell.column === column)
}

/** With the 15 digits that a spreadsheet keeps, so 0.1 + 0.2 reads as 0.3. */
export function plainNumber(value: number): string {
  return String(Number.isSafeInteger(value) ? value : Number(value.toPrecision(15)))
}
