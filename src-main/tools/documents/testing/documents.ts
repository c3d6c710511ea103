import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { zipOf } from '../../office/testing/workbooks'

/** Made with ReportLab, qpdf, Pillow, LibreOffice, python-pptx and openpyxl. */
export const sample = (name: string) => readFileSync(join(import.meta.dirname, name))

/** A page for each text, with a line for each of its lines. `null` is a page with only a drawing. */
export function pdfOf(pages: (string | null)[]) {
  const objects = [
    '<< /Type /Catalog /Pages 2 0 R >>',
    `<< /Type /Pages /Count ${pages.length} /Kids [${pages.map((_, index) => `${3 + 2 * index} 0 R`).join(' ')}] >>`,
    ...pages.flatMap((text, index) => {
      const lines = text?.split('\n').map((line) => `(${line}) Tj T*`)
      const stream = lines ? `BT /F 4 Tf 5 TL 9 780 Td ${lines.join(' ')} ET` : '9 9 99 99 re f'
      const font = '<< /Font << /F << /Type /Font /Subtype /Type1 /BaseFont /Helvetica >> >> >>'
      return [
        `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 600 800] /Resources ${font} /Contents ${4 + 2 * index} 0 R >>`,
        `<< /Length ${stream.length} >>\nstream\n${stream}\nendstream`,
      ]
    }),
  ]
  const body = objects.map((object, index) => `${index + 1} 0 obj\n${object}\nendobj\n`).join('')
  return Buffer.from(`%PDF-1.4\n${body}trailer\n<< /Root 1 0 R >>\n%%EOF\n`)
}

export const run = (text: string) => `<w:r><w:t>${text}</w:t></w:r>`
export const paragraph = (text: string, properties = '') =>
  `<w:p><w:pPr>${properties}</w:pPr>${run(text)}</w:p>`

/** `parts` are by their type, such as `numbering`. The link `site` leads to example.com. */
export function docxOf(body: string, parts: Record<string, string> = {}) {
  const related = (...each: string[]) =>
    `<Relationships>${each.map((one) => `<Relationship ${one}/>`).join('')}</Relationships>`
  return zipOf({
    '_rels/.rels': related('Type="a/officeDocument" Target="word/document.xml"'),
    'word/document.xml': `<?xml version="1.0"?><w:document><w:body>${body}</w:body></w:document>`,
    'word/_rels/document.xml.rels': related(
      'Id="site" Type="a/hyperlink" Target="https://example.com/" TargetMode="External"',
      ...Object.keys(parts).map((type) => `Type="a/${type}" Target="${type}.xml"`),
    ),
    ...Object.fromEntries(
      Object.entries(parts).map(([type, xml]) => [`word/${type}.xml`, `<w:${type}>${xml}</w:${type}>`]),
    ),
  })
}

export const codeCell = (id: string, source: string, outputs: object[] = []) => ({
  cell_type: 'code',
  execution_count: outputs.length > 0 ? 1 : null,
  id,
  metadata: {},
  outputs,
  source: source.match(/[^\n]*\n|[^\n]+/g) ?? [],
})

/** As Jupyter saves it. */
export const notebookOf = (cells: object[], nbformat_minor = 5) =>
  `${JSON.stringify({ cells, metadata: {}, nbformat: 4, nbformat_minor }, null, 1)}\n`
