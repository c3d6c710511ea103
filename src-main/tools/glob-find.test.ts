import { symlinkSync, utimesSync } from 'node:fs'
import { expect, test } from 'vitest'
import { tempFolder } from '../testing/temp'
import { globFindTool } from './glob-find'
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
