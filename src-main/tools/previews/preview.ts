import type { DeliverablePreview, PreviewPart } from '@shared/deliverables'
import { isMarkdownName, isTableName } from '@shared/file-names'
import { hasCode } from '../../errors'
import { headOf, toLf } from '../../workspace/lines'
import { decodeText } from '../../workspace/text'
import type { Content, Line } from '../documents/content'
import { fitImage } from '../documents/images/fit-image'
import { withDocument } from '../documents/open-document'
import { documentKind, isKnownBinary } from '../files/file-kind'
import { parseCsv, rowsOfCsv } from '../office/csv/parse-csv'
import { cellAt, type Row } from '../office/grid'
import { type SourceFile, usualSeparator } from '../office/sheet/source'
import { usedColumns } from '../office/table/find-table'
import { refusal } from '../refusal'

/** `rows` and `columns` hold for each table, and the others for the whole file. */
export interface Limits {
  characters: number
  cells: number
  rows: number
  columns: number
  sections: number
}

/** As much of a file as the limits allow. Its content decides what it is read as, and only then its name. */
export async function previewOf({ name, bytes }: SourceFile, limits: Limits): Promise<DeliverablePreview> {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length)
  const kind = documentKind(buffer, name)
  const preview = new Gathered(limits)
  if (kind === 'image') preview.parts.push({ type: 'image', image: (await fitImage(bytes)).image })
  else if (kind === 'pdf' || kind === 'office')
    await withDocument(bytes, kind, (content) => preview.addDocument(content))
  else {
    const decoded = isKnownBinary(buffer) ? undefined : await decodeText(buffer)
    if (!decoded) throw refusal('It is not text, a picture or a document. Open it in another program.')
    preview.addPlain(name, decoded.text)
  }
  const { parts, truncated, text_only } = preview
  return { parts, truncated, text_only }
}

class Gathered implements DeliverablePreview {
  readonly parts: PreviewPart[] = []
  truncated = false
  text_only = false
  private readonly left: Limits

  constructor(limits: Limits) {
    this.left = { ...limits }
  }

  addPlain(name: string, text: string): void {
    if (text.trim() === '') return
    const rows = isTableName(name) ? rowsIfSound(name, text) : undefined
    if (rows) this.addTable('', rows)
    else if (isMarkdownName(name)) this.parts.push({ type: 'markdown', text: this.take(text) })
    else this.parts.push({ type: 'text', caption: '', text: this.take(text) })
  }

  async addDocument(content: Content): Promise<void> {
    const { unit, count, names } = content
    this.text_only = unit !== 'sheet'
    for (let number = 1; number <= count; number++) {
      if (number > this.left.sections || this.left.characters <= 0 || this.left.cells <= 0) {
        this.truncated = true
        return
      }
      const { heading = '', lines } = await content.section(number, { alone: true, textOnly: true })
      if (unit === 'sheet') {
        const rows = lines.flatMap(({ row }) => row ?? [])
        this.addTable(names?.[number - 1] ?? heading, rows)
      } else if (unit === 'document') this.parts.push({ type: 'markdown', text: this.take(blocksOf(lines)) })
      else {
        const text = this.take(lines.map((line) => line.text).join('\n'))
        this.parts.push({ type: 'text', caption: heading, text })
      }
    }
  }

  private addTable(caption: string, all: Row[]): void {
    const [header, ...body] = all
    if (!header) return
    const used = usedColumns(all)
    const shown = used.slice(0, this.left.columns)
    const textsOf = (row: Row): string[] =>
      shown.map((column) => {
        const cell = cellAt(row, column)
        this.left.cells--
        return this.take(cell?.type === 'uncalculated' ? `=${cell.formula ?? ''}` : (cell?.text ?? ''))
      })
    const columns = textsOf(header)
    const rows: string[][] = []
    for (const row of body.slice(0, this.left.rows)) {
      if (this.left.characters > 0 && this.left.cells > 0) rows.push(textsOf(row))
    }
    this.truncated ||= shown.length < used.length || rows.length < body.length
    this.parts.push({ type: 'table', caption, columns, rows, total_rows: body.length })
  }

  private take(text: string): string {
    const head = headOf(text, this.left.characters)
    this.left.characters -= head.length
    this.truncated ||= head.length < text.length
    return toLf(head)
  }
}

/** A file that is no sound table, such as one with an unclosed quote, is shown as the text that it is. */
function rowsIfSound(name: string, text: string): Row[] | undefined {
  try {
    return rowsOfCsv(parseCsv(text, usualSeparator(name)))
  } catch (error) {
    if (hasCode(error, 'tool_failed')) return undefined
    throw error
  }
}

/** The reader gives a paragraph a line. Markdown needs an empty line between them, but for a table's rows. */
function blocksOf(lines: Line[]): string {
  const isRow = (line: Line | undefined): boolean => line?.text.startsWith('|') ?? false
  return lines
    .map((line, at) => (isRow(line) && isRow(lines[at + 1]) ? line.text : `${line.text}\n`))
    .join('\n')
}
