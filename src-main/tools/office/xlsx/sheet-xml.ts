import { addressOf, columnNumber, type Position } from '../address'
import { type Attributes, damaged, elementsOf } from '../xml'
import { innerOf, tag } from './patch-xml'

export interface CellXml {
  attributes: Attributes
  inner: string
}

interface RowXml {
  attributes: Attributes
  cells: Map<number, CellXml>
}

/** A worksheet's XML, open for changes. A row that nobody asks for stays as it was written. */
export class SheetXml {
  /** Of the worksheet's elements, such as `x:`. */
  readonly prefix: string
  /** The whole part, with an empty `sheetData`. */
  frame: string
  private rows = new Map<number, string | RowXml>()

  constructor(xml: string) {
    const opening = /<((?:[\w.-]+:)?)sheetData\b[^<>]*>/.exec(xml)
    if (!opening) throw damaged('a sheet has no sheetData')
    this.prefix = opening[1] ?? ''
    const closing = opening[0].endsWith('/>') ? opening.index : xml.lastIndexOf(`</${this.prefix}sheetData`)
    const end = xml.indexOf('>', closing) + 1
    this.frame = xml.slice(0, opening.index) + this.emptyData + xml.slice(end)

    const data = xml.slice(opening.index, end)
    let number = 0
    for (const row of elementsOf(data, 'row')) {
      number = Number(row.attributes.r ?? number + 1)
      if (this.rows.has(number)) throw damaged(`row ${number} is there twice`)
      this.rows.set(number, data.slice(row.start, row.end))
    }
  }

  /** It is made if it is not there. */
  row(number: number): RowXml {
    const stored = this.rows.get(number) ?? { attributes: {}, cells: new Map<number, CellXml>() }
    const row = typeof stored === 'string' ? parseRow(stored) : stored
    this.rows.set(number, row)
    return row
  }

  cell({ row, column }: Position): CellXml | undefined {
    return this.rows.has(row) ? this.row(row).cells.get(column) : undefined
  }

  /** Moves the rows below `after` down. */
  insertRows(after: number, count: number): void {
    this.rows = new Map(
      [...this.rows].map(([number, row]) =>
        number > after ? [number + count, this.row(number)] : [number, row],
      ),
    )
  }

  toString(): string {
    const rows = [...this.rows]
      .sort(([a], [b]) => a - b)
      .map(([number, row]) => (typeof row === 'string' ? row : this.spell(number, row)))
    return this.frame.replace(this.emptyData, () => tag(`${this.prefix}sheetData`, {}, rows.join('')))
  }

  private get emptyData(): string {
    return `<${this.prefix}sheetData/>`
  }

  private spell(row: number, { attributes, cells }: RowXml): string {
    const written = [...cells]
      .sort(([a], [b]) => a - b)
      .map(([column, cell]) =>
        tag(`${this.prefix}c`, placed(addressOf({ row, column }), cell.attributes), cell.inner),
      )
    return tag(`${this.prefix}row`, placed(String(row), attributes), written.join(''))
  }
}

/** `spans` is only a hint at which cells there are, and may no longer hold. */
function placed(r: string, { r: _r, spans: _spans, ...rest }: Attributes): Attributes {
  return { r, ...rest }
}

function parseRow(xml: string): RowXml {
  const cells = new Map<number, CellXml>()
  let column = 0
  for (const cell of elementsOf(xml, 'c')) {
    column = cell.attributes.r ? columnNumber(cell.attributes.r) : column + 1
    cells.set(column, { attributes: cell.attributes, inner: innerOf(xml, cell) })
  }
  return { attributes: elementsOf(xml, 'row')[0]?.attributes ?? {}, cells }
}

/** The cell's `f` element, as its attributes and its XML. */
export function formulaOf({ inner }: CellXml): { attributes: Attributes; xml: string } | undefined {
  const xml = `<c>${inner}</c>`
  const [element] = elementsOf(xml, 'f')
  return element && { attributes: element.attributes, xml: xml.slice(element.start, element.end) }
}
