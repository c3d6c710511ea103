import type { ChangeKind } from '@shared/changes'
import { expect, test } from 'vitest'
import { marksOf } from './marks'
import { type Listed, rowsOf } from './rows'
import { moveFor, rowStarting } from './tree-keys'

/** Such as "create a.txt", or "undone create a.txt". */
function marked(...changes: string[]) {
  return marksOf(
    changes.map((change, id) => {
      const [path = '', kind, undone] = change.split(' ').reverse()
      return { id, path, kind: kind as ChangeKind, entry: 'file', undone: undone !== undefined }
    }),
  )
}

const folder = (names: string[], hasMore = false): Listed => ({
  entries: names.map((name) => ({
    name: name.replace('/', ''),
    type: name.endsWith('/') ? 'folder' : 'file',
  })),
  hasMore,
})

const listed = new Map([
  ['', folder(['docs/', 'src/', 'sale.txt'])],
  ['docs', folder([])],
  ['src', folder(['a.js', 'c.js'], true)],
])

function shown(toggled: string[], changedOnly: boolean, ...changes: string[]): string[] {
  return rowsOf({ listed, toggled: new Set(toggled), changedOnly }, marked(...changes)).map(
    ({ level, name, mark, holdsChanges }) =>
      `${' '.repeat(level - 1)}${name}${mark ? ` ${mark}` : holdsChanges ? ' *' : ''}`,
  )
}

test.each([
  [['create a', 'modify a'], 'create'],
  [['modify a', 'delete a'], 'delete'],
  [['delete a', 'create a'], 'modify'],
  [['create a', 'delete a'], undefined],
  [['create a', 'undone delete a'], 'create'],
  [['undone modify a'], undefined],
])('the changes %j come to %s', (changes, kind) => {
  expect(marked(...changes).kinds.get('a')).toBe(kind)
})

test('deleted files keep their places, folders show that they hold changes, and nothing outside shows', () => {
  const changes = ['delete src/b.js', 'modify src/c.js', 'delete old/x.js', 'modify /etc/hosts']
  expect(shown(['src', 'docs'], false, ...changes)).toEqual([
    'docs',
    ' Empty',
    'old *',
    'src *',
    ' a.js',
    ' b.js delete',
    ' c.js modify',
    ' Show more',
    'sale.txt',
  ])
  expect(shown(['old'], true, ...changes)).toEqual(['old *', 'src *', ' b.js delete', ' c.js modify'])
})

test('a changed file that the user has removed is gone, unless it may be further down a long folder', () => {
  expect(shown(['src'], false, 'create new/x.js', 'create y.js', 'create src/z.js')).toEqual([
    'docs',
    'src *',
    ' a.js',
    ' c.js',
    ' z.js create',
    ' Show more',
    'sale.txt',
  ])
})

const rows = rowsOf({ listed, toggled: new Set(['src']), changedOnly: false }, marked())
const at = (name: string) => rows.findIndex((row) => row.name === name)

test.each([
  ['ArrowRight', 'docs', 'toggle'],
  ['ArrowRight', 'src', 'a.js'],
  ['ArrowRight', 'a.js', 'a.js'],
  ['ArrowLeft', 'c.js', 'src'],
  ['ArrowLeft', 'src', 'toggle'],
  ['ArrowLeft', 'sale.txt', 'sale.txt'],
  ['ArrowUp', 'docs', 'docs'],
  ['End', 'docs', 'sale.txt'],
])('%s on %s leads to %s', (key, from, to) => {
  expect(moveFor(key, rows, at(from))).toEqual(to === 'toggle' ? to : { to: at(to) })
})

test('letters lead to a name', () => {
  expect(rowStarting('sa', rows, at('src'))).toBe(at('sale.txt'))
  expect(rowStarting('S', rows, at('sale.txt'))).toBe(at('src'))
  expect(rowStarting('zz', rows, 2)).toBe(2)
})
