import { expect, test } from 'vitest'
import { search } from './words'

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
