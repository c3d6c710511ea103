import {
  chmodSync,
  mkdirSync,
  readdirSync,
  readlinkSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs'
import { expect, test } from 'vitest'
import { moveFileTool } from './move-file'
import { readFileTool } from './read-file'
import { fileBench } from './testing/file-bench'
import { writeFileTool } from './write-file'

test('a folder moves with its modes, links and empty folders', async () => {
  const { run, at, bytes } = fileBench({ 'old/bin/tool': Buffer.of(0, 255) })
  chmodSync(at('old/bin/tool'), 0o750)
  mkdirSync(at('old/empty'), 0o700)
  symlinkSync('bin/tool', at('old/link'))
  await run(moveFileTool, { source: 'old', destination: 'new/place' })
  expect(readdirSync(at('.'))).toEqual(['new'])
  expect(bytes('new/place/bin/tool')).toEqual(Buffer.of(0, 255))
  expect(statSync(at('new/place/bin/tool')).mode & 0o777).toBe(0o750)
  expect(statSync(at('new/place/empty')).mode & 0o777).toBe(0o700)
  expect(readlinkSync(at('new/place/link'))).toBe('bin/tool')
})

test('the new file is made before the old one goes', async () => {
  const { prepare } = fileBench({ a: 'x' })
  const { preview, writes } = await prepare(moveFileTool, { source: 'a', destination: 'b' })
  expect(preview).toEqual({ type: 'list', lines: ['Move a to b'] })
  expect(writes?.map((write) => write.after.type)).toEqual(['file', 'absent'])
})

test('a name can change only its case', async () => {
  const { run, at } = fileBench({ 'readme.md': 'x' })
  await run(moveFileTool, { source: 'readme.md', destination: 'README.md' })
  expect(readdirSync(at('.'))).toEqual(['README.md'])
})

test("the user's save is still guarded after a move", async () => {
  const { run, at } = fileBench({ a: 'first' })
  await run(readFileTool, { path: 'a' })
  writeFileSync(at('a'), 'saved')
  await run(moveFileTool, { source: 'a', destination: 'b' })
  await expect(run(writeFileTool, { path: 'b', content: 'x' })).rejects.toThrow('Read it again')
})

test.each([
  ['a', 'src/b', 'src/b already exists'],
  ['a', 'dangling', 'dangling already exists'],
  ['a', 'src', 'give the whole new path: src/a'],
  ['a', 'new/', 'give the whole new path: new/a'],
  ['a', './a', 'the same path'],
  ['a', 'a/b', 'a is not a folder'],
  ['src', 'src/inner', 'into itself'],
  ['src', 'alias/inner', 'into itself'],
  ['.', 'x', 'The workspace itself'],
  ['gone', 'x', 'does not exist'],
])('moving %s to %s is refused', async (source, destination, message) => {
  const { prepare, at } = fileBench({ a: '', 'src/b': '' })
  symlinkSync('nowhere', at('dangling'))
  symlinkSync('src', at('alias'))
  await expect(prepare(moveFileTool, { source, destination })).rejects.toThrow(message)
})
