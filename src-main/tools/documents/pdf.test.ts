import { loadImage } from '@napi-rs/canvas'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { readFileTool } from '../read-file'
import { fileBench } from '../testing/file-bench'
import { asRanges, selectSections } from './page-ranges'
import { layOut } from './pdf/layout'
import { pdfOf, sample } from './testing/documents'

const read = (bytes: Buffer, args = {}) =>
  fileBench({ 'a.pdf': bytes }).run(readFileTool, { path: 'a.pdf', ...args })
const column = (side: string) =>
  [1, 2, 3, 4].map((line) => `${side} column, line ${line} of its running prose text`).join('\n')

test.each([
  [
    'columns come one after the other',
    1,
    `A title that spans both of the columns\n\n${column('Left')}\n\n${column('Right')}\n\nFooter drawn first`,
  ],
  [
    'a table drawn by columns reads by rows',
    2,
    'Item | Count | Amount\nBolts | 12 | 3.50\nNuts | 7 | 1.25\nDRAFT',
  ],
  ['Japanese and Chinese need no embedded font', 3, '請求書の合計\n发票总额'],
  [
    'fields stand beside their labels',
    4,
    'Name | [name: Sample value]\nAgreed | [agreed: checked]\n[Comment: Sign here]',
  ],
  ['a blank page says so', 6, '[This page is blank, or too damaged to show anything.]'],
])('%s', async (_, pages, expected) => {
  const { text, images } = await read(sample('report.pdf'), { pages })
  expect(text).toBe(`--- Page ${pages} of 6 ---\n${expected}\n[Showing page ${pages} of 6.]`)
  expect(images).toBeUndefined()
})

test('an empty cell keeps its place, so a credit is not read as a debit', () => {
  const rows: Record<string, number>[] = [
    { Day: 0, Text: 100, Debit: 200, Credit: 300 },
    { '1.2.': 0, Rent: 100, '12.00': 240 },
    { '2.2.': 0, 'A text that runs on under the next header': 60, '1.00': 300 },
    { '3.2.': 0, Pay: 100, '28.50': 340 },
    { Sum: 100, '12.00': 200, '29.50': 300 },
  ]
  const pieces = rows.flatMap((row, line) =>
    Object.entries(row).map(([text, left]) => {
      return {
        text,
        left,
        right: left + 5 * text.length,
        y: -12 * line,
        size: 10,
        rightToLeft: false,
        order: line,
      }
    }),
  )
  expect(layOut(pieces)).toEqual([
    'Day | Text | Debit | Credit',
    '1.2. | Rent | 12.00 | (empty)',
    '2.2. | A text that runs on under the next header | 1.00',
    '3.2. | Pay | (empty) | 28.50',
    '(empty) | Sum | 12.00 | 29.50',
  ])
})

test('a scanned page comes as a picture, with words for a model that cannot see', async () => {
  const { text, images, summary } = await read(sample('report.pdf'), { pages: '3, 5-9' })
  expect(text).toMatch(/Page 5 of 6 ---\n\[This page is a scan.*OCR/)
  expect(summary).toBe('Read a.pdf, pages 3,5–6 of 6')
  expect(images).toHaveLength(1)
  expect((await loadImage(Buffer.from(images![0]!.data, 'base64'))).height).toBe(1568)
})

test('a small context gets fewer pictures a call', async () => {
  const { run } = fileBench({ scan: pdfOf([null, null, null]) }, { maxResultChars: 10_000 })
  const { text, images } = await run(readFileTool, { path: 'scan' })
  expect(images).toHaveLength(2)
  expect(text).toContain('Use pages="3" to read on')
})

test('a file that only forbids copying reads, and a table of long cells keeps its rows', async () => {
  expect((await read(sample('no-copying.pdf'))).text).toMatch(
    /^Term 1 .* \| Meaning 1 .*\namount of rain in 10\^6 litres/m,
  )
})

test('a file with something before its header reads', async () => {
  expect((await read(Buffer.concat([Buffer.from('\ufeff\r\n'), pdfOf(['Hello'])]))).text).toContain('\nHello')
})

test.each([
  [sample('locked.pdf'), {}, 'Cannot read a.pdf. The file is locked with a password'],
  [sample('report.pdf').subarray(0, 300), {}, 'damaged or incomplete PDF'],
  [pdfOf(['a']), { pages: '2' }, 'has only 1 page'],
  [pdfOf(['a']), { pages: 'first' }, 'such as "3"'],
  [pdfOf(['a']), { offset: 5 }, 'offset 5 is past its end'],
])('what cannot be read says why (%#)', async (bytes, args, message) => {
  await expect(read(bytes, args)).rejects.toThrow(message)
})

test('following the notes shows every line once, within any budget', async () => {
  const sizes = fc.array(fc.integer({ min: 1, max: 120 }), { minLength: 1, maxLength: 4 })
  const property = fc.asyncProperty(
    sizes,
    fc.integer({ min: 2000, max: 9000 }),
    async (counts, maxResultChars) => {
      const pages = counts.map((count, page) =>
        Array.from({ length: count }, (_, line) => `L${page}.${line} ${'x'.repeat(40)}`),
      )
      const { ask } = fileBench({ a: pdfOf(pages.map((lines) => lines.join('\n'))) }, { maxResultChars })
      const shown: string[] = []
      for (let next: Record<string, string> | undefined = {}; next;) {
        const text: string = await ask(readFileTool, {
          path: 'a',
          pages: next.pages,
          offset: Number(next.offset ?? 1),
        })
        expect(text.length).toBeLessThanOrEqual(maxResultChars)
        shown.push(...text.match(/^L.*/gm)!)
        next = /Use pages="(?<pages>.*)"(?: and offset=(?<offset>\d+))?/.exec(text)?.groups
      }
      expect(shown).toEqual(pages.flat())
    },
  )
  await fc.assert(property, { seed: 2, numRuns: 8 })
})

test('any set of pages is written as ranges that name it again', () => {
  const property = fc.property(
    fc.uniqueArray(fc.integer({ min: 1, max: 15 }), { minLength: 1 }),
    (numbers) => {
      numbers.sort((a, b) => a - b)
      expect(selectSections(asRanges(numbers), { unit: 'page', count: 15 })).toEqual(numbers)
    },
  )
  fc.assert(property, { seed: 1 })
})
