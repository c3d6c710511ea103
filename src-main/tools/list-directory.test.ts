import { symlinkSync } from 'node:fs'
import { expect, test } from 'vitest'
import { listDirectoryTool } from './list-directory'
import { fileBench } from './testing/file-bench'

const FILES = {
  '.git/HEAD': '',
  'node_modules/x/a.js': '',
  'src/b/c/d.ts': '',
  'loom-home/state.db': '',
  a: '',
}

test("a deep list leaves out Loom's home, and opens neither dependencies nor links", async () => {
  const { ask, at } = fileBench(FILES)
  symlinkSync('.', at('self'))
  expect((await ask(listDirectoryTool, { depth: 99 })).split('\n')).toEqual([
    '.git/ (not opened)',
    'node_modules/ (not opened)',
    'src/',
    'src/b/',
    'src/b/c/',
    'src/b/c/d.ts',
    'a',
    'self -> .',
  ])
})

test.each([
  [{ path: 'src', depth: 1 }, 'src/b/'],
  [{ path: 'node_modules' }, 'node_modules/x/\nnode_modules/x/a.js'],
  [{ path: 'loom-home' }, 'loom-home/state.db'],
])('%j lists what was asked for', async (args, expected) => {
  expect(await fileBench(FILES).ask(listDirectoryTool, args)).toBe(expected)
})

test('a large folder is cut without crowding out the top level', async () => {
  const many = Object.fromEntries(Array.from({ length: 600 }, (_, i) => [`a/${i}`, '']))
  const lines = (await fileBench({ ...many, 'z.txt': '' }).ask(listDirectoryTool, {})).split('\n')
  expect(lines).toHaveLength(501)
  expect(lines.slice(-2)).toEqual(['z.txt', expect.stringContaining('more than fits')])
})

test('an empty folder and a file are said to be so', async () => {
  expect(await fileBench().ask(listDirectoryTool, {})).toBe('[The folder is empty.]')
  await expect(fileBench(FILES).ask(listDirectoryTool, { path: 'a' })).rejects.toThrow('not a folder')
})
