import { truncateSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { tempFolder } from '../../testing/temp'
import { docxOf, paragraph, pdfOf, sample } from '../../tools/documents/testing/documents'
import { runTask } from '../../tools/offload/tasks'
import type { Offload } from '../../tools/offload/offload'
import { MB } from '../../workspace/file-state'
import { checkFiles } from './files'
import { type Reader, searchFiles } from './passages'

const offload = ((module, name, ...args) => runTask({ module, name: String(name), args })) as Offload

function readerOf(files: Record<string, string | Buffer>): Reader {
  const mayRead = async (path: string): Promise<boolean> => !path.endsWith('secret.md')
  return { workspace: tempFolder(files), signal: new AbortController().signal, offload, mayRead }
}

test('a match is found with its place, however the file was saved', async () => {
  const files = {
    'windows.md': '\ufeffOne\r\nCafé TBD\r\n',
    'wide.txt': Buffer.from('\ufeffOne\r\nCafé TBD\r\n', 'utf16le'),
    'memo.docx': Buffer.from(docxOf(paragraph('Café TBD'))),
    'paper.pdf': Buffer.from(pdfOf(['One', 'Cafe TBD'])),
    'photo.jpg': sample('turned.jpg'),
  }
  const [search] = await searchFiles(
    readerOf(files),
    [...Object.keys(files), 'missing.md'],
    ['(?m)^Caf. TBD$'],
  )
  expect(search).toEqual({
    hits: [
      'windows.md, line 2, has "Café TBD"',
      'wide.txt, line 2, has "Café TBD"',
      'memo.docx, line 1, has "Café TBD"',
      'paper.pdf, page 2, has "Cafe TBD"',
    ],
    gaps: [],
  })
  const [inSheet] = await searchFiles(readerOf({ 'book.xlsx': sample('book.xlsx') }), ['book.xlsx'], ['\\d+'])
  expect(inSheet?.hits).toEqual([expect.stringMatching(/^book\.xlsx, sheet .+, row \d+, has "\d+"$/)])
})

test('a file that is off limits, locked or too large is named as not searched, and not quoted', async () => {
  const reader = readerOf({ 'secret.md': 'TBD', 'locked.pdf': sample('locked.pdf'), 'huge.txt': 'TBD' })
  truncateSync(join(reader.workspace, 'huge.txt'), 21 * MB)
  expect(await searchFiles(reader, ['secret.md', 'locked.pdf', 'huge.txt'], ['TBD'])).toEqual([
    {
      hits: [],
      gaps: [
        'secret.md may not be read without approval.',
        expect.stringMatching(/^locked\.pdf cannot be read: .*password/),
        'huge.txt has 21 MB, and the limit is 20 MB.',
      ],
    },
  ])
})

test('a deliverable is a real file with something in it, where an expected file may be a folder or a marker', async () => {
  const workspace = tempFolder({
    'out/a.md': 'A',
    '.gitkeep': '',
    'blank.md': Buffer.from(`\ufeff${' \r\n'.repeat(99)}`, 'utf16le'),
  })
  expect((await checkFiles(workspace, ['out', '.gitkeep'], [])).checks).toMatchObject([{ passed: true }])
  const names = ['out', '.gitkeep', 'blank.md']
  expect((await checkFiles(workspace, names, names)).checks[0]?.detail.split('\n')).toEqual([
    'The expected file out is a folder, and must be a file.',
    'The expected file .gitkeep is empty.',
    'The expected file blank.md is empty.',
  ])
})
