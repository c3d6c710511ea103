import { zipSync } from 'fflate'
import { refusal } from '../../refusal'
import { openPackage } from '../package'
import type { Value } from '../sheet/arguments'
import { isFormula, planRows } from '../sheet/edit'
import { valueInWords } from '../sheet/words'
import { elementsOf } from '../xml'
import { Draft } from './draft'
import { tag, withChild } from './patch-xml'
import type { SheetContext } from './read-sheet'
import { recalculateOnOpening } from './recalculate'
import { newPart, Styles } from './styles'
import { writeCells } from './write-cells'

const SCHEMAS = 'http://schemas.openxmlformats.org'
const WIDTH = { least: 10, most: 60, padding: 3, sampleRows: 500 }
const FROZEN_HEADER =
  '<sheetViews><sheetView workbookViewId="0"><pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews>'

const EMPTY_WORKBOOK = {
  '[Content_Types].xml':
    `<Types xmlns="${SCHEMAS}/package/2006/content-types">` +
    '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>' +
    '<Default Extension="xml" ContentType="application/xml"/>' +
    '<Override PartName="/xl/workbook.xml" ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.sheet.main+xml"/></Types>',
  '_rels/.rels':
    `<Relationships xmlns="${SCHEMAS}/package/2006/relationships">` +
    `<Relationship Id="rId1" Type="${SCHEMAS}/officeDocument/2006/relationships/officeDocument" Target="xl/workbook.xml"/></Relationships>`,
  'xl/workbook.xml': `<workbook xmlns="${SCHEMAS}/spreadsheetml/2006/main" xmlns:r="${SCHEMAS}/officeDocument/2006/relationships"><bookViews><workbookView/></bookViews><sheets/></workbook>`,
  'xl/_rels/workbook.xml.rels': `<Relationships xmlns="${SCHEMAS}/package/2006/relationships"/>`,
}

export function newWorkbook(sheetName: string, rows: Value[][]): Uint8Array {
  const parts = Object.entries(EMPTY_WORKBOOK).map(([name, xml]) => [name, Buffer.from(xml)] as const)
  const draft = new Draft(openPackage(zipSync(Object.fromEntries(parts))))
  addSheet(draft, { strings: [], formats: [], from1904: false, cells: 0 }, sheetName, rows)
  return draft.toBytes()
}

/** The first row is the header: bold, and in view while the rest scrolls. */
export function addSheet(draft: Draft, context: SheetContext, name: string, rows: Value[][]): void {
  if (!/^(?!')[^\\/?*[\]:\p{Cc}]{1,31}(?<!')$/u.test(name) || /^history$/i.test(name)) {
    throw refusal(
      `"${name}" cannot name a sheet. Use up to 31 characters without \\ / ? * [ ] : and not "History".`,
    )
  }
  const { main } = draft.parts
  const views = elementsOf(draft.text(main), 'workbookView').length > 0 ? FROZEN_HEADER : ''
  const content = `<dimension ref="A1"/>${views}${columnWidths(rows)}<sheetData/>`
  const part = draft.add('worksheet', newPart(draft, 'worksheet', content))
  draft.patch(main, (xml) => {
    const sheetId = String(
      Math.max(0, ...elementsOf(xml, 'sheet').map(({ attributes }) => Number(attributes.sheetId))) + 1,
    )
    const attributes = { name, sheetId, 'xmlns:r': draft.relationshipNamespace, 'r:id': part.id }
    return withChild(xml, 'sheets', (prefix) => tag(`${prefix}sheet`, attributes))
  })

  const sheet = draft.sheet(part.name)
  const styles = new Styles(draft)
  const s = styles.bold()
  for (const index of rows[0]?.keys() ?? [])
    sheet.row(1).cells.set(index + 1, { attributes: { s }, inner: '' })
  const { changes } = planRows(rows)
  writeCells(
    sheet,
    changes.filter(({ value }) => value !== null),
    styles,
    context,
  )
  if (changes.some(({ value }) => isFormula(value))) recalculateOnOpening(draft)
}

function columnWidths(rows: Value[][]): string {
  const widths: number[] = []
  for (const row of rows.slice(0, WIDTH.sampleRows)) {
    for (const [index, value] of row.entries()) {
      const needed = isFormula(value) ? 0 : valueInWords(value).length + WIDTH.padding
      widths[index] = Math.min(WIDTH.most, Math.max(widths[index] ?? WIDTH.least, needed))
    }
  }
  const columns = widths.map((width, index) =>
    tag('col', { min: `${index + 1}`, max: `${index + 1}`, width: `${width}`, customWidth: '1' }),
  )
  return columns.length > 0 ? tag('cols', {}, columns.join('')) : ''
}
