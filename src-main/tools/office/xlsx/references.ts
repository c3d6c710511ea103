import { type Area, columnLetters, columnNumber, MAX_COLUMN, MAX_ROW } from '../address'

/** One end of a reference. `A:A` has no rows, and `1:1` no columns. */
export interface Corner {
  column?: number
  row?: number
  fixedColumn: boolean
  fixedRow: boolean
}

export interface Reference {
  /** Without quotes. `First:Last` for a run of sheets, and `[1]Name` in another workbook. */
  sheet?: string
  from: Corner
  to?: Corner
}

const WORD = String.raw`[\p{L}\p{M}\p{N}_.\\]`
const COLUMN = String.raw`\$?[A-Za-z]{1,3}`
const ROW = String.raw`\$?\d{1,7}`
const SHEET = String.raw`'(?:[^']|'')+'|(?:\[\d+\])?${WORD}+(?::${WORD}+)?`
const CELLS = `${COLUMN}${ROW}(?::${COLUMN}${ROW})?|${COLUMN}:${COLUMN}|${ROW}:${ROW}`
const BRACKETS = String.raw`\[(?:'.|[^[\]']|\[(?:'.|[^[\]'])*\])*\]`
/** Strings, names and a table's brackets are matched too, so that nothing inside them passes for a reference. */
const TOKEN = new RegExp(
  String.raw`"(?:[^"]|"")*"|(?:(${SHEET})!)?(${CELLS})(?!${WORD}|[([!])|(${WORD}*${BRACKETS}|${WORD}+)`,
  'gu',
)

/** The formula with each reference changed. One that leaves the sheet becomes `#REF!`. */
export function mapReferences(formula: string, change: (reference: Reference) => Reference): string {
  return formula.replace(TOKEN, (token, sheet?: string, cells?: string) => {
    const reference = cells === undefined ? undefined : parseReference(sheet, cells)
    const changed = reference && change(reference)
    if (!changed || changed === reference) return token
    const corners = changed.to ? [changed.from, changed.to] : [changed.from]
    return (sheet ? `${sheet}!` : '') + (corners.every(isOnSheet) ? corners.map(spell).join(':') : '#REF!')
  })
}

export interface Inputs {
  references: Reference[]
  /** In lower case, with functions among them. A table's name has its brackets: `orders[price]`. */
  names: string[]
}

export function inputsOf(formula: string): Inputs {
  const inputs: Inputs = { references: [], names: [] }
  for (const [, sheet, cells, name] of formula.matchAll(TOKEN)) {
    const reference = cells === undefined ? undefined : parseReference(sheet, cells)
    const word = name ?? cells
    if (reference) inputs.references.push(reference)
    else if (word) inputs.names.push(word.toLowerCase())
  }
  return inputs
}

/** The formula as it reads once it is copied this far down and to the right. */
export function copiedFormula(formula: string, rows: number, columns: number): string {
  const move = (corner: Corner): Corner => ({
    ...corner,
    row: corner.row === undefined || corner.fixedRow ? corner.row : corner.row + rows,
    column: corner.column === undefined || corner.fixedColumn ? corner.column : corner.column + columns,
  })
  return mapReferences(formula, ({ from, to }) => ({ from: move(from), to: to && move(to) }))
}

export function areaOf({ from, to = from }: Reference): Area {
  const rows = [from.row ?? 1, to.row ?? MAX_ROW]
  const columns = [from.column ?? 1, to.column ?? MAX_COLUMN]
  return {
    top: Math.min(...rows),
    bottom: Math.max(...rows),
    left: Math.min(...columns),
    right: Math.max(...columns),
  }
}

function parseReference(sheet: string | undefined, cells: string): Reference | undefined {
  const [from, to] = cells.split(':').map((text): Corner => {
    const [, letters, digits] = /^(\$?[a-z]+)?(\$?\d+)?$/i.exec(text) ?? []
    return {
      column: letters ? columnNumber(letters.replace('$', '')) : undefined,
      row: digits ? Number(digits.replace('$', '')) : undefined,
      fixedColumn: letters?.startsWith('$') ?? false,
      fixedRow: digits?.startsWith('$') ?? false,
    }
  })
  if (!from || !isOnSheet(from) || !isOnSheet(to ?? from)) return undefined
  return { sheet: sheet?.replace(/^'|'$/g, '').replaceAll("''", "'"), from, to }
}

function isOnSheet({ row = 1, column = 1 }: Corner): boolean {
  return row >= 1 && row <= MAX_ROW && column >= 1 && column <= MAX_COLUMN
}

function spell({ column, row, fixedColumn, fixedRow }: Corner): string {
  return `${fixedColumn ? '$' : ''}${column ? columnLetters(column) : ''}${fixedRow ? '$' : ''}${row ?? ''}`
}
