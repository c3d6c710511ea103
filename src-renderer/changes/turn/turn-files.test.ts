import type { Change } from '@shared/changes'
import { expect, test } from 'vitest'
import { filesOf, isOnDisk } from './turn-files'

const changesOf = (...some: [Change['kind'], string, Partial<Change>?][]): Change[] =>
  some.map(([kind, path, more], id) => ({
    ...{ id, session_id: 's', turn: 1, call_id: 'c', tool: 'edit_file', path, kind, entry: 'file' as const },
    ...{ undone: false, certainty: 'exact' as const, not_covered: [], created_at: 0, ...more },
  }))

test('each path is listed once, by what became of it, and what Loom wrote comes first', () => {
  const files = filesOf(
    changesOf(
      ['create', 'built', { entry: 'directory', certainty: 'seen_during' }],
      ['create', 'built/a.js', { certainty: 'seen_during' }],
      ['create', 'empty', { entry: 'directory', certainty: 'seen_during' }],
      ['create', 'new'],
      ['modify', 'new'],
      ['create', 'scratch'],
      ['delete', 'scratch'],
      ['delete', 'again'],
      ['create', 'again'],
      ['modify', 'gone'],
      ['delete', 'gone'],
      ['modify', 'reverted', { tool: 'review' }],
    ),
  )
  expect(files.map(({ kind, path }) => `${kind} ${path}`)).toEqual([
    'create new',
    'modify again',
    'delete gone',
    'create built/a.js',
    'create empty',
  ])
  expect(files.filter(isOnDisk).map(({ path }) => path)).toEqual(['new', 'again', 'built/a.js'])
})

test('an uncertain change counts only where its path has no other', () => {
  const uncertain = { certainty: 'uncertain' } as const
  const files = filesOf(
    changesOf(['modify', 'a', { undone: true }], ['modify', 'a', uncertain], ['modify', 'log', uncertain]),
  )
  expect(files).toMatchObject([
    { path: 'a', undone: true, uncertain: false },
    { path: 'log', undone: false, uncertain: true },
  ])
})
