import { createRequire } from 'node:module'
import iconv from 'iconv-lite'
import { expect, onTestFinished, test, vi } from 'vitest'
import { fileBench } from '../testing/file-bench'
import { analyzeCodeTool } from './analyze-code'

const SOURCE = `import größe\n# café\nclass Tür:\n    def öffne(self, wie="süß"):\n        pass\n`
const OUTLINE = `a.py: Python, 5 lines
Imports:
1\timport größe
Outline:
3-5\tclass Tür
4-5\t  def öffne(self, wie="süß")
Exports:
Tür`

const analyze = (path: string, content: string | Buffer) =>
  fileBench({ [path]: content }).run(analyzeCodeTool, { path })

test.each<[string, string | Buffer]>([
  ['plain', SOURCE],
  ['with emoji', SOURCE.replace('café', '🧵🧵 日本語')],
  ['with CRLF and a BOM', `\ufeff${SOURCE.replaceAll('\n', '\r\n')}`],
  ['with CR and no last ending', SOURCE.trim().replaceAll('\n', '\r')],
  ['as UTF-16', iconv.encode(SOURCE, 'utf-16le', { addBOM: true })],
  ['as Windows-1252', iconv.encode(SOURCE, 'windows-1252')],
])('a file saved %s has the same outline', async (_how, content) => {
  expect(await analyze('a.py', content)).toMatchObject({
    text: OUTLINE,
    details: {
      type: 'outline',
      symbols: [
        { kind: 'class', name: 'Tür', line: 3, depth: 0 },
        { kind: 'method', name: 'öffne', line: 4, depth: 1 },
      ],
      imports: ['größe'],
      exports: ['Tür'],
    },
  })
})

test('a file with syntax errors gives what it can, and says where', async () => {
  const { text } = await analyze('a.ts', 'function before() {}\nlet x = ) 1;\nfunction after() {}\n')
  expect(text).toMatch(/1\tfunction before\(\).*3\tfunction after\(\).*Syntax errors.* near line 2\./s)
})

test('an empty file has an empty outline', async () => {
  expect((await analyze('a.go', '')).text).toBe(
    'a.go: Go, 0 lines\nImports: none\nOutline: none\nExports: none',
  )
})

test.each<[string, string | Buffer, RegExp]>([
  ['a.kt', 'fun main() {}', /knows: TypeScript, TSX, JavaScript, Python, Go, Rust, Java/],
  ['film.ts', Buffer.from([0x47, 0, 0x80, 1, 0, 0xff, 2]), /binary file/],
  ['big.js', Buffer.alloc(6 * 1024 * 1024, 'a'), /over the 5 MB limit/],
])('%s is refused with the reason', async (path, content, reason) => {
  await expect(analyze(path, content)).rejects.toThrow(reason)
})

test('pages fit a small context, and together hold every symbol once', async () => {
  const source = Array.from({ length: 300 }, (_, n) => `export function f${n}(${'a'.repeat(n)}) {}`).join(
    '\n',
  )
  const bench = fileBench({ 'a.js': source }, { maxResultChars: 4000 })
  const lines: number[] = []
  for (let offset: string | undefined = '0'; offset;) {
    const text: string = await bench.ask(analyzeCodeTool, { path: 'a.js', offset: Number(offset) })
    expect(text.length).toBeLessThanOrEqual(4000)
    lines.push(...[...text.matchAll(/^(\d+)\tfunction/gm)].map(([, line]) => Number(line)))
    offset = /offset=(\d+)/.exec(text)?.[1]
  }
  expect(lines).toEqual(Array.from({ length: 300 }, (_, n) => n + 1))
  await expect(bench.ask(analyzeCodeTool, { path: 'a.js', offset: 999 })).rejects.toThrow(/past its end/)
})

test('each tree is freed', async () => {
  const { Tree } = createRequire(import.meta.url)('@vscode/tree-sitter-wasm')
  const freed = vi.spyOn(Tree.prototype, 'delete')
  onTestFinished(() => freed.mockRestore())
  await analyze('a.py', SOURCE)
  expect(freed).toHaveBeenCalledOnce()
})
