import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { LoomError } from '../../errors'
import { tempFolder } from '../../testing/temp'
import { loadTools } from './load'
import { runChild } from './run-child'
import { toolSource } from './testing/source'

const signal = new AbortController().signal
const utf16 = (text: string): Buffer => Buffer.from(`\ufeff${text}`, 'utf16le')

const SPELLINGS = {
  'tools/_half.ts': 'export enum By { Two = 2 }\nexport const half = (n: number): number => n / By.Two',
  'tools/_old.js': 'exports.word = "old"',
  'words.json': '\ufeff{ "word": "json" }',
  'node_modules/dep/package.json': '{ "name": "dep", "type": "module", "main": "main.js" }',
  'node_modules/dep/main.js': 'export const word = "dep"',
  'tools/common.js': `const { word } = require('./_old')
const { half } = require('./_half')
module.exports = { name: 'common', description: word + half(8) + require('path').basename(__dirname), execute() {} }`,
  'tools/module.js': utf16(`import { word } from './_old.js'\r\nimport data from '../words.json'\r
export default { name: 'module', description: await Promise.resolve(word + data.word + 'é'), execute() {} }`),
  'tools/typed.ts': `import { half } from './_half.js'
import { By } from './_half'
import { word } from 'dep'
import type { Nothing } from 'nowhere'
const tool = { name: 'typed', description: word + half(6) + By.Two, execute(): void {} } as const
export default tool satisfies object`,
}

test.each([undefined, 'module', 'commonjs'])(
  'modules, CommonJS and TypeScript load where package.json has the type %s',
  async (type) => {
    const folder = tempFolder({ ...SPELLINGS, ...(type && { 'package.json': JSON.stringify({ type }) }) })
    const { tools, unavailable } = await loadTools({ name: 'kit', folder }, signal)
    expect(unavailable).toEqual([])
    expect(tools.map(({ description }) => description)).toEqual(['old4tools', 'oldjsoné', 'dep32'])
  },
)

test('a tool that is at fault spoils only itself, and says why', async () => {
  const folder = tempFolder({
    'tools/a.js': `throw new Error('No licence')\nexport default {}`,
    'tools/b.js': `process.exit(3)\nexport default {}`,
    'tools/c.js': `import 'left-out'\nexport default {}`,
    'tools/d.js': `export default { name: ['read', 'file'].join('_'), execute() {} }`,
    'tools/e.js': toolSource('e', '', `parameters: { properties: { a: { type: 'text' } } }`),
    'tools/f.js': `export default { name: 'f' }`,
    'tools/g.js': `console.log('{"ok":false}')\n${toolSource('g', '', 'effects: [].concat()')}`,
  })
  const { tools, unavailable } = await loadTools({ name: 'kit', folder }, signal)
  // The review could not read its effects, and showed all four.
  expect(tools).toMatchObject([{ name: 'g', effects: ['reads', 'writes', 'runs', 'network'] }])
  expect(unavailable.map(({ name, reason }) => `${name}: ${reason}`)).toEqual([
    'a: tools/a.js does not load. No licence (tools/a.js:1).',
    'b: tools/b.js does not load. Its process exited with code 3 before it answered.',
    expect.stringMatching(/^c: .*Cannot find package 'left-out'.*"dependencies" in package\.json/),
    expect.stringMatching(/^read_file: tools\/d\.js of the package "kit" .* Loom's built-in tool read_file/),
    expect.stringMatching(/^e: .*parameters\.properties\.a\.type: Invalid option/),
    expect.stringMatching(/^f: .*an object with an execute function/),
  ])
})

test('a tool imports nothing from around its package', async () => {
  const around = tempFolder({
    'beside.js': '',
    'node_modules/above/index.js': '',
    'kit/tools/a.js': `import '../../beside.js'\n${toolSource('a', '')}`,
    'kit/tools/b.js': `require('above')\nmodule.exports = { name: 'b', execute() {} }`,
  })
  const { unavailable } = await loadTools({ name: 'kit', folder: join(around, 'kit') }, signal)
  expect(unavailable.map(({ reason }) => reason)).toEqual([
    expect.stringContaining("Cannot find module '../../beside.js' in the package"),
    expect.stringMatching(/Cannot find module 'above' in the package.*"dependencies"/),
  ])
})

test('a tool that hangs on import is given up', async () => {
  const folder = tempFolder({ 'tools/a.js': 'for (;;);\nexport default {}' })
  expect((await loadTools({ name: 'kit', folder }, signal, 300)).unavailable).toEqual([
    { name: 'a', reason: expect.stringMatching(/more than 0.3 s.*into execute/) },
  ])
})

test('code runs only once confirmed, and again only when a file of the package has changed', async () => {
  const runs = join(tempFolder(), 'runs')
  const folder = tempFolder({
    'lib/word.js': 'export default "one"',
    'tools/a.js': `import word from '../lib/word.js'
import fs from 'node:fs'
fs.appendFileSync(${JSON.stringify(runs)}, word)
export default { name: word, execute() {} }`,
  })
  const confirm = () => Promise.reject(new LoomError('blocked', 'Not trusted.'))
  await expect(loadTools({ name: 'kit', folder, confirm }, signal)).rejects.toThrow('Not trusted.')
  expect(existsSync(runs)).toBe(false)

  const names = async () => (await loadTools({ name: 'kit', folder }, signal)).tools.map(({ name }) => name)
  expect([await names(), await names()]).toEqual([['one'], ['one']])
  writeFileSync(join(folder, 'lib/word.js'), 'export default "second"')
  expect(await names()).toEqual(['second'])
  expect(readFileSync(runs, 'utf8')).toBe('onesecond')
})

test('a tool that takes too much memory is ended, also outside the heap', async () => {
  const packageDir = tempFolder({ 'a.js': 'const held = Buffer.alloc(300e6, 1)\nfor (;;) held[0]++' })
  const run = { file: join(packageDir, 'a.js'), packageDir, maxChars: 100, limitMs: 50_000, signal }
  expect(await runChild({ ...run, maxBytes: 256 * 1024 ** 2, secretVariables: [] })).toMatchObject({
    ok: false,
    text: 'It ran out of memory, of which it may use 256 MB',
  })
})

test('a file that is still being written when execute returns is whole, and its failure fails the call', async () => {
  const body = `const lines = Array(500).fill('line\\n')
const { Readable } = await import('node:stream')
Readable.from(lines).pipe(fs.createWriteStream(args.path, { highWaterMark: 1 }))
return typeof __dirname + typeof require`
  const packageDir = tempFolder({ 'a.js': toolSource('a', body) })
  const run = { file: join(packageDir, 'a.js'), packageDir, maxChars: 100, limitMs: 50_000, signal }
  const write = (path: string) =>
    runChild({
      ...run,
      secretVariables: [],
      call: { claims: '["a",[]]', args: { path }, workspace: packageDir },
    })
  const [good, bad] = await Promise.all([write('a.txt'), write('absent/a.txt')])
  expect(readFileSync(join(packageDir, 'a.txt'), 'utf8')).toBe('line\n'.repeat(500))
  expect(bad).toMatchObject({ ok: false, text: expect.stringContaining('ENOENT') })
  // Those of the child's own program would lead a module to the wrong folder.
  expect(good).toMatchObject({ ok: true, text: 'undefinedundefined' })
})
