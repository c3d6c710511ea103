import { writeFileSync } from 'node:fs'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { hashBytes } from '../../workspace/file-state'
import { knowledgeOf } from '../files/knowledge'
import { workbookOf, zipOf } from '../office/testing/workbooks'
import { readFileTool } from '../read-file'
import { fileBench } from '../testing/file-bench'
import { docxOf, paragraph, run, sample } from './testing/documents'

const read = (bytes: Buffer, args = {}, path = 'a.docx') =>
  fileBench({ [path]: bytes }).run(readFileTool, { path, ...args })
const linesOf = async (bytes: Buffer) => (await read(bytes)).text.replace(/^\d+\t/gm, '').split('\n')

test('a Word document reads as Markdown, with its margins, comments and tracked changes', async () => {
  expect(await linesOf(sample('contract.docx'))).toEqual([
    '[Page header: Confidential]',
    '# Supply contract',
    '# Terms',
    'The total amount due is 1 200 € for item_a.',
    '[Comment by Reviewer: Check this]',
    'Pay within 45 days.',
    '[Tracked changes, shown as if accepted: Editor deleted "30"; Editor inserted "45"]',
    '1. First',
    '2. Second',
    '- A bullet',
    '| Item | Count | Price |',
    '| --- | --- | --- |',
    '| Bolts | 12 | 3.50 |',
    '| Total |  | 42.00 |',
    '[Page footer: Version 7]',
  ])
})

test('clauses have the numbers that Word shows', async () => {
  const levels = [
    ['upperRoman', 'Article %1'],
    ['decimal', '%1.%2'],
    ['lowerLetter', '(%3)'],
  ].map(
    ([format, text], depth) =>
      `<w:lvl w:ilvl="${depth}"><w:start w:val="1"/><w:numFmt w:val="${format}"/><w:lvlText w:val="${text}"/></w:lvl>`,
  )
  const list = (id: number, more = '') => `<w:num w:numId="${id}"><w:abstractNumId w:val="0"/>${more}</w:num>`
  const restart = '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="9"/></w:lvlOverride>'
  const numbering = `<w:abstractNum w:abstractNumId="0">${levels.join('')}</w:abstractNum>${list(1)}${list(2, restart)}`
  const item = (depth: number, id = 1) =>
    paragraph('x', `<w:numPr><w:ilvl w:val="${depth}"/><w:numId w:val="${id}"/></w:numPr>`)
  const body = [...[0, 1, 2, 2, 1, 2, 0, 1].map((depth) => item(depth)), item(0, 2), item(0, 2), item(0, 0)]
  const labels = (await linesOf(docxOf(body.join(''), { numbering }))).map((line) => line.slice(0, -1).trim())
  expect(labels).toEqual([
    'Article I',
    'I.1',
    '(a)',
    '(b)',
    'I.2',
    '(a)',
    'Article II',
    'II.1',
    'Article IX',
    'Article X',
    '',
  ])
})

test('links, footnotes, hidden words and text boxes are shown, each once', async () => {
  const box = `<w:txbxContent>${paragraph('In a box')}</w:txbxContent>`
  const body = `<w:p><w:hyperlink r:id="site">${run('A site')}</w:hyperlink><w:r><w:footnoteReference w:id="7"/></w:r>
    <w:r><w:rPr><w:vanish/></w:rPr><w:t>unseen</w:t></w:r><w:r><mc:AlternateContent>
    <mc:Choice><w:drawing>${box}</w:drawing></mc:Choice><mc:Fallback><w:pict>${box}</w:pict></mc:Fallback>
    </mc:AlternateContent></w:r></w:p>`
  const footnotes = `<w:footnote w:id="0">${paragraph('rule')}</w:footnote><w:footnote w:id="7">${paragraph('A note')}</w:footnote>`
  expect(await linesOf(docxOf(body, { footnotes }))).toEqual([
    '[A site](https://example.com/)[^1][hidden: unseen]',
    'In a box',
    '[^1]: A note',
  ])
})

test('slides come in the order of the show, whatever the file is called', async () => {
  expect((await read(sample('deck.pptx'), {}, 'deck.docx')).text.split('\n')).toEqual([
    '--- Slide 1 of 3 ---',
    '# Opening',
    '--- Slide 2 of 3 ---',
    '# Made first',
    'Revenue grew',
    '  - in the north',
    '[Speaker notes: Mention the amount]',
    '--- Slide 3 of 3 (hidden) ---',
    '# Numbers',
    '| Region | Sales |',
    '| --- | --- |',
    '| North | 17 |',
    '[Chart]',
    'Sales: Q1 = 3; Q2 = 4.5',
  ])
})

test('every cell of a workbook can be cited, and a sheet is chosen by its name', async () => {
  const { text, details } = await read(sample('book.xlsx'), {}, 'download')
  expect(text).toContain(
    'Row 2 | A: Rent | B: 2024-03-01 | C: 900\nRow 5 | C: =SUM(C2:C4) (not calculated)\n[Comment on A2: Monthly]',
  )
  expect(details).toMatchObject({
    type: 'table',
    caption: 'Costs',
    columns: ['row', 'Item', 'Date', 'Amount'],
    total_rows: 2,
  })
  expect((await read(sample('book.xlsx'), { pages: 'old' })).text).toContain(
    '--- Sheet 2 of 3: Old (hidden, 1 row) ---\nRow 7 | D: amount two lines\n[Showing sheet 2 of 3.]',
  )
})

test('following the offsets shows every word once, within any budget', async () => {
  const sizes = fc.array(fc.integer({ min: 1, max: 700 }), { minLength: 1, maxLength: 8 })
  const budgets = fc.integer({ min: 2000, max: 6000 })
  const property = fc.asyncProperty(
    sizes,
    budgets,
    fc.nat(3),
    fc.boolean(),
    async (counts, maxResultChars, limit, word) => {
      const texts = counts.map((count, line) =>
        Array.from({ length: count }, (_, at) => `w${line}.${at}`).join(' '),
      )
      const rows = texts.map((text) => `<row><c t="inlineStr"><is><t>${text}</t></is></c></row>`)
      const a = word ? docxOf(texts.map((text) => paragraph(text)).join('')) : workbookOf(rows.join(''))
      const { ask } = fileBench({ 'a.docx': a }, { maxResultChars })
      const shown: string[] = []
      for (let offset: string | undefined = '1'; offset;) {
        const text: string = await ask(readFileTool, { path: 'a.docx', offset: Number(offset), limit })
        expect(text.length).toBeLessThanOrEqual(maxResultChars)
        shown.push(...text.match(/w\d+\.\d+/g)!)
        offset = /offset=(\d+)/.exec(text)?.[1]
      }
      expect(shown.join(' ')).toBe(texts.join(' '))
    },
  )
  await fc.assert(property, { seed: 3, numRuns: 15 })
})

test('a changed document counts as known once all of it has been read again', async () => {
  const { ask, at, context } = fileBench({ 'a.docx': docxOf(paragraph('one')) })
  const changed = docxOf(paragraph('one') + paragraph('two'))
  const knowledge = async () => knowledgeOf(context.seen.get(at('a.docx')), await hashBytes(changed)).type
  await ask(readFileTool, { path: 'a.docx' })
  writeFileSync(at('a.docx'), changed)
  await ask(readFileTool, { path: 'a.docx', offset: 2 })
  expect(await knowledge()).toBe('outdated')
  await ask(readFileTool, { path: 'a.docx', limit: 1 })
  expect(await knowledge()).toBe('current')
})

const COMPOUND = Buffer.concat([Buffer.from('d0cf11e0a1b11ae1', 'hex'), Buffer.alloc(512)])

test.each([
  ['a.xls', COMPOUND, /old Office format.*Save it as/],
  ['a.docx', Buffer.concat([COMPOUND, Buffer.from('EncryptedPackage', 'utf16le')]), /password/],
  ['a.pptx', sample('deck.pptx').subarray(0, 9000), /damaged/],
  ['a.zip', zipOf({ a: 'text' }), /a ZIP archive/],
])('%s that cannot be read says what it is (%#)', async (path, bytes, message) => {
  await expect(read(bytes, {}, path)).rejects.toThrow(message)
})

test("text under a document's name reads as text", async () => {
  expect((await read(Buffer.from('a;b\n'), {}, 'export.xls')).text).toBe('1\ta;b')
})
