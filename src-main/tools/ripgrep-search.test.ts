import { execFileSync } from 'node:child_process'
import iconv from 'iconv-lite'
import { expect, onTestFinished, test, vi } from 'vitest'
import { ripgrepSearchTool } from './ripgrep-search'
import { fileBench } from './testing/file-bench'

const FILES = {
  '.gitignore': 'ignored.ts\ndist/\n',
  '.hidden': 'needle\n',
  'ignored.ts': 'needle\n',
  'dist/a.ts': 'needle\n',
  'loom-home/a.ts': 'needle\n',
  'lib/.git/config': 'needle\n',
  'src/a.ts': 'before\r\nneedle\r\nafter\r\n',
  'src/b.py': 'Needle\n--files => x\n',
  '-': 'dash\n',
  'wide.txt': iconv.encode('first\r\nsöme text\r\n', 'utf16le', { addBOM: true }),
  'western.txt': iconv.encode('menu: café\n', 'windows-1252'),
  'a.bin': 'blob\0',
}

test.each([
  [{ pattern: 'needle' }, '.hidden:1:needle\nsrc/a.ts:2:needle'],
  [{ pattern: 'needle', glob: '*.ts' }, 'src/a.ts:2:needle'],
  [{ pattern: 'needle', glob: 'src/**/*.{ts,js}' }, 'src/a.ts:2:needle'],
  [{ pattern: 'needle', glob: '!src' }, '.hidden:1:needle'],
  [{ pattern: 'needle', type: 'py', ignore_case: true }, 'src/b.py:1:Needle'],
  [
    { pattern: 'needle$', path: 'src/a.ts', context: 1 },
    'src/a.ts-1-before\nsrc/a.ts:2:needle\nsrc/a.ts-3-after',
  ],
  [{ pattern: 'needle\\naf', multiline: true }, 'src/a.ts:2:needle\nsrc/a.ts:3:after'],
  [{ pattern: 'needle\\naf' }, '[No matches. Set multiline to match across lines.]'],
  [{ pattern: 'needle', path: 'dist' }, 'dist/a.ts:1:needle'],
  [{ pattern: 'needle', path: 'loom-home' }, 'loom-home/a.ts:1:needle'],
  [{ pattern: '--files' }, 'src/b.py:2:--files => x'],
  [{ pattern: '=> y' }, expect.stringContaining('No matches')],
  [{ pattern: 'dash', path: '-' }, '-:1:dash'],
  [{ pattern: 'Nee(?=dle)' }, 'src/b.py:1:Needle'],
  [{ pattern: 'söme' }, 'wide.txt:2:söme text'],
  [{ pattern: 'menu' }, 'western.txt:1:menu: café'],
  [{ pattern: 'blob', path: 'a.bin' }, '[a.bin has a match, but holds binary data.]'],
])('%j finds what it should', async (args, expected) => {
  expect(await fileBench(FILES).ask(ripgrepSearchTool, args)).toEqual(expected)
})

test('pages follow each other, each with its own context', async () => {
  const { ask } = fileBench({ a: 'hit\n1\n2\n3\nhit\n4\n', b: '5\nhit\n' })
  const page = (offset: number, limit: number) =>
    ask(ripgrepSearchTool, { pattern: 'hit', context: 1, offset, limit })
  expect(await page(0, 1)).toBe('a:1:hit\na-2-1\n[There are more matches. Use offset=1 to go on.]')
  expect(await page(1, 2)).toBe('a-4-3\na:5:hit\na-6-4\n--\nb-1-5\nb:2:hit')
  expect(await page(3, 1)).toContain('only 3 matches')
})

test('a long line is cut around its match, and endless matches are bounded', async () => {
  const { ask } = fileBench({
    near: `${'é'.repeat(9000)}needle${'y'.repeat(9000)}`,
    far: `${'x'.repeat(5_000_000)}needle`,
    many: `${'z'.repeat(300)}\n`.repeat(20_000),
  })
  const text = await ask(ripgrepSearchTool, { pattern: 'needle' })
  expect(text).toMatch(/^far:1:x+… \[the match is at byte 5000001\]\nnear:1:…é+needley+…$/)
  expect(text.length).toBeLessThan(1000)
  const many = await ask(ripgrepSearchTool, { pattern: 'z', limit: 1e6 })
  expect(many.length).toBeLessThan(32_000)
  expect(many).toContain('Use offset=')
})

test("the user's ripgrep settings are not used", async () => {
  const { ask, at } = fileBench({ a: 'needle\n', config: '--invert-match\n' })
  vi.stubEnv('RIPGREP_CONFIG_PATH', at('config'))
  onTestFinished(() => void vi.unstubAllEnvs())
  expect(await ask(ripgrepSearchTool, { pattern: 'needle' })).toBe('a:1:needle')
})

test('a named pipe is passed over, or refused', async () => {
  const { ask, at } = fileBench({ a: 'needle\n' })
  execFileSync('mkfifo', [at('pipe')])
  expect(await ask(ripgrepSearchTool, { pattern: 'needle' })).toBe('a:1:needle')
  await expect(ask(ripgrepSearchTool, { pattern: 'x', path: 'pipe' })).rejects.toThrow('named pipe')
})

test.each([
  [{ pattern: 'call(' }, /unclosed group.*Put a backslash/s],
  [{ pattern: '['.repeat(200_000), multiline: true }, /Search for a part/],
  [{ pattern: 'a', type: 'nonsense' }, /Use glob instead/],
  [{ pattern: 'a', path: 'gone' }, /does not exist/],
])('a bad search is explained (%#)', async (args, message) => {
  await expect(fileBench(FILES).ask(ripgrepSearchTool, args)).rejects.toThrow(message)
})

test('a stopped search gives no answer', async () => {
  const { ask } = fileBench(FILES, { signal: AbortSignal.abort() })
  await expect(ask(ripgrepSearchTool, { pattern: 'needle' })).rejects.toThrow('abort')
})
