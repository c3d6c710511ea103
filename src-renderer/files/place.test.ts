import fc from 'fast-check'
import { expect, test } from 'vitest'
import { parsePlace } from '@shared/file-place'
import { pictureAt, placesIn } from './place'

test.each([
  ['src/a.ts', { path: 'src/a.ts' }],
  ['src/a.ts:6', { path: 'src/a.ts', line: 6 }],
  ['src/a.ts:6:2', { path: 'src/a.ts', line: 6 }],
  ['src/a.ts:6:2:', { path: 'src/a.ts', line: 6 }],
  ['a.ts:10-20.', { path: 'a.ts', line: 10, endLine: 20 }],
  ['a.ts:20–10', { path: 'a.ts', line: 20 }],
  ['(a.ts#L10),', { path: 'a.ts', line: 10 }],
  ['a.ts#L10C2-L12C9', { path: 'a.ts', line: 10, endLine: 12 }],
  ['a.ts(6,2):', { path: 'a.ts', line: 6 }],
  ['C:\\My files\\a.ts:6', { path: 'C:\\My files\\a.ts', line: 6 }],
  ['file:///C:/a.ts', { path: 'C:/a.ts' }],
  ['file:///home/a.ts:3', { path: '/home/a.ts', line: 3 }],
  ['@to\\ do.md', { path: 'to do.md' }],
  ['[id]/notes (1)', { path: '[id]/notes (1)' }],
])('%s may mean %o', (text, place) => {
  expect(placesIn(text)).toContainEqual(place)
})

test.each(['', '...', '../', 'https://example.com/a.ts', 'a\0.ts', 'a'.repeat(2000)])(
  '%j is not looked up',
  (text) => {
    expect(placesIn(text)).toEqual([])
  },
)

test('any path comes back with its line', () => {
  const lines = fc.integer({ min: 1, max: 1e6 })
  const holds = fc.property(fc.string(), lines, fc.constantFrom(':', '#L'), (name, line, mark) => {
    expect(parsePlace(`${name}.ts${mark}${line}`)).toEqual({ path: `${name}.ts`, line })
  })
  fc.assert(holds, { seed: 9 })
})

test("a file's links and pictures start at its folder, and an address is no picture", () => {
  expect(placesIn('b.md', 'docs').map(({ path }) => path)).toEqual(['./docs/b.md', 'b.md'])
  expect(pictureAt('my%20logo.png?raw=true', 'docs')).toBe('./docs/my logo.png')
  expect(pictureAt('/logo.png', 'docs')).toBe('./logo.png')
  for (const address of ['https://example.com/a.png', '//example.com/a.png', 'file:///a.png', ''])
    expect(pictureAt(address, 'docs')).toBeUndefined()
})
