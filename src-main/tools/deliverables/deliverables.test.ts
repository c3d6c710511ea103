import fc from 'fast-check'
import { parseHTML } from 'linkedom'
import { expect, test } from 'vitest'
import { pdfOf } from '../documents/testing/documents'
import { toDocx } from '../office/document/to-docx'
import { SALES } from '../office/testing/workbooks'
import { type Limits, previewOf } from '../previews/preview'
import { toHtml } from './to-html'
import { markdownOf, markdownTable } from './to-markdown'

const LIMITS: Limits = { characters: 1000, cells: 100, rows: 2, columns: 3, sections: 5 }
const SEEDED = { seed: 7, numRuns: 200 }

const preview = (name: string, content: string | Uint8Array) =>
  previewOf({ name, bytes: Buffer.from(content) }, LIMITS)
const pageOf = (markdown: string) => parseHTML(`<html>${toHtml(markdown, '<b>', new Map())}</html>`).document
const textOf = (pieces: string[]) =>
  fc.array(fc.constantFrom(...pieces), { maxLength: 12 }).map((all) => all.join(''))

test.each([
  ['UTF-8', Buffer.from('name,price\nЧай,"1,5"\n')],
  ['a BOM, CRLF and semicolons', Buffer.from('\ufeffname;price\r\nЧай;1,5\r\n')],
  ['UTF-16 and tabs', Buffer.from('\ufeffname\tprice\r\nЧай\t1,5\r\n', 'utf16le')],
])('a CSV file saved with %s is the same table', async (_, bytes) => {
  expect((await preview('a.CSV', bytes)).parts).toEqual([
    { type: 'table', caption: '', columns: ['name', 'price'], rows: [['Чай', '1,5']], total_rows: 1 },
  ])
})

test('a preview says where it is cut, and an export is refused instead', async () => {
  expect(await preview('a.csv', 'a,b\n1,2\n3,4\n5,6\n')).toMatchObject({
    truncated: true,
    parts: [
      {
        rows: [
          ['1', '2'],
          ['3', '4'],
        ],
        total_rows: 3,
      },
    ],
  })
  expect(await preview('a.csv', 'a,b,c,d\n')).toMatchObject({
    truncated: true,
    parts: [{ columns: ['a', 'b', 'c'] }],
  })
  expect(await preview('a.md', 'x'.repeat(1001))).toMatchObject({
    truncated: true,
    parts: [{ text: 'x'.repeat(1000) }],
  })
  await expect(markdownOf({ name: 'a.md', bytes: Buffer.alloc(1_000_001, 'x') })).rejects.toThrow(
    'An export may have',
  )
})

test('a broken CSV file shows as text, and a binary is refused', async () => {
  expect((await preview('a.csv', 'a,"b\n1,2\n')).parts).toEqual([
    { type: 'text', caption: '', text: 'a,"b\n1,2\n' },
  ])
  await expect(preview('a.md', Uint8Array.of(0x1f, 0x8b, 0, 0))).rejects.toThrow('Open it in another program')
})

test('a Word file shows as Markdown, with its table in one piece', async () => {
  const markdown = '# Tea\n\nOne.\n\nTwo.\n\n| a | b |\n| --- | --- |\n| 1 | 2 |\n'
  const { parts, text_only } = await preview('a.docx', await toDocx(markdown, new Map()))
  expect(parts).toEqual([{ type: 'markdown', text: expect.stringContaining(markdown) }])
  expect(text_only).toBe(true)
})

test('a workbook shows as tables, and a PDF page by page', async () => {
  expect((await preview('a.xlsx', SALES)).parts[0]).toMatchObject({
    type: 'table',
    rows: { length: LIMITS.rows },
  })
  expect((await preview('a.pdf', pdfOf(['Tea', 'Coffee']))).parts).toEqual([
    { type: 'text', caption: 'Page 1 of 2', text: 'Tea' },
    { type: 'text', caption: 'Page 2 of 2', text: 'Coffee' },
  ])
})

test('whatever a cell holds, it is printed as that text', () => {
  const cell = textOf([
    ...'\\|*_`[]<>()!~&#@:-^ aя',
    '&amp;',
    '<br>',
    'https://a.b/',
    'www.a.b',
    'a@b.c',
    '[^1]',
  ])
  fc.assert(
    fc.property(cell, cell, (first, second) => {
      const cells = [...pageOf(markdownTable(['a', 'b'], [[first, second]])).querySelectorAll('td')]
      expect(cells.map(({ textContent }) => textContent)).toEqual([first.trim(), second.trim()])
    }),
    SEEDED,
  )
})

test('no Markdown puts a script, a handler or anything to fetch on the page', () => {
  const markdown = textOf([
    ...[
      '<script>x</script>',
      '<img src=x onerror=x>',
      '<pre>',
      '<code>',
      '</style>',
      '[a](javascript:x)',
      '![a](https://a.b/c)',
    ],
    ...[
      '[a](https://a.b/"onclick="x)',
      '![" onload="x](a)',
      '[^1]',
      '[^1]: ',
      '`',
      '```',
      '\n',
      '\n\n',
      '- ',
      '> ',
      '<',
      '"',
    ],
  ])
  fc.assert(
    fc.property(markdown, (text) => {
      for (const element of pageOf(text).querySelectorAll('body *')) {
        expect(element.localName).toMatch(/^(p|a|br|hr|h\d|ul|ol|li|pre|code|sup|blockquote)$/)
        expect(['dir', 'start', 'class', 'href']).toEqual(expect.arrayContaining(element.getAttributeNames()))
        expect(element.getAttribute('href') ?? 'https:').toMatch(/^https:/)
      }
    }),
    SEEDED,
  )
})

test('footnotes are numbered in the order of their marks', () => {
  const page = pageOf('Tea[^b] and coffee[^a].\n\n[^a]: Second\n[^b]: First\n')
  expect(page.querySelector('p')?.textContent).toBe('Tea1 and coffee2.')
  expect([...page.querySelectorAll('.notes li')].map(({ textContent }) => textContent)).toEqual([
    'First',
    'Second',
  ])
})

test('a footnote that is given twice keeps its earlier text in the page', () => {
  const page = pageOf('Tea[^a]\n\n[^a]: Old\n[^a]: New\n')
  const texts = [...page.querySelectorAll('p, .notes li')].map(({ textContent }) => textContent.trim())
  expect(texts).toEqual(['Tea1', '[^a]: Old', 'New'])
})
