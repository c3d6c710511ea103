import { expect, test } from 'vitest'
import { search, unwrapped } from './words'

const PROCESSES = [
  { name: 'bug-fix', description: 'Find the cause, and review the fix', tags: ['Code'] },
  { name: 'code-review', description: 'Read a change (c++ too)', tags: ['quality'] },
]

test.each([
  ['', ['bug-fix', 'code-review']],
  ['  QUALITY ', ['code-review']],
  ['review', ['code-review', 'bug-fix']],
  ['code cause', ['bug-fix']],
  ['(c++', ['code-review']],
  ['.*', []],
])('the search for "%s" finds %j', (query, names) => {
  expect(search(PROCESSES, query).map(({ name }) => name)).toEqual(names)
})

test('only the line breaks that fit a text to an editor are taken out', () => {
  const long = 'word '.repeat(14).trim()
  expect(unwrapped(`${long}\n${long}\nand more`)).toBe(`${long} ${long} and more`)
  for (const text of [`${long}\n\nNext`, `${long}\n- one`, `${long}\n2. two`, 'Short\nlines'])
    expect(unwrapped(text)).toBe(text)
})
