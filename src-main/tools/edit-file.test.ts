import { truncateSync, writeFileSync } from 'node:fs'
import fc from 'fast-check'
import iconv from 'iconv-lite'
import { expect, test } from 'vitest'
import { editFileTool } from './edit-file'
import { readFileTool } from './read-file'
import { fileBench } from './testing/file-bench'
import { writeFileTool } from './write-file'

const edit = (old_string: string, new_string: string, more = {}) => ({
  path: 'a',
  old_string,
  new_string,
  ...more,
})

test.each([
  ['CRLF', 'a\r\nb\r\nc\r\n', 'a\nb', 'a\nx\ny', 'a\r\nx\r\ny\r\nc\r\n'],
  ['CR', 'a\rb\rc\r', 'b\n', 'x\ny\n', 'a\rx\ry\rc\r'],
  ['mixed endings', 'a\r\nb\nc\r\nd\n', 'a\nb\nc\nd', 'a\nb\nC\nd', 'a\r\nb\nC\r\nd\n'],
  ['a new line among mixed endings', 'a\nb\r\nc\n', 'b', 'b\nx', 'a\nb\r\nx\r\nc\n'],
  ['CRLF sent for an LF file', 'a\nb\n', 'a\r\nb', 'x\r\ny', 'x\ny\n'],
  ['dollar signs', 'price\n', 'price', "$& $$ $1 $` $'", "$& $$ $1 $` $'\n"],
  ['accents saved apart', 'cafe\u0301 the\u0301', 'café', 'bar', 'bar the\u0301'],
  ['an empty file', '', '', 'first\n', 'first\n'],
])('an edit with %s leaves all else as it was', async (_, before, old, fresh, after) => {
  const { run, text } = fileBench({ a: before })
  await run(editFileTool, edit(old, fresh))
  expect(text('a')).toBe(after)
})

test('every byte outside an edit stays, whatever the encoding and endings', async () => {
  const { run, at, bytes } = fileBench()
  const line = fc.tuple(fc.constantFrom('café', '\tx ', 'same'), fc.constantFrom('\n', '\r\n', '\r', '\n\n'))
  const lines = fc.array(line).map((all) => all.flat().join(''))
  const name = fc.constantFrom('utf8', 'utf16le', 'utf16be', 'windows-1252')
  const property = fc.asyncProperty(
    lines,
    lines,
    name,
    fc.boolean(),
    async (head, tail, encoding, addBOM) => {
      const file = (middle: string) => iconv.encode(`${head}<${middle}>${tail}`, encoding, { addBOM })
      writeFileSync(at('a'), file('OLD'))
      await run(editFileTool, edit('OLD', 'NEW $&'))
      expect(bytes('a')).toEqual(file('NEW $&'))
    },
  )
  await fc.assert(property, { seed: 1, numRuns: 100 })
})

test.each([
  [
    'spaces for tabs',
    'f() {\n\tif (a) {\n\t\tb()\n\t}\n}\n',
    '    if (a) {\n        b()\n    }',
    '    if (a) {\n        while (c) {\n            b()\n        }\n    }',
    'f() {\n\tif (a) {\n\t\twhile (c) {\n\t\t\tb()\n\t\t}\n\t}\n}\n',
  ],
  [
    'one line',
    'f:\r\n\t\tb()\r\n',
    '        b()',
    '        if c:\n            b()',
    'f:\r\n\t\tif c:\r\n\t\t\tb()\r\n',
  ],
  ['tabs for spaces', 'f:\n  a\n  b\n', '\ta\n', '\tif c:\n\t\ta\n', 'f:\n  if c:\n    a\n  b\n'],
  ['four spaces for two', 'f:\n  a:\n    b\n', '    a:\n        b', '    a:\n        c', 'f:\n  a:\n    c\n'],
  [
    'no outer indentation',
    'class A:\n    def f():\n        a()\n',
    'def f():\n    a()',
    '@cached\ndef f():\n    a()\ndef g():\n    b()',
    'class A:\n    @cached\n    def f():\n        a()\n    def g():\n        b()\n',
  ],
  [
    'a bare first line',
    '{\n\ta()\n\tb()\n}',
    'a()\n    b()',
    'x()\n    y()\n    b()',
    '{\n\tx()\n\ty()\n\tb()\n}',
  ],
  ['a start within a line', 'x = [\n\t1,\n]', '[\n  1,', '[\n  1,\n  2,', 'x = [\n\t1,\n\t2,\n]'],
  ['a first indented line', 'f:\n\ta\ng:\n', 'f:\n    a\ng:', 'f:\n    a\ng:\n    b', 'f:\n\ta\ng:\n\tb\n'],
  ['trailing spaces', 'a  \nb \nc\n', 'a\nb\nc', 'a\nb\nd', 'a  \nb \nd\n'],
  ['spacing within a line', '  f(a,\u00a0 b)\n', 'f(a,b)', 'g(a, b)', '  g(a, b)\n'],
  ['a removed line', 'a\n\tb\nc\n', '    b\n', '', 'a\nc\n'],
])("a match with %s is applied in the file's style", async (_, before, old, fresh, after) => {
  const { ask, text } = fileBench({ a: before })
  expect(await ask(editFileTool, edit(old, fresh))).toContain('only with different white space')
  expect(text('a')).toBe(after)
})

test.each([
  ['x\nsame\ny\nsame\n', 'same', /2 matches.*replace_all.\n2\tsame\n4\tsame$/],
  ['aaa', 'aa', /2 matches/],
  ['\tb\n\t\tb\n', '    b', /2 matches that differ in white space.*\n1\t\tb\n2\t\t\tb$/],
  ['\tmax = 1\n', '    x = 1', /not found/],
  ['\tx = 10\n', '    x = 1', /not found/],
  ['returnx\n', 'return x', /not found/],
  [
    'a\nb\nc\nconst total = sum(items)\nd\ne\n',
    'const totl = sum(item)',
    /nearest text is:\n3\tc\n4\tconst total.*\n5\td$/,
  ],
  ['first line\n', '1\tfirst line', /Leave out the line numbers/],
  ['one\n', 'something else', /Nothing is like it/],
  ['one\n', '', /old_string is empty/],
])('in %j, %j changes nothing and the error helps', async (before, old, message) => {
  const { run, text } = fileBench({ a: before })
  await expect(run(editFileTool, edit(old, 'new'))).rejects.toThrow(message)
  expect(text('a')).toBe(before)
})

test('replace_all replaces each match and counts them', async () => {
  const { ask, text } = fileBench({ a: 'aaa\r\naa\n' })
  expect(await ask(editFileTool, edit('aa', '$&', { replace_all: true }))).toContain('Replaced 2 matches')
  expect(text('a')).toBe('$&a\r\n$&\n')
})

test('several edits apply in order, all or none', async () => {
  const { run, text } = fileBench({ a: 'one two' })
  const first = { old_string: 'one', new_string: 'three' }
  await expect(run(editFileTool, { path: 'a', edits: [first, first] })).rejects.toThrow('Edit 2 of 2')
  expect(text('a')).toBe('one two')
  await run(editFileTool, { path: 'a', edits: [first, { old_string: 'three two', new_string: 'done' }] })
  expect(text('a')).toBe('done')
})

test("an edit keeps the user's save, and does not count as having read it", async () => {
  const { run, at, text } = fileBench({ a: 'one\n' })
  await run(readFileTool, { path: 'a' })
  writeFileSync(at('a'), 'one\ntheirs\n')
  await run(editFileTool, edit('one', 'two'))
  expect(text('a')).toBe('two\ntheirs\n')
  await expect(run(writeFileTool, { path: 'a', content: 'x' })).rejects.toThrow('Read it again')

  await run(readFileTool, { path: 'a' })
  await run(editFileTool, edit('two', 'three'))
  await run(writeFileTool, { path: 'a', content: 'x' })
  expect(text('a')).toBe('x')
})

test("the user's own version is saved in the file's style, and shown to the model", async () => {
  const file = (text: string) => iconv.encode(text, 'utf16le', { addBOM: true })
  const { prepare, amend, bytes } = fileBench({ a: file('a\r\nb\nc\r\n') })
  expect((await prepare(editFileTool, edit('c', 'model'))).preview).toMatchObject({
    before: 'a\nb\nc\n',
    after: 'a\nb\nmodel\n',
  })
  const output = await amend(editFileTool, edit('c', 'model'), 'a\nb\nuser\n')
  expect(bytes('a')).toEqual(file('a\r\nb\nuser\r\n'))
  expect(output.text).toContain('-model\n+user')
  expect(output.details).toMatchObject({ diff: { hunks: [{ lines: [' a', ' b', '-c', '+user'] }] } })
})

test('an edit that changes nothing says so and writes nothing', async () => {
  const action = await fileBench({ a: 'same' }).prepare(editFileTool, edit('same', 'same'))
  expect(action.writes).toEqual([])
  expect((await action.run({ sandboxed: false, unlocked: [] })).text).toContain('No change')
})

test('a missing file, a huge file, a huge result and half an edit are refused', async () => {
  const { run, at } = fileBench({ a: 'x'.repeat(10_000), big: '' })
  truncateSync(at('big'), 2 * 1024 ** 3)
  await expect(run(editFileTool, edit('x', 'y', { path: 'b.ts' }))).rejects.toThrow('does not exist')
  await expect(run(editFileTool, edit('x', 'y', { path: 'big' }))).rejects.toThrow(
    '2 GB, over the 10 MB limit',
  )
  await expect(run(editFileTool, edit('x', 'y'.repeat(1e5), { replace_all: true }))).rejects.toThrow(
    '10 MB limit',
  )
  await expect(run(editFileTool, { path: 'a', old_string: 'x' })).rejects.toThrow('Give both')
})

test('an edit that is given both alone and in the list is made once, and two different ones are refused', async () => {
  const { run, text } = fileBench({ a: 'one two' })
  const edits = [{ old_string: 'one', new_string: 'one one' }]
  await expect(run(editFileTool, edit('two', '2', { edits }))).rejects.toThrow('not both')
  await run(editFileTool, edit('one', 'one one', { edits }))
  expect(text('a')).toBe('one one two')
})
