import fc from 'fast-check'
import { expect, test } from 'vitest'
import { tempFolder } from '../../testing/temp'
import { findName } from '../../tools/names'
import { TOOL_NAMES } from '../../tools/registry'
import { inspectTools } from './inspect'
import { toolSource } from './testing/source'
import { ToolNames } from './tool-names'

const ALL = ['reads', 'writes', 'runs', 'network']
const FIELDS = `{ name: 'a', description: 'Does ' + \`it\`, effects: ['writes', 'reads'], execute() {} }`

function inspect(files: Record<string, string | Buffer>) {
  const inTools = Object.entries(files).map(([name, content]) => [`tools/${name}`, content])
  return inspectTools(tempFolder(Object.fromEntries(inTools)), 'my-kit')
}

test.each<[string, string | Buffer]>([
  ['a.js', `process.exit(1); export default ${FIELDS}`],
  ['a.js', `module.exports = Object.freeze(${FIELDS})`],
  ['a.js', Buffer.from(`\ufeff#!/usr/bin/env node\r\nexports.default = ${FIELDS}`, 'utf16le')],
  ['a.mjs', `export const tool = ${FIELDS}; export { tool as default }`],
  ['a.mjs', `const name = 'a', base = ${FIELDS}; export default { name: 'b', ...base, name }`],
  ['a.ts', `const tool: Tool = defineTool(${FIELDS} as const); export default tool satisfies Tool`],
])('the claims of %s are read (%#)', async (file, code) => {
  expect(await inspect({ [file]: code })).toMatchObject([
    {
      file: `tools/${file}`,
      name: 'a',
      description: 'Does it',
      effects: ['reads', 'writes'],
      unavailable: null,
    },
  ])
})

test.each([
  `export default { effects: [], ...other }`,
  `export default { effects: [], [key]: 1 }`,
  `export { default } from './_a.js'`,
  `const a = { ...b }, b = { ...a }; export default a`,
  `export default ${FIELDS} // ${'x'.repeat(200_000)}`,
  `export default ${'['.repeat(50_000)}${']'.repeat(50_000)}`,
])('what only running would tell counts as all effects (%#)', async (code) => {
  expect(await inspect({ 'a.js': code })).toMatchObject([
    { name: null, effects: ALL, code, unavailable: null },
  ])
})

test('helpers, types, data and docs are no tools', async () => {
  const names = ['_a.js', '__init__.py', '.b.js', 'c.d.ts', 'README.md', 'rates.json', 'LICENSE', 'lib/d.js']
  expect(await inspect(Object.fromEntries(names.map((name) => [name, 'text'])))).toEqual([])
  expect(await inspectTools(tempFolder(), 'none')).toEqual([])
})

test.each<[string, string | Buffer, RegExp]>([
  ['a.py', 'print(1)', /tools\/a\.py is written in Python.*dependencies are not installed/],
  ['a', '#!/bin/sh\n', /a script for another program/],
  ['a.cjs', '', /must end in \.js, \.mjs or \.ts/],
  ['a.js', '\nexport default {,}', /syntax error in line 2: Unexpected token/],
  ['a.js', 'export const b = 1', /no default export.*start its name with _/],
  ['a.js', Buffer.alloc(100), /is not text/],
  ['a.js', ' '.repeat(3e6), /over 2(\.0)? MB/],
  ['a.js', toolSource('a', '', `effects: ['write']`), /some of these: reads, writes/],
  ['a.js', toolSource('unit price', ''), /cannot call a tool named "unit price"/],
  [
    'a.js',
    toolSource('ReadFile', ''),
    /"my-kit".*Loom's built-in tool read_file.*such as to my_kit_ReadFile/,
  ],
  ['a.js', toolSource('search_files', ''), /built-in tool ripgrep_search/],
  ['a.js', toolSource('submit_verdict', ''), /built-in tool submit_verdict/],
  ['a.js', toolSource('network', ''), /permission rule network/],
  ['a.js', toolSource('mcp__a__b', ''), /MCP servers.*such as to my_kit_a__b/],
])('%s is unavailable, with the reason (%#)', async (file, code, reason) => {
  expect(await inspect({ [file]: code })).toMatchObject([{ unavailable: expect.stringMatching(reason) }])
})

test('of two files with one name the first has it, unless it cannot run', async () => {
  const python = 'class Sum(Tool):\n    @property\n    def name(self) -> str:\n        return "sum_up"\n'
  const tools = await inspect({
    'a.py': python,
    'b.js': toolSource('sum_up', ''),
    'c.js': toolSource('sumUp', ''),
  })
  expect(tools.map(({ name }) => name)).toEqual(['sum_up', 'sum_up', 'sumUp'])
  expect(tools[1]?.unavailable).toBeNull()
  expect(tools[2]?.unavailable).toMatch(
    /^tools\/c\.js .* sum_up in tools\/b\.js .* Change the name in tools\/c\.js/,
  )
})

test('no accepted name changes what another name means', () => {
  const word = fc.constantFrom('read', 'File', 'tool', 'search', 'files', 'a', 'A', '_', '-', 'loom')
  const name = fc.array(word, { minLength: 1, maxLength: 4 }).map((words) => words.join(''))
  const property = fc.property(fc.array(name, { maxLength: 12, size: 'max' }), (wanted) => {
    const names = new ToolNames('kit')
    const all = [...TOOL_NAMES, ...wanted.filter((each) => names.claim(each, 'a.js') === undefined)]
    for (const each of all) expect(findName(each.toUpperCase(), all)).toBe(each)
  })
  fc.assert(property, { seed: 7 })
})
