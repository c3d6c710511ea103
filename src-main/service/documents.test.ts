import { expect, test } from 'vitest'
import { FORMATS } from '../../e2e/model-server'
import { codeCell, notebookOf, pdfOf, sample } from '../tools/documents/testing/documents'
import { startLoom } from './testing/driver'
import { call } from './testing/fixture'

const search = (args: object) => ({ name: 'ripgrep_search', arguments: args })

test.each(FORMATS)('%s: a photo and a scanned page reach the model', async (format) => {
  const files = { 'a.jpg': sample('turned.jpg'), 'b.txt': 'text', 'c.pdf': pdfOf([null]) }
  const { loom, server, resultsSent } = await startLoom({ format, files })
  await loom.turn(Object.keys(files).map(call.read))
  expect(resultsSent()).toEqual([
    expect.stringContaining('30×60'),
    '1\ttext',
    expect.stringContaining('a scan'),
  ])
  expect(server.requests.at(-1)?.messages.flatMap(({ images }) => images ?? [])).toHaveLength(2)
})

test('an edit of a notebook is undone to the byte', async () => {
  const original = notebookOf([codeCell('a', 'x = 1')])
  const { loom, read } = await startLoom({ mode: 'auto-edit', files: { 'a.ipynb': original } })
  const edit = { path: 'a.ipynb', action: 'replace', cell: 1, source: 'x = 2' }
  await loom.turn([call.read('a.ipynb')], [{ name: 'notebook_edit', arguments: edit }])
  expect(read('a.ipynb')).toBe(notebookOf([codeCell('a', 'x = 2')]))
  await loom.undo()
  expect(read('a.ipynb')).toBe(original)
})

test('a search tells nothing of secrets or denied documents, not even whether they match', async () => {
  const files = {
    '.env': 'KEY=needle',
    'private/a.pdf': pdfOf(['needle']),
    'private/b.pdf': sample('locked.pdf'),
  }
  const { loom, resultsSent } = await startLoom({ files, permissions: { deny: ['read_file(private/**)'] } })
  await loom.turn([
    search({ pattern: 'needle' }),
    search({ pattern: 'absent' }),
    search({ pattern: 'needle', glob: '*.pdf' }),
  ])
  const [matching, other, narrowed] = resultsSent()
  expect(matching).toBe(other)
  expect(matching).toMatch(/^\[No matches.*\n\[Files that may hold secrets.*read one by name\.\]$/)
  expect(narrowed).toMatch(/^\[No matches.*$/)
})

test('a secret file is searched once the user has approved it by name', async () => {
  const { loom, resultsSent } = await startLoom({ files: { '.env': 'KEY=needle' } })
  await loom.begin([search({ pattern: 'needle', path: '.env' })])
  await loom.answer(await loom.approval(), { approved: true })
  await loom.next('turn_ended')
  expect(resultsSent()).toEqual(['.env:1:KEY=needle'])
})
