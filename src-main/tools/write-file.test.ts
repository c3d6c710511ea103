import { execFileSync } from 'node:child_process'
import {
  appendFileSync,
  chmodSync,
  existsSync,
  readlinkSync,
  statSync,
  symlinkSync,
  truncateSync,
  writeFileSync,
} from 'node:fs'
import iconv from 'iconv-lite'
import { expect, test } from 'vitest'
import { editFileTool } from './edit-file'
import { moveFileTool } from './move-file'
import { readFileTool } from './read-file'
import { fileBench } from './testing/file-bench'
import { writeFileTool } from './write-file'

test('a new file is previewed first, then made with its folders', async () => {
  const { prepare, run, at, text } = fileBench()
  const args = { path: 'a/b/run.bat', content: 'one\r\ntwo\r\n' }
  const { preview } = await prepare(writeFileTool, args)
  expect(preview).toEqual({ type: 'edit', path: 'a/b/run.bat', before: null, after: 'one\ntwo\n' })
  expect(existsSync(at('a'))).toBe(false)

  expect(await run(writeFileTool, args)).toMatchObject({
    summary: 'Created a/b/run.bat',
    details: { type: 'diff', diff: { added: 2, removed: 0 } },
  })
  expect(text('a/b/run.bat')).toBe('one\r\ntwo\r\n')
})

test.each([
  ['utf8', true],
  ['utf16le', true],
  ['utf16be', false],
  ['windows-1252', false],
])('overwriting keeps %s and CRLF', async (name, addBOM) => {
  const { run, bytes } = fileBench({ a: iconv.encode('café\r\nold\r\n', name, { addBOM }) })
  await run(writeFileTool, { path: 'a', content: 'café\nnew €\n' })
  expect(bytes('a')).toEqual(iconv.encode('café\r\nnew €\r\n', name, { addBOM }))
})

test('with mixed endings, lines that stay keep theirs', async () => {
  const { run, text } = fileBench({ a: 'a\r\nb\nc\r\nd\ne' })
  await run(writeFileTool, { path: 'a', content: 'a\nb\nC\nmore\nd\ne\nf' })
  expect(text('a')).toBe('a\r\nb\nC\r\nmore\r\nd\ne\nf')
})

test('an executable reached by a link keeps its mode, and the link stays', async () => {
  const { run, at, text } = fileBench({ 'run.sh': 'old' })
  chmodSync(at('run.sh'), 0o750)
  symlinkSync('run.sh', at('link'))
  await run(writeFileTool, { path: 'link', content: 'new' })
  expect([text('run.sh'), readlinkSync(at('link'))]).toEqual(['new', 'run.sh'])
  expect(statSync(at('run.sh')).mode & 0o777).toBe(0o750)
})

test("the user's save is not overwritten until the model has read it", async () => {
  const { run, at, text } = fileBench({ a: 'first' })
  await run(readFileTool, { path: 'a' })
  writeFileSync(at('a'), 'saved')
  await expect(run(writeFileTool, { path: 'a', content: 'mine' })).rejects.toThrow('Read it again')
  expect(text('a')).toBe('saved')

  await run(readFileTool, { path: 'a' })
  await run(writeFileTool, { path: 'a', content: 'mine' })
  await run(writeFileTool, { path: 'a', content: 'mine again' })
  expect(text('a')).toBe('mine again')
})

test.each(['a', 'moved'])("after an edit of an unread file, the user's save in %s is safe", async (path) => {
  const { run, at, text } = fileBench({ a: 'one\n' })
  await run(editFileTool, { path: 'a', old_string: 'one', new_string: 'ONE' })
  if (path !== 'a') await run(moveFileTool, { source: 'a', destination: path })
  appendFileSync(at(path), 'saved\n')
  await expect(run(writeFileTool, { path, content: 'mine' })).rejects.toThrow('Read it again')
  expect(text(path)).toBe('ONE\nsaved\n')
})

test('a file that was only edited may be overwritten, and still counts as unread', async () => {
  const { ask } = fileBench({ a: 'one\ntwo\n' })
  await ask(editFileTool, { path: 'a', old_string: 'one', new_string: 'ONE' })
  expect(await ask(writeFileTool, { path: 'a', content: 'mine' })).toContain('you had not read it')
})

test('after a save, only reading every line of that version allows an overwrite', async () => {
  const { run, at, text } = fileBench({ a: '1\n2\n' })
  const read = (offset: number, limit: number) => run(readFileTool, { path: 'a', offset, limit })
  const overwrite = () => run(writeFileTool, { path: 'a', content: 'mine' })
  await read(1, 1)
  appendFileSync(at('a'), '3\n4\n')
  await read(1, 1)
  await expect(overwrite()).rejects.toThrow('from offset=2 ')
  await read(3, 2)
  await expect(overwrite()).rejects.toThrow('from offset=2 ')

  writeFileSync(at('a'), 'saved\n2\n3\n4\n')
  await read(2, 1)
  await expect(overwrite()).rejects.toThrow('from offset=1 ')
  await read(3, 2)
  await read(1, 1)
  await overwrite()
  expect(text('a')).toBe('mine')
})

test('a saved line that was shown cut has not been read', async () => {
  const { run, at, text } = fileBench({ a: 'one\n' })
  await run(readFileTool, { path: 'a' })
  appendFileSync(at('a'), `${'x'.repeat(3000)} saved\n`)
  await run(readFileTool, { path: 'a' })
  await expect(run(writeFileTool, { path: 'a', content: 'mine' })).rejects.toThrow(/offset=2 .*edit_file/)
  await run(readFileTool, { path: 'a', offset: 2, limit: 1 })
  await run(writeFileTool, { path: 'a', content: 'mine' })
  expect(text('a')).toBe('mine')
})

test('a huge file that the user shortened after a read is not overwritten', async () => {
  const { run, at } = fileBench({ a: 'line\n'.repeat(2_200_000) })
  await run(readFileTool, { path: 'a' })
  truncateSync(at('a'), 10)
  await expect(run(writeFileTool, { path: 'a', content: 'mine' })).rejects.toThrow('Read it again')
})

test("the user's change to a proposal is not known to a model that has no room for it", async () => {
  const { amend, run } = fileBench({}, { maxResultChars: 2000 })
  const output = await amend(writeFileTool, { path: 'a', content: 'short\n' }, 'their own line\n'.repeat(200))
  expect(output.text).toContain('Read the file to see their version')
  await expect(run(writeFileTool, { path: 'a', content: 'short\n' })).rejects.toThrow('Read it again')
})

test('overwriting an unread file, or changing nothing, is said', async () => {
  const { ask, prepare } = fileBench({ a: 'old' })
  expect(await ask(writeFileTool, { path: 'a', content: 'new' })).toContain('you had not read it')
  expect((await prepare(writeFileTool, { path: 'a', content: 'new' })).writes).toEqual([])
  expect(await ask(writeFileTool, { path: 'a', content: 'new' })).toContain('No change')
})

test("after the user's large rewrite of a proposal, the model must read before it overwrites", async () => {
  const { amend, run } = fileBench()
  const output = await amend(writeFileTool, { path: 'a', content: 'short\n' }, 'theirs\n'.repeat(1000))
  expect(output.text).toContain('Read the file to see their version')
  await expect(run(writeFileTool, { path: 'a', content: 'short\n' })).rejects.toThrow('Read it again')
})

test.each([
  ['locked', 'x', 'locked is read-only'],
  ['src', 'x', 'is a folder'],
  ['new/', 'x', 'names a folder'],
  ['pipe', 'x', 'named pipe'],
  ['locked/deep/a', 'x', 'locked is not a folder'],
  ['src/a.bin', 'x', 'binary file'],
  ['western', '日本', 'windows-1252, which cannot hold "日"'],
])('%s is refused before anyone is asked', async (path, content, message) => {
  const { prepare, at } = fileBench({
    locked: '',
    'src/a.bin': Buffer.alloc(9),
    western: Buffer.from('café', 'latin1'),
  })
  chmodSync(at('locked'), 0o444)
  execFileSync('mkfifo', [at('pipe')])
  await expect(prepare(writeFileTool, { path, content })).rejects.toThrow(message)
})
