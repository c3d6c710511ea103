import { execFileSync } from 'node:child_process'
import { truncateSync } from 'node:fs'
import iconv from 'iconv-lite'
import { expect, test } from 'vitest'
import { hashBytes } from '../workspace/file-state'
import { readFileTool } from './read-file'
import { fileBench } from './testing/file-bench'

const log = (count: number) =>
  Array.from({ length: count }, (_, i) => `entry ${i + 1} é ${'.'.repeat(60)}\n`).join('')

test.each([
  ['LF', Buffer.from('one\ncafé\n')],
  ['no final newline', Buffer.from('one\ncafé')],
  ['CRLF', Buffer.from('one\r\ncafé\r\n')],
  ['CR', Buffer.from('one\rcafé\r')],
  ['a BOM', Buffer.from('\ufeffone\ncafé\n')],
  ['UTF-16', iconv.encode('one\r\ncafé\r\n', 'utf16le', { addBOM: true })],
  ['a code page', iconv.encode('one\ncafé\n', 'windows-1252')],
])('a file with %s reads as numbered lines', async (_, bytes) => {
  const { run, at } = fileBench({ 'a.txt': bytes })
  const output = await run(readFileTool, { path: 'a.txt' })
  expect(output.text.split('\n[')[0]).toBe('1\tone\n2\tcafé')
  expect(output.seen).toEqual([{ path: at('a.txt'), hash: await hashBytes(bytes) }])
})

test('a part of a file says how to read on', async () => {
  const { ask } = fileBench({ a: 'a\nb\nc\nd\n', empty: '' })
  expect(await ask(readFileTool, { path: 'a', offset: 2, limit: 2 })).toBe(
    '2\tb\n3\tc\n[Lines 2-3 of 4. Use offset=4 to read on.]',
  )
  expect(await ask(readFileTool, { path: 'a', offset: 4, limit: 1 })).toBe('4\td\n[Lines 4-4 of 4.]')
  expect(await ask(readFileTool, { path: 'empty' })).toBe('[The file is empty.]')
  await expect(ask(readFileTool, { path: 'a', offset: 5 })).rejects.toThrow('has only 4 lines')
})

test('following the pages shows every line once', async () => {
  const { ask } = fileBench({ log: log(3000) })
  let seen = ''
  for (let offset: string | undefined = '1'; offset;) {
    const text: string = await ask(readFileTool, { path: 'log', offset: Number(offset) })
    expect(text.length).toBeLessThan(41_000)
    seen += text.replace(/^\d+\t|^\[.*/gm, '')
    offset = /offset=(\d+)/.exec(text)?.[1]
  }
  expect(seen).toBe(log(3000))
})

test.each(['utf8', 'utf16le', 'utf16be', 'windows-1252'])(
  'a huge %s log is read from far inside',
  async (name) => {
    const { run } = fileBench({ log: iconv.encode(log(150_000), name, { addBOM: true }) })
    const output = await run(readFileTool, { path: 'log', offset: 149_000, limit: 1 })
    expect(output.text).toMatch(/^149000\tentry 149000 é \.+\n.* MB file. Use offset=149001/)
    expect((await run(readFileTool, { path: 'log', limit: 1 })).text).toMatch(/^1\tentry 1 é/)
    await expect(run(readFileTool, { path: 'log', offset: 1e6 })).rejects.toThrow('only 150,000 lines')
  },
)

test('a 2 GB log gives its first page, and a long scan of it can be stopped', async () => {
  const stop = new AbortController()
  const { ask, at } = fileBench({ log: log(200) }, { signal: stop.signal })
  truncateSync(at('log'), 2 * 1024 ** 3)
  const text = await ask(readFileTool, { path: 'log' })
  expect(text).toContain('200\tentry 200')
  expect(text).toContain('of a 2 GB file')

  const scan = ask(readFileTool, { path: 'log', offset: 1_000_000 })
  stop.abort()
  await expect(scan).rejects.toThrow('abort')
})

test('a 5 MB line is cut, and more of it shows when it is read alone', async () => {
  const { ask } = fileBench({ 'a.js': `${'x'.repeat(5_000_000)}\nnext\n` })
  const text = await ask(readFileTool, { path: 'a.js' })
  expect(text).toContain(`1\t${'x'.repeat(2000)}… [cut: 5,000,000 characters]\n2\tnext`)
  expect(await ask(readFileTool, { path: 'a.js', limit: 1 })).toContain(`1\t${'x'.repeat(40_000)}…`)
})

test.each([
  ['pipe', 'pipe is a named pipe'],
  ['/dev/zero', 'is a device'],
  ['src', 'src is a folder. Use list_directory'],
  ['a.png', 'Cannot read a.png. The image is damaged'],
  ['a.pdf', 'damaged or incomplete PDF'],
  ['a.bin', 'a binary file (of an unknown kind, 2 KB)'],
  ['src/my_app.js', 'does not exist. Did you mean src/MyApp.tsx?'],
  ['nothing', 'Use glob_find'],
  ['n'.repeat(300), 'the name is too long'],
])('what cannot be read says what it is (%#)', async (path, message) => {
  const { ask, at } = fileBench({
    'src/MyApp.tsx': '',
    'a.png': Buffer.from('89504e470d0a1a0a00000000', 'hex'),
    'a.pdf': '%PDF-1.4\n',
    'a.bin': Buffer.alloc(2048),
  })
  execFileSync('mkfifo', [at('pipe')])
  await expect(ask(readFileTool, { path })).rejects.toMatchObject({
    code: 'tool_failed',
    message: expect.stringContaining(message),
  })
})
