import fc from 'fast-check'
import { expect, test } from 'vitest'
import { looksLikePath, pathOfLink, splitAtPaths } from './paths'

test.each([
  ['See src/cart.js:6.', ['src/cart.js:6']],
  ['(a.ts:6:2), "b.ts:10-20" and c.ts#L10-L12!', ['a.ts:6:2', 'b.ts:10-20', 'c.ts#L10-L12']],
  ['At a.ts:L6 and b.ts:6:2-9:4', ['a.ts:L6', 'b.ts:6:2-9:4']],
  ['In ./.env and Makefile: bin/run:3', ['./.env', 'Makefile', 'bin/run:3']],
  ['C:\\shop\\a.txt or /tmp/größe.md', ['C:\\shop\\a.txt', '/tmp/größe.md']],
  ['请看 文档/说明.md。', ['文档/说明.md']],
  ['Yes and/or no, e.g. 3.14 at 10:30 on 1/2', []],
  ['https://a.test/b.js mailto:a@b.test //host/a.txt \\\\host\\share\\a.txt', []],
])('the paths in %j are found', (text, paths) => {
  expect(splitAtPaths(text).flatMap((piece) => (piece.isPath ? piece.text : []))).toEqual(paths)
})

test.each([
  ['drafts/First try.md', true],
  ['app/[id]/page.tsx:4', true],
  ['bin/run', true],
  ['total', false],
  ['a = b.c', false],
  ['src/*.ts', false],
])('code that reads %j may be a path: %s', (text, expected) => {
  expect(looksLikePath(text)).toBe(expected)
})

test.each([
  ['drafts/First%20try.md#L3', 'drafts/First try.md#L3'],
  ['cart.js:6', 'cart.js:6'],
  ['docs/undo.md#limits', 'docs/undo.md'],
  ['100%.txt', '100%.txt'],
  ['#top', undefined],
  ['javascript:a.b', undefined],
  ['file:///notes.txt', undefined],
  ['%5C%5Chost%5Ca.txt', undefined],
])('a link to %j names %j', (href, path) => {
  expect(pathOfLink(href)).toBe(path)
})

test('cutting at paths loses no text', () => {
  const word = fc.constantFrom('a.ts', ':6', '.', ' ', '(', '/', '#L1', '\n', 'é', '!')
  fc.assert(
    fc.property(fc.array(word, { maxLength: 30, size: 'max' }), (words) => {
      const text = words.join('')
      expect(
        splitAtPaths(text)
          .map((piece) => piece.text)
          .join(''),
      ).toBe(text)
    }),
    { seed: 1 },
  )
})
