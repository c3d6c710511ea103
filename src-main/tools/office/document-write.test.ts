import { symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { createCanvas } from '@napi-rs/canvas'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { tempFolder } from '../../testing/temp'
import { readFileTool } from '../read-file'
import { fileBench } from '../testing/file-bench'
import { documentWriteTool } from './document-write'
import { toDocx } from './document/to-docx'
import { openPackage } from './package'
import { elementsOf, walkXml } from './xml'

const PICTURE = createCanvas(2000, 500).toBuffer('image/png')

async function written(content: string, bench = fileBench()) {
  const output = await bench.run(documentWriteTool, { path: 'out/report.docx', content })
  const parts = openPackage(bench.bytes('out/report.docx'))
  const xml = parts.text(parts.main)
  const values = (name: string, from = xml) =>
    elementsOf(from, name).map(({ attributes }) => attributes['w:val'])
  let text = ''
  walkXml(xml, { text: (piece) => (text += piece) })
  return { output, parts, xml, values, text }
}

test('headings, quotes, code and tables get real styles', async () => {
  const { values, output, xml } = await written('# A\n\n### B\n\n> C\n\n```\nD\n```\n\n|E|F|\n|-|-|\n|g|1.5|')
  expect(values('pStyle').join(' ')).toBe(
    'Heading1 Heading3 Quote Code TableHeading TableHeading TableText TableText',
  )
  expect(values('jc')).toEqual(['right', 'right'])
  expect(elementsOf(xml, 'tblHeader')).toHaveLength(1)
  expect(output.details).toMatchObject({ type: 'document' })
})

test('lists nest, and each starts at its own number', async () => {
  const { values, parts } = await written('1. a\n   - b\n2. c\n\nText\n\n7. d')
  const [first, inner, again, second] = values('numId')
  expect(values('ilvl')).toEqual(['0', '1', '0', '0'])
  expect(again).toBe(first)
  expect(new Set([first, inner, second]).size).toBe(3)
  expect(values('startOverride', parts.text('word/numbering.xml'))).toContain('7')
})

test('only web, mail and heading links are live', async () => {
  const { parts, text, xml } = await written(
    '# The End\n\n[a](https://example.com/?x=1&y=2) [b](javascript:go) [c](#the-end)',
  )
  const targets = parts.relationships(parts.main).filter(({ external }) => external)
  expect(targets.map(({ target }) => target)).toEqual(['https://example.com/?x=1&y=2'])
  expect(text).toContain('b (javascript:go)')
  expect(xml).toContain('w:anchor="_Heading1"')
})

test('footnotes are real, and an unused one is not lost', async () => {
  const { parts, text } = await written('Claim[^a] and[^none].\n[^a]: Source\n[^b]: Spare')
  expect(parts.text('word/footnotes.xml')).toContain('Source')
  expect(text).toBe('Claim and[^none].[^b]: Spare')
})

test('a footnote that is given twice, or only cited in another, is not lost', async () => {
  const { parts, text } = await written('Claim[^a]\n[^a]: Old\n[^a]: See[^b]\n[^b]: Deep')
  expect(parts.text('word/footnotes.xml')).toContain('See')
  expect(text).toBe('Claim[^a]: Old[^b]: Deep')
})

test('nesting without end is refused', async () => {
  await expect(written(`${'> '.repeat(5000)}x`)).rejects.toThrow('nested')
})

test('HTML stays text', async () => {
  const { text } = await written('<script>go()</script>\n\na <b>R&amp;D</b> `&amp;` \x07x')
  expect(text).toBe('<script>go()</script>a <b>R&D</b> &amp; x')
})

test('any text gives well-formed parts', async () => {
  const pieces = fc.constantFrom(
    '# ',
    '- ',
    '1. ',
    '> ',
    '\n',
    '\n\n',
    '|a|\n|-|\n',
    '[^1]',
    '[^1]: ',
    '![',
    '[',
    '](',
    ')',
    'http://a/',
    '`',
    '*',
    '<',
    '&#1;',
    '&#xFFFF;',
    '\0',
    '\x1b',
    '\ud800',
    '"',
    '[ ] ',
    'x',
  )
  await fc.assert(
    fc.asyncProperty(fc.array(pieces, { maxLength: 40, size: 'max' }), async (markdown) => {
      const parts = openPackage(await toDocx(markdown.join(''), new Map()))
      for (const name of parts.names) expect(() => walkXml(parts.text(name), {})).not.toThrow()
    }),
    { seed: 1, numRuns: 25 },
  )
})

test('an image from the workspace is fitted to the page', async () => {
  const { xml, parts } = await written('![Chart](my%20chart.png)', fileBench({ 'my chart.png': PICTURE }))
  const { cx, cy } = elementsOf(xml, 'extent')[0]!.attributes
  expect(Number(cx) / Number(cy)).toBeCloseTo(4)
  expect(Number(cx) / 914_400).toBeLessThan(7)
  expect(parts.names.filter((name) => name.includes('media/'))).toHaveLength(1)
})

test('other images are left out, and the model is told', async () => {
  const bench = fileBench({ 'loom-home/a.png': PICTURE, 'text.png': 'words' })
  const outside = join(tempFolder({ 'b.png': PICTURE }), 'b.png')
  symlinkSync(outside, bench.at('link.png'))
  const addresses = [
    'loom-home/a.png',
    outside,
    'link.png',
    'https://example.invalid/c.png',
    'none.png',
    'text.png',
  ]
  const { output, parts, text } = await written(
    addresses.map((address) => `![Logo](${address})`).join('\n'),
    bench,
  )
  expect(parts.names.join()).not.toContain('media/')
  expect(output.text.match(/was left out/g)).toHaveLength(addresses.length)
  expect(text).toContain('[Image: Logo]')
})

test.each(['a.md', 'a.docx'])('%s is overwritten only once it has been read', async (path) => {
  const bench = fileBench()
  const write = (content: string) => bench.run(documentWriteTool, { path, content })
  await write('One')
  await write('Two')
  bench.context.seen.clear()
  await expect(write('Three')).rejects.toThrow('you have not read it')
  expect(await bench.ask(readFileTool, { path })).toContain('Two')
  expect((await write('Three')).summary).toBe(`Overwrote ${path}`)
  writeFileSync(bench.at(path), 'Theirs')
  await expect(write('Four')).rejects.toThrow('has changed')
})

test('the approval shows the Markdown, and the user may change it', async () => {
  const bench = fileBench()
  const args = { path: 'a.docx', content: '# Mine' }
  expect((await bench.prepare(documentWriteTool, args)).preview).toMatchObject({
    before: null,
    after: '# Mine',
  })
  expect((await bench.amend(documentWriteTool, args, '# Theirs')).text).toContain('The user changed')
  expect(openPackage(bench.bytes('a.docx')).text('word/document.xml')).toContain('Theirs')
  await expect(bench.run(documentWriteTool, { ...args, path: 'a.pdf' })).rejects.toThrow('.docx or .md')
})
