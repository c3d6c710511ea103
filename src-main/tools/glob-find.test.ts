import { symlinkSync, utimesSync } from 'node:fs'
import { expect, test } from 'vitest'
import { tempFolder } from '../testing/temp'
import { globFindTool } from './glob-find'
import { ripgrepSearchTool } from './ripgrep-search'
import { fileBench } from './testing/file-bench'

const FILES = {
  '.gitignore': 'dist/\n/src/made.ts\n',
  'top.ts': '',
  '.config/hidden.ts': '',
  'src/a.ts': '',
  'src/made.ts': '',
  'src/(auth)/[id]/page.tsx': '',
  'dist/out.ts': '',
  'loom-home/kept.ts': '',
  'docs/cafe\u0301.md': '',
}

test.each([
  [{ pattern: '*.ts' }, ['.config/hidden.ts', 'src/a.ts', 'top.ts']],
  [{ pattern: './*.ts' }, ['top.ts']],
  [{ pattern: 'src/**/*.{ts,tsx}' }, ['src/(auth)/[id]/page.tsx', 'src/a.ts']],
  [{ pattern: 'src/(auth)/[id]/*' }, ['src/(auth)/[id]/page.tsx']],
  [{ pattern: '*.ts', path: 'src' }, ['src/a.ts']],
  [{ pattern: 'src/*.ts', path: 'src' }, ['src/a.ts']],
  [{ pattern: '*', path: 'dist' }, ['dist/out.ts']],
  [{ pattern: '*', path: 'loom-home' }, ['loom-home/kept.ts']],
  [{ pattern: 'café.*' }, ['docs/cafe\u0301.md']],
])('%j finds the same files with and without git', async (args, expected) => {
  for (const files of [FILES, { ...FILES, '.git/hook.ts': '' }]) {
    const text = await fileBench(files).ask(globFindTool, args)
    expect(text.split('\n').sort()).toEqual(expected)
  }
})

test('the newest files come first, and the rest are counted', async () => {
  const names = Array.from({ length: 300 }, (_, i) => `${i}.txt`)
  const { ask, at } = fileBench(Object.fromEntries(names.map((name) => [name, ''])))
  for (const [age, name] of names.entries()) utimesSync(at(name), 1000, 1000 - age)
  expect((await ask(globFindTool, { pattern: '*' })).split('\n')).toEqual([
    ...names.slice(0, 200),
    expect.stringContaining('newest 200 of 300'),
  ])
})

test('no pattern reaches outside the folder', async () => {
  const { ask, at } = fileBench(FILES)
  symlinkSync(tempFolder({ secret: '' }), at('out'))
  expect(await ask(globFindTool, { pattern: 'out/*' })).toContain('No files match')
  expect(await ask(globFindTool, { pattern: '{..,x}/*', path: 'src' })).toContain('No files match')
  expect(await ask(globFindTool, { pattern: at('src/*.ts') })).toBe('src/a.ts')
  for (const pattern of ['../*', at('*.ts')]) {
    await expect(ask(globFindTool, { pattern, path: 'src' })).rejects.toThrow('leads outside')
  }
})

test('an ignore file above the repository does not hide it', async () => {
  const { ask } = fileBench({ '.gitignore': '*\n', 'project/.git/HEAD': '', 'project/a.ts': '' })
  expect(await ask(globFindTool, { pattern: '*.ts', path: 'project' })).toBe('project/a.ts')
})

test.each([
  `${'*a'.repeat(11)}*b`,
  `${'{a,aa,*}'.repeat(100)}b`,
  `${'(a|a*)'.repeat(100)}b`,
  `${'**/a/'.repeat(15)}b`,
  `${'{a,'.repeat(200)}b${'}'.repeat(200)}`,
  '[{('.repeat(300),
])('a pattern with countless ways to fail still gets its answer (%#)', async (pattern) => {
  const { ask } = fileBench({ [`${'a/'.repeat(40)}${'a'.repeat(200)}`]: 'needle' })
  expect(await ask(globFindTool, { pattern })).toContain('No files match')
  expect(await ask(ripgrepSearchTool, { pattern: 'needle', glob: pattern })).toContain('No matches')
})

test.each([
  ['+(a|aa)b', 'cannot use +(a|aa). Use *'],
  ['!(*.test).ts', 'cannot use !(*.test)'],
  ['*.ts?(x)', 'cannot use ?(x)'],
  ['{1..99999999}', 'cannot use {1..99999999}'],
  ['[[:digit:]]', 'cannot use [:digit:]'],
  ['{a,b}'.repeat(1000), 'may have 1000 characters'],
])('a pattern beyond plain globs is refused with the way out (%#)', async (pattern, message) => {
  await expect(fileBench().ask(globFindTool, { pattern })).rejects.toThrow(message)
})
