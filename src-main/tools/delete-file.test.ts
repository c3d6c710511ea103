import { execFileSync } from 'node:child_process'
import { chmodSync, existsSync, readdirSync, symlinkSync, truncateSync } from 'node:fs'
import { expect, test } from 'vitest'
import { deleteFileTool } from './delete-file'
import { MAX_TREE_ENTRIES } from './files/tree'
import { fileBench } from './testing/file-bench'

test('a folder is listed for approval, and goes with all that undo needs', async () => {
  const { prepare, run, at } = fileBench({ 'old/deep/run.sh': 'x', 'old/deep.txt': '', keep: '' })
  chmodSync(at('old/deep/run.sh'), 0o750)
  const { preview, writes } = await prepare(deleteFileTool, { path: 'old' })
  expect(preview).toEqual({
    type: 'list',
    lines: [
      'Delete old (a folder with 2 files)',
      'Delete old/deep',
      'Delete old/deep.txt',
      'Delete old/deep/run.sh',
    ],
  })
  expect(writes?.[0]?.before).toEqual({ type: 'file', bytes: Buffer.from('x'), mode: 0o750 })
  await run(deleteFileTool, { path: 'old' })
  expect(readdirSync(at('.'))).toEqual(['keep'])
})

test.each(['box/link', 'box/link/', 'box'])('deleting %s leaves what the link leads to', async (path) => {
  const { run, at, text } = fileBench({ 'real/a': 'safe', 'box/b': '' })
  symlinkSync('../real', at('box/link'))
  await run(deleteFileTool, { path })
  expect(existsSync(at('box/link'))).toBe(false)
  expect(text('real/a')).toBe('safe')
})

test.each([
  ['.', 'The workspace itself'],
  ['big/..', 'The workspace itself'],
  ['..', 'a folder that holds it'],
  ['loom-home', "Loom's own data"],
  ['gone', 'does not exist'],
  ['big', 'holds over 100 MB'],
  ['odd', 'odd/pipe is a named pipe'],
])('deleting %s is refused before anyone is asked', async (path, message) => {
  const { prepare, at } = fileBench({ 'big/a': '', 'big/b': '', 'odd/a': '', 'loom-home/a': '' })
  for (const name of ['big/a', 'big/b']) truncateSync(at(name), 60 * 1024 ** 2)
  execFileSync('mkfifo', [at('odd/pipe')])
  await expect(prepare(deleteFileTool, { path })).rejects.toThrow(message)
})

test('a folder with too many entries is refused', async () => {
  const files = Object.fromEntries(Array.from({ length: MAX_TREE_ENTRIES }, (_, i) => [`many/${i}`, '']))
  await expect(fileBench(files).prepare(deleteFileTool, { path: 'many' })).rejects.toThrow(
    'over 2,000 entries',
  )
})
