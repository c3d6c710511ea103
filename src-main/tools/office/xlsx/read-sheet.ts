import { counted } from '@shared/words'
import { refusal } from '../../refusal'
import { type Area, columnNumber, contains, parseArea, type Position } from '../address'
import { type Cell, MAX_CELLS, type Row } from '../grid'
import { type Attributes, damaged, walkXml } from '../xml'
import { GENERAL, numberCell, type NumberFormat } from './number-formats'
import { copiedFormula } from './references'

/** What the cells of all sheets refer to. */
export interface SheetContext {
  strings: string[]
  formats: NumberFormat[]
  from1904: boolean
  /** How many have been read from the workbook. */
  cells: number
}

export function readSharedStrings(xml: string): string[] {
  const strings: string[] = []
  const content = new CellContent()
  walkXml(xml, {
    open: (name) => content.open(name),
    text: (text) => content.add(text),
    close(name) {
      content.close(name)
      if (name === 'si') strings.push(unescaped(content.take().value ?? ''))
    },
  })
  return strings
}

export function readRows(xml: string, context: SheetContext): Row[] {
  const rows: Row[] = []
  const content = new CellContent()
  const formulas = new Formulas()
  let row: Row = { number: 0, cells: [] }
  let column = 0
  let attributes: Attributes = {}
  let formulaAttributes: Attributes | undefined

  walkXml(xml, {
    open(name, given) {
      if (name === 'c') {
        column = given.r ? columnNumber(given.r) : column + 1
        attributes = given
        formulaAttributes = undefined
      } else if (name === 'row') {
        row = { number: given.r ? Number(given.r) : row.number + 1, cells: [] }
        column = 0
      } else if (name === 'f') formulaAttributes = given
      content.open(name)
    },
    text: (text) => content.add(text),
    close(name) {
      content.close(name)
      if (name === 'row' && row.cells.length > 0) rows.push(row)
      if (name !== 'c') return
      const { value, formula: written } = content.take()
      const formula = formulas.at({ row: row.number, column }, written, formulaAttributes)
      const cell = cellOf(column, value, attributes, context)
      if (formula !== undefined) row.cells.push({ ...(cell ?? uncalculated(column)), formula })
      else if (cell && cell.value !== '') row.cells.push(cell)
      else return
      if (++context.cells > MAX_CELLS) {
        throw refusal(`The workbook has over ${counted(MAX_CELLS, 'cell')}. Split it into smaller files.`)
      }
    },
  })
  return rows
}

export function uncalculated(column: number): Cell {
  return { column, type: 'uncalculated', value: null, text: '' }
}

function cellOf(
  column: number,
  raw: string | undefined,
  { t, s }: Attributes,
  context: SheetContext,
): Cell | undefined {
  if (raw === undefined || (raw === '' && t !== 'str')) return undefined
  if (t === 'b') {
    const value = raw === '1' || raw === 'true'
    return { column, type: 'boolean', value, text: value ? 'TRUE' : 'FALSE' }
  }
  if (t === 'e') return { column, type: 'error', value: raw, text: raw }
  if (t === 'd') {
    const value = raw.replace(/(\.0+)?Z?$/, '').replace('T00:00:00', '')
    return { column, type: 'date', value, text: value }
  }
  if ((t === undefined || t === 'n') && Number.isFinite(Number(raw))) {
    return numberCell(column, Number(raw), context.formats[Number(s ?? 0)] ?? GENERAL, context.from1904)
  }
  const value = t === 's' ? context.strings[Number(raw)] : unescaped(raw)
  if (value === undefined) throw damaged(`its text number ${raw} is missing`)
  return { column, type: 'text', value, text: value }
}

/** Characters that XML cannot hold are written as `_x000D_`. */
export function unescaped(text: string): string {
  return text.replace(/_x([\da-f]{4})_/gi, (_, code: string) => String.fromCharCode(parseInt(code, 16)))
}

/** Gathers the text of a cell or a shared string: all of its runs, without the guides to pronunciation. */
class CellContent {
  private value: string | undefined
  private formula = ''
  private into: 'value' | 'formula' | undefined
  private inGuide = false

  open(name: string): void {
    if (name === 'rPh') this.inGuide = true
    else if (name === 'f') this.into = 'formula'
    else if (name === 'v' || (name === 't' && !this.inGuide)) {
      this.into = 'value'
      this.value ??= ''
    }
  }

  add(text: string): void {
    if (this.into) this[this.into] += text
  }

  close(name: string): void {
    this.into = undefined
    if (name === 'rPh') this.inGuide = false
  }

  take(): { value: string | undefined; formula: string } {
    const { value, formula } = this
    this.value = undefined
    this.formula = ''
    return { value, formula }
  }
}

/** A shared or array formula is written in its first cell only. */
class Formulas {
  private readonly shared = new Map<string | undefined, Position & { formula: string }>()
  private arrays: { area: Area; formula: string }[] = []

  at(position: Position, written: string, attributes: Attributes | undefined): string | undefined {
    if (!attributes) {
      if (this.arrays.length === 0) return undefined
      this.arrays = this.arrays.filter(({ area }) => area.bottom >= position.row)
      return this.arrays.find(({ area }) => contains(area, position))?.formula
    }
    const { t, si, ref } = attributes
    if (t === 'shared' && written === '') {
      const first = this.shared.get(si)
      return first && copiedFormula(first.formula, position.row - first.row, position.column - first.column)
    }
    const formula = t === 'dataTable' ? 'TABLE()' : written
    const area = t === 'shared' ? undefined : parseArea(ref)
    if (t === 'shared') this.shared.set(si, { ...position, formula })
    if (area) this.arrays.push({ area, formula })
    return formula || undefined
  }
}
