import { writeFileSync } from 'node:fs'
import { expect, test, vi } from 'vitest'
import { readFileTool } from '../read-file'
import { ripgrepSearchTool } from '../ripgrep-search'
import { fileBench } from '../testing/file-bench'
import { docxOf, paragraph, pdfOf, sample } from './testing/documents'

const FILES = {
  'a.PDF': pdfOf(['none', 'before\nthe amount\nafter']),
  'book.xlsx': sample('book.xlsx'),
  'contract.docx': sample('contract.docx'),
  'deck.pptx': sample('deck.pptx'),
  'export.xls': 'a\r\namount;b\r\n',
  'z.txt': 'amount\n',
  '~$contract.docx': 'amount',
  '.gitignore': 'ignored.pdf\n',
  'ignored.pdf': pdfOf(['amount']),
  'loom-home/a.pdf': pdfOf(['amount']),
}
const HITS = [
  'z.txt:1:amount',
  'a.PDF:page 2:the amount',
  'book.xlsx:sheet Old, row 7:amount two lines',
  'contract.docx:line 4:The total amount due is 1 200 € for item_a.',
  'deck.pptx:slide 2:[Speaker notes: Mention the amount]',
  'export.xls:2:amount;b',
]

test.each([
  [{ pattern: 'amount' }, HITS.join('\n')],
  [{ pattern: 'AMOUNT(?= due)', ignore_case: true }, HITS[3]],
  [{ pattern: 'amount', glob: '*.xlsx' }, HITS[2]],
  [{ pattern: 'amount', type: 'pptx' }, HITS[4]],
  [{ pattern: 'amount', type: 'txt' }, HITS[0]],
  [{ pattern: 'amount', path: 'a.PDF', context: 1 }, `a.PDF-page 2-before\n${HITS[1]}\na.PDF-page 2-after`],
  [{ pattern: 'amount\\nafter', multiline: true }, `${HITS[1]}\na.PDF:page 2:after`],
  [{ pattern: 'after\\nItem', multiline: true }, expect.stringMatching(/^\[No matches/)],
  [{ pattern: 'endobj|^Row' }, expect.stringMatching(/^\[No matches/)],
])('%j finds what it should', async (args, expected) => {
  expect(await fileBench(FILES).ask(ripgrepSearchTool, args)).toEqual(expected)
})

test('pages run on from text files into documents, each with its hits for the card', async () => {
  const { run } = fileBench(FILES)
  for (const offset of [0, 2, 4]) {
    const { details } = await run(ripgrepSearchTool, { pattern: 'amount', offset, limit: 2 })
    const hits = HITS.slice(offset, offset + 2).map(
      (hit) => /(?<path>.*?):(?<place>.*?):(?<text>.*)/.exec(hit)!.groups,
    )
    expect(details).toEqual({ type: 'hits', hits, more: offset < 4 })
  }
})

test('the line of a hit is the line to read, also after long paragraphs', async () => {
  const { ask } = fileBench({ 'a.docx': docxOf(paragraph('word '.repeat(900)) + paragraph('needle')) })
  const offset = /line (\d+)/.exec(await ask(ripgrepSearchTool, { pattern: 'needle' }))![1]
  expect(await ask(readFileTool, { path: 'a.docx', offset: Number(offset) })).toMatch(/^\d+\tneedle\n/)
})

test('documents that could not be searched are named, within the budget', async () => {
  const files = { 'a.pdf': sample('locked.pdf'), 'b.pdf': pdfOf(['needle', null]), 'c.docx': 'PK\x03\x04' }
  expect(await fileBench(files).ask(ripgrepSearchTool, { pattern: 'needle' })).toBe(
    'b.pdf:page 1:needle\n[Not searched, or only in part: a.pdf (locked); b.pdf (has scanned pages); c.docx (damaged).]',
  )
  const many = Object.fromEntries(
    Array.from({ length: 60 }, (_, index) => [`${'n'.repeat(60)}${index}.docx`, 'PK\x03\x04']),
  )
  const text = await fileBench(many, { maxResultChars: 2000 }).ask(ripgrepSearchTool, { pattern: 'needle' })
  expect(text).toMatch(/; and \d+ more\.\]$/)
  expect(text.length).toBeLessThanOrEqual(2000)
})

test('a document is parsed once, and again when it has changed', async () => {
  const { ask, at, context } = fileBench({ 'a.docx': docxOf(paragraph('old')) })
  const offload = vi.spyOn(context, 'offload')
  const search = () => ask(ripgrepSearchTool, { pattern: 'old|newer' })
  expect([await search(), await search()]).toEqual(['a.docx:line 1:old', 'a.docx:line 1:old'])
  expect(offload).toHaveBeenCalledOnce()
  writeFileSync(at('a.docx'), docxOf(paragraph('newer')))
  expect(await search()).toBe('a.docx:line 1:newer')
})

test('a bad pattern is explained for a document too', async () => {
  await expect(fileBench(FILES).ask(ripgrepSearchTool, { pattern: '(', path: 'a.PDF' })).rejects.toThrow(
    'unclosed group',
  )
})

test('a miss in a legacy encoding says why it may be one', async () => {
  const { run } = fileBench({ 'bank.csv': Buffer.from('Müller;5\n', 'latin1') })
  expect((await run(ripgrepSearchTool, { pattern: 'Müller' })).text).toContain('only ASCII matches')
})
