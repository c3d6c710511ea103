import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { strToU8, zipSync } from 'fflate'
import { openWorkbook } from '../xlsx/read-workbook'

const RELATIONSHIPS = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships'
const MAIN = 'http://schemas.openxmlformats.org/spreadsheetml/2006/main'

/** Made with XlsxWriter: a title, a table with totals, a comment, a chart, a sheet of formulas and a hidden one. */
export const SALES = readFileSync(join(import.meta.dirname, 'sales.xlsx'))

export function zipOf(parts: Record<string, string | Uint8Array>) {
  const entries = Object.entries(parts).map(([name, part]) => [
    name,
    typeof part === 'string' ? strToU8(part) : part,
  ])
  return Buffer.from(zipSync(Object.fromEntries(entries)))
}

function relationships(targets: Record<string, string>) {
  const each = Object.entries(targets).map(
    ([type, target]) => `<Relationship Id="${type}" Type="${RELATIONSHIPS}/${type}" Target="${target}"/>`,
  )
  return `<Relationships>${each.join('')}</Relationships>`
}

/** One sheet, "Data", with these rows. Styles 1 to 4 are a date, a time, a percentage and a duration. */
export function workbookOf(
  rows: string,
  { strings = '', settings = '', after = '', prefix = '', parts = {} } = {},
) {
  const part = (root: string, content: string) =>
    `<${root} xmlns${prefix && `:${prefix}`}="${MAIN}" xmlns:r="${RELATIONSHIPS}">${content}</${root}>`.replace(
      /<\/?/g,
      (start) => (prefix ? `${start}${prefix}:` : start),
    )
  const styles = [0, 14, 21, 10, 46].map((id) => `<xf numFmtId="${id}"/>`).join('')
  return zipOf({
    '[Content_Types].xml': '<Types/>',
    '_rels/.rels': relationships({ officeDocument: 'xl/workbook.xml' }),
    'xl/_rels/workbook.xml.rels': relationships({
      worksheet: '/xl/worksheets/sheet1.xml',
      sharedStrings: 'sharedStrings.xml',
      styles: 'styles.xml',
    }),
    'xl/workbook.xml': part(
      'workbook',
      `${settings}<sheets><sheet name="Data" sheetId="1" r:id="worksheet"/></sheets>`,
    ),
    'xl/worksheets/sheet1.xml': part('worksheet', `<sheetData>${rows}</sheetData>${after}`),
    'xl/sharedStrings.xml': part('sst', strings),
    'xl/styles.xml': part(
      'styleSheet',
      `<fonts count="1"><font/></fonts><cellXfs count="5">${styles}</cellXfs>`,
    ),
    ...parts,
  })
}

export function readWorkbook(bytes: Uint8Array) {
  const { sheets, rowsOf } = openWorkbook(bytes)
  return { sheets: sheets.map((sheet) => ({ ...sheet, rows: rowsOf(sheet) })) }
}
