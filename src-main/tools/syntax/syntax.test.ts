import fc from 'fast-check'
import { expect, test } from 'vitest'
import { tasks } from './tasks'

/** `fine`, `unjudged`, `unsure`, or the line and column of the fault. */
async function judged(path: string, content: string | Buffer): Promise<string> {
  const reading = await tasks.parse(path, Buffer.from(content))
  if (!reading) return 'unjudged'
  if (reading.fault?.isUnsure) return 'unsure'
  return reading.fault ? `${reading.fault.line}:${reading.fault.column}` : 'fine'
}

const CASES: [path: string, text: string, result: string][] = [
  ['a.json', '{\n  "é": 1\n}', 'fine'],
  ['a.json', '{\n  "a": 1,\n}', '3:1'],
  ['a.JSON', '{\n  // why\n}', '2:3'],
  ['a.json', '{"a": 1}\n{"a": 2}', '2:1'],
  ['a.json', '{"a": "{{name}}" "b": 1}', '1:18'],
  ['a.json', '{"port": {{ port }}}', 'unsure'],
  ['web/tsconfig.app.json', '{\n  // why\n  "a": 1,\n}', 'fine'],
  ['.vscode/settings.json', '/* why */ {}', 'fine'],
  ['a.jsonc', '{\n  // why\n  "a" 1\n}', '3:7'],
  ['a.jsonl', '{"a": 1}\n\n[2]\n', 'fine'],
  ['a.jsonl', '{"a": 1}\n{"a":\n', '2:6'],
  ['a.yaml', 'a: &x 1\nb: *x\n---\nc: !Ref d\ne: !!python/tuple [1]\nf: ${{ matrix.os }}\n', 'fine'],
  ['a.yml', 'a: 1\n---\nb: 1\nb: 2\n', '4:1'],
  ['a.yml', 'a: ${{ x }}: y\n', '1:4'],
  ['a.yaml', 'files: *.js\n', '1:8'],
  ['chart.yaml', '{{- if .Values.on }}\na: 1\n{{- end }}\n', 'unsure'],
  ['application.yml', 'version: @project.version@\n', 'unsure'],
  ['a.csv', 'name;price\nTea;1,50\n"Two\nlines";2\nPrices in EUR\n', 'fine'],
  ['a.csv', 'Account,1,EUR\nYear,2024\na,b,c,d\n1,2,3,4\n', 'fine'],
  ['a.csv', 'a,b,c\n1,2,3\n4,5\n6,7,8\n', '3:4'],
  ['a.csv', 'name,city\nAl,Troy, NY\nBo,Austin, TX\n', '2:9'],
  ['a.csv', 'Report\nYear,2024\nname,price,unit\nTea,1,kg,,\n\na,b,c,d\n1,2,3,4\n', 'fine'],
  ['a.csv', 'name,price\n"A\nB",1\nTea,1,000\nMilk,2\n', '4:7'],
  ['a.csv', 'name,price\nTea,1\n"Milk,2\nRice,3\n', '3:1'],
  ['a.tsv', 'name\tsize\n"Big\t1\nSmall\t2\n', 'fine'],
  ['a.tsv', 'name\tsize\nBig\t1\t2\n', '2:7'],
  ['a.js', 'export const a = <b style={{ c: 1 }} />\nexport { a as null }', 'fine'],
  ['a.js', '// @flow\nfunction f(a: ?number) {}', 'fine'],
  ['a.js', 'function f(a: number) {}', '1:13'],
  ['a.js', '```js\nconst a = 1\n```\n', '1:1'],
  ['a.js', 'let a\nlet a', '2:5'],
  ['a.jsx', 'f(<b></c>)', '1:6'],
  ['a.ts', 'export @sealed class A {}', 'fine'],
  ['a.ts', 'interface A<in T> {}\nlet b: import("c").D<1, 2>\nexport type * from "e"', 'fine'],
  ['a.ts', 'const a = 1\nconst b = (2 +\n', '3:1'],
  ['a.ts', '<?xml version="1.0"?>\n<TS/>', 'unjudged'],
  ['a.py', 'def f(a):\n  # why\n    match a:\n        case 1: b = 1; c = 2\n', 'fine'],
  ['a.py', 'def f(:\n    pass\n', '1:7'],
  ['a.py', 'def f():\nreturn 1\n', '1:9'],
  ['a.py', 'a = 1\n    b = 2\n', '2:5'],
  ['a.py', '  a = 1\n  b = 2\n', '1:3'],
  ['a.py', 'if a:\n    b\n  else:\n    c\n', '3:3'],
  ['a.py', 'try:\n    a\nb = 1\n', '1:1'],
  ['tool', '#!/home/ubuntu/bin/python\nif a:\n    pass\n', 'fine'],
  ['a.sh', '[ "$op" "$left" ] || true\n', 'fine'],
  ['a.sh', 'if true; then\n  echo\n', '3:1'],
  ['run.sh.j2', '#!/bin/sh\n{% if (a %}\n', 'unjudged'],
  ['a.c', "API(void *) f(char c = '{'); /* ( */\n", 'unsure'],
  ['a.c', 'int main() {\n  return 0;\n', '1:12'],
  ['a.css', 'a { background: url(./b.png) }', 'fine'],
  ['a.css', 'a { color: red\nb { color: blue }', '1:3'],
  ['a.go', 'package a\nfunc f() {}', 'fine'],
  ['a.go', '// why\nfunc f() {}', '2:1'],
  ['a.go', 'package a\nfunc f()\n{\n}', '3:1'],
  ['a.rs', 'fn f() { let a = 1 }', '1:19'],
  ['notes.md', '{', 'unjudged'],
]

test.each(CASES)('%s with %j is %s, however it is saved', async (path, text, result) => {
  const windows = `\ufeff${text.replaceAll('\n', '\r\n')}`
  for (const saved of [text, windows, Buffer.from(windows, 'utf16le')])
    expect(await judged(path, saved)).toBe(result)
})

test('binary data is no JSON, and a video is no TypeScript', async () => {
  const bytes = Buffer.from([0x47, 0, 1, 2, 0xff, 0, 0, 3])
  expect([await judged('a.json', bytes), await judged('a.ts', bytes)]).toEqual(['1:1', 'unjudged'])
})

test('JSON is fine exactly where JSON.parse takes it', async () => {
  const pieces = fc.constantFrom('', ',', '"', '}', ']', '\t', '\\', '0', '-', '.', '\u00a0', "'", '/')
  const agrees = async (json: string, at: number, piece: string): Promise<void> => {
    const text = json.slice(0, at % json.length) + piece + json.slice((at % json.length) + 1)
    const isValid = await Promise.resolve(text)
      .then(JSON.parse)
      .then(
        () => true,
        () => false,
      )
    expect((await judged('a.json', text)) === 'fine').toBe(isValid)
  }
  await fc.assert(fc.asyncProperty(fc.json({ maxDepth: 2 }), fc.nat(), pieces, agrees), {
    seed: 6,
    numRuns: 500,
  })
})
