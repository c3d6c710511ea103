export const MAX_ROW = 1_048_576
export const MAX_COLUMN = 16_384

/** Rows and columns count from 1. */
export interface Position {
  row: number
  column: number
}

export interface Area {
  top: number
  left: number
  bottom: number
  right: number
}

export function columnLetters(column: number): string {
  const letter = String.fromCharCode(65 + ((column - 1) % 26))
  return column > 26 ? columnLetters(Math.floor((column - 1) / 26)) + letter : letter
}

/** Of the letters at the start: 28 for both `AB` and `ab7`. */
export function columnNumber(address: string): number {
  let column = 0
  for (let index = 0; address.charCodeAt(index) > 64; index++) {
    column = column * 26 + (address.charCodeAt(index) & 31)
  }
  return column
}

export function addressOf({ row, column }: Position): string {
  return `${columnLetters(column)}${row}`
}

export function parseAddress(address: string): Position | undefined {
  const [, letters, digits] = /^\$?([a-z]{1,3})\$?([1-9]\d*)$/i.exec(address.trim()) ?? []
  if (!letters) return undefined
  const position = { row: Number(digits), column: columnNumber(letters) }
  return position.row <= MAX_ROW && position.column <= MAX_COLUMN ? position : undefined
}

/** `B2:D9`, or one cell. */
export function parseArea(text = ''): Area | undefined {
  const [first, last = first] = text.split(':').map(parseAddress)
  return first && last && { top: first.row, left: first.column, bottom: last.row, right: last.column }
}

export function contains({ top, left, bottom, right }: Area, { row, column }: Position): boolean {
  return row >= top && row <= bottom && column >= left && column <= right
}
