import fc from 'fast-check'
import picomatch from 'picomatch'
import { expect, test } from 'vitest'
import { matchesGlob } from './glob-match'
import { parseGlob } from './glob-syntax'

test.each([
  ['*.(ts|tsx)', 'a.tsx', 'a.js'],
  ['*.@(ts|js)', 'a.js', 'a.tsx'],
  ['{**/*.ts,docs/**}', 'docs/a/b', 'src/docs/a'],
  ['a{,.{b,c}}', 'a.c', 'a.'],
  ['a**b', 'axb', 'a/b'],
  ['*(1).pdf', 'scan (1).pdf', 'scan 1.pdf'],
  ['{{name}}/*', '{{name}}/a', 'name/a'],
  ['[[...slug]]/*', '[[...slug]]/a', 'slug/a'],
  ['[!a-c]', 'd', 'b'],
  ['a[^x]b', 'a-b', 'a/b'],
  ['?.md', '😀.md', 'ab.md'],
  ['\\*\\[a\\]', '*[a]', 'xa'],
  ['{a,b', '{a,b', 'a'],
])('%s matches %s, but not %s', (pattern, match, other) => {
  expect([match, other].map((path) => matchesGlob(parseGlob(pattern), path))).toEqual([true, false])
})

test('ordinary patterns mean what they do in other tools', () => {
  const joined = (part: fc.Arbitrary<string>, separator: string) =>
    fc.array(part, { minLength: 1, maxLength: 3 }).map((parts) => parts.join(separator))
  const name = joined(fc.constantFrom('a', 'b', '*a', 'b*a', '?', '[ab]', '[^a]', '{a,bb}'), '')
  const folders = fc.array(fc.oneof(name, fc.constantFrom('*', '**')), { maxLength: 2 })
  const path = joined(joined(fc.constantFrom('a', 'b'), ''), '/')
  const property = fc.property(folders, name, path, (above, last, file) => {
    const pattern = [...above, last].join('/')
    expect(matchesGlob(parseGlob(pattern), file)).toBe(picomatch.isMatch(file, pattern))
  })
  fc.assert(property, { seed: 1, numRuns: 5000 })
})
