import { writeFileSync } from 'node:fs'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { readFileTool } from '../read-file'
import { fileBench } from '../testing/file-bench'
import { notebookEditTool } from './notebook-edit'
import { editCells } from './notebook/edit-cells'
import { codeCell, notebookOf, sample } from './testing/documents'

const path = 'a.ipynb'
const stream = (text: string) => ({ name: 'stdout', output_type: 'stream', text })
const [A, B, C] = [codeCell('a', 'x = 1'), codeCell('b', 'print(x)', [stream('1\n')]), codeCell('c', 'y = 2')]

function bench(content = notebookOf([A, B, C])) {
  const files = fileBench({ [path]: content })
  return {
    ...files,
    read: (args = {}) => files.run(readFileTool, { path, ...args }),
    edit: (args: object) => files.ask(notebookEditTool, { path, ...args }),
    save: (cells: object[]) => writeFileSync(files.at(path), notebookOf(cells)),
    sources: () => JSON.parse(files.text(path)).cells.map((cell: typeof A) => cell.source.join('')),
  }
}

test('cells read with their numbers, ids and outputs', async () => {
  const outputs = [
    stream('10%\r100%\r\ndone\n'),
    { output_type: 'display_data', data: { 'image/jpeg': sample('turned.jpg').toString('base64') } },
    { output_type: 'display_data', data: { 'image/png': 'AAAA' } },
    { output_type: 'execute_result', data: { 'text/plain': ['4', '2'], 'text/html': '<b>42</b>' } },
    { output_type: 'error', ename: 'KeyError', evalue: 'k', traceback: ['\x1b[0;31mKeyError\x1b[0m: k'] },
  ]
  const { text, images } = await bench(
    notebookOf([{ cell_type: 'markdown', source: '# Hi' }, codeCell('b', 'a\nb', outputs)]),
  ).read()
  expect(text).toBe(
    '--- Cell 1 (markdown) ---\n# Hi\n--- Cell 2 (code, id b, run as In [1]) ---\na\nb\n[Output]\n100%\ndone\n' +
      '[Output: an image]\n[Output: an image]\n[The image is damaged or incomplete. Get a new copy.]\n' +
      '[Output]\n42\n[Error]\nKeyError: k',
  )
  expect(images).toHaveLength(1)
})

test('a long output is shortened, and whole where its cell is read alone', async () => {
  const { read } = bench(notebookOf([A, codeCell('b', 'train()', [stream('step\n'.repeat(500))])]))
  expect((await read()).text).toContain('441 lines of output left out. Use pages="2"')
  expect((await read({ pages: 2 })).text.match(/step/g)).toHaveLength(500)
})

test('a notebook with a merge conflict reads as text, and is not edited', async () => {
  const { read, edit } = bench('{\n<<<<<<< HEAD\n')
  expect((await read()).text).toMatch(/^1\t\{\n2\t<+ HEAD\n\[The file is not a valid notebook/)
  await expect(edit({ action: 'delete', cell: 1 })).rejects.toThrow('Nothing was changed')
})

test('a replacement shows a readable diff, clears outputs and keeps every other byte', async () => {
  const odd = (text: string) =>
    `\ufeff${text.replaceAll('"metadata": {}', '"metadata": {"b":1.0, "2":1e-05, "n":12345678901234567890}').replaceAll('\n', '\r\n')}`
  const { prepare, edit, text } = bench(odd(notebookOf([A, B, C])))
  const args = { action: 'replace', cell_id: 'b', source: 'é = "$&"\r\nz' }
  expect((await prepare(notebookEditTool, { path, ...args })).preview).toMatchObject({
    before: expect.stringContaining('# %% code cell b\nprint(x)\n[1 output]\n'),
    after: expect.stringContaining('# %% code cell b\né = "$&"\nz\n\n'),
  })
  expect(await edit(args)).toContain('outputs were cleared')
  expect(text(path)).toBe(odd(notebookOf([A, codeCell('b', 'é = "$&"\nz'), C])))
})

test('any edit gives the file that its own writer would have saved', () => {
  const edits = fc.record({
    action: fc.constantFrom('replace', 'insert', 'delete'),
    place: fc.nat(),
    cell_type: fc.constantFrom('code', 'markdown'),
    source: fc.string({ unit: fc.constantFrom('a', '\n', '"', '\\', 'é', '\t', ','), minLength: 1 }),
  })
  const property = fc.property(fc.constantFrom('', ' ', '    ', '\t'), fc.array(edits), (indent, steps) => {
    const cells: object[] = [{ cell_type: 'markdown', metadata: {}, source: ['#'] }]
    const saved = () => JSON.stringify({ cells, metadata: {}, nbformat: 4, nbformat_minor: 4 }, null, indent)
    for (const { place, ...edit } of steps) {
      const action = cells.length === 0 ? 'insert' : edit.action
      const index = place % (cells.length + (action === 'insert' ? 1 : 0))
      const { text } = editCells(
        saved(),
        { ...edit, action, cell: action === 'insert' ? index : index + 1 },
        undefined,
      )
      const { id: _, ...code } = codeCell('', edit.source)
      const cell =
        edit.cell_type === 'code' ? code : { cell_type: 'markdown', metadata: {}, source: code.source }
      cells.splice(index, action === 'insert' ? 0 : 1, ...(action === 'delete' ? [] : [cell]))
      expect(text).toBe(saved())
    }
  })
  fc.assert(property, { seed: 5 })
})

test('an insertion creates a missing notebook, and its cells get ids', async () => {
  const { ask, text } = bench()
  const insert = (source: string) => ask(notebookEditTool, { path: 'new/b.ipynb', action: 'insert', source })
  expect(await insert('first')).toContain('Created new/b.ipynb')
  const id = /Its id is (\w+)/.exec(await insert('second'))![1]!
  expect(JSON.parse(text('new/b.ipynb')).cells).toMatchObject([{ source: ['first'] }, codeCell(id, 'second')])
})

test('cells that moved or changed since they were read are left alone', async () => {
  const { read, edit, save, sources } = bench()
  await read()
  save([codeCell('n', 'new'), A, B, codeCell('c', 'y = 3')])
  for (const args of [
    { action: 'delete', cell: 2 },
    { action: 'insert', cell: 1 },
    { action: 'replace', cell_id: 'c' },
  ]) {
    await expect(edit({ ...args, source: 'z' })).rejects.toThrow('Read the notebook again')
  }
  await edit({ action: 'replace', cell_id: 'a', source: 'by id' })
  await read({ pages: '4' })
  await edit({ action: 'replace', cell: 4, source: 'read again' })
  expect(sources()).toEqual(['new', 'by id', 'print(x)', 'read again'])
})

test('running a notebook does not stand in the way of edits', async () => {
  const { read, edit, save, sources } = bench()
  await read()
  save([A, codeCell('b', 'print(x)', [stream('other\n')]), C])
  await edit({ action: 'delete', cell: 1 })
  await edit({ action: 'replace', cell: 2, source: 'z' })
  expect(sources()).toEqual(['print(x)', 'z'])
})

test.each([
  [{ action: 'delete', cell: 4 }, 'has 3 cells, so there is no cell 4'],
  [{ action: 'delete' }, 'Give the cell'],
  [{ action: 'delete', cell_id: 'z' }, 'No cell has the id z'],
  [{ action: 'delete', cell_id: 'a', cell: 2 }, 'belongs to cell 1'],
  [{ action: 'replace', cell: 1 }, 'as source'],
  [{ action: 'replace', cell: 1, source: '', path: 'b.ipynb' }, 'does not exist'],
  [{ action: 'insert', source: '', path: 'b.py' }, 'not a notebook'],
])('%j is refused', async (args, message) => {
  await expect(bench().edit(args)).rejects.toThrow(message)
})
