import type { Change, WatchedCall } from '@shared/changes'
import { expect, test } from 'vitest'
import { actionFor, byMaker, groupChanges } from './groups'

function change(turn: number, call_id: string, rest: Partial<Change> = {}): Change {
  const facts = { id: 1, session_id: 's', tool: 'shell_execute', path: 'a', not_covered: [], created_at: 0 }
  return {
    ...facts,
    turn,
    call_id,
    kind: 'modify',
    entry: 'file',
    undone: false,
    certainty: 'seen_during',
    ...rest,
  }
}

function watched(turn: number, call_id: string, title: string, ...not_covered: string[]): WatchedCall {
  return { id: 1, turn, call_id, tool: 'shell_execute', title, not_covered }
}

test('each call is listed in its own turn, also where the model used its id before', () => {
  const { turns } = groupChanges(
    [change(1, 'a'), change(1, 'a'), change(2, 'a')],
    [watched(1, 'a', 'Run make'), watched(2, 'a', 'Run fmt')],
  )
  expect(turns.map(({ calls }) => calls.map(({ title, changes }) => [title, changes.length]))).toEqual([
    [['Run fmt', 1]],
    [['Run make', 2]],
  ])
})

test('a command without changes is listed only if something was not covered', () => {
  const { turns } = groupChanges(
    [],
    [watched(1, 'a', 'Run ls'), watched(2, 'b', 'Run npm i', 'x'), watched(2, 'b', 'Run npm i', 'x', 'y')],
  )
  expect(turns).toMatchObject([{ turn: 2, calls: [{ title: 'Run npm i', notCovered: ['x', 'y'] }] }])
})

test('commands are listed in the order in which they ran, with changes or without', () => {
  const { turns } = groupChanges(
    [change(1, 'c')],
    ['a', 'b', 'c', 'd'].map((id) => watched(1, id, id, 'gap')),
  )
  expect(turns[0]?.calls.map(({ title }) => title)).toEqual(['a', 'b', 'c', 'd'])
})

test.each<[string, Partial<Change>[], string]>([
  ['partly undone', [{ undone: true }, {}], 'undo'],
  ['undone', [{ undone: true }], 'redo'],
  ['undone but for what is uncertain', [{ undone: true }, { certainty: 'uncertain' }], 'redo'],
  ['all uncertain', [{ certainty: 'uncertain' }], 'undo'],
])('the button of a turn that is %s', (_, changes, action) => {
  const { turns } = groupChanges(
    changes.map((rest) => change(1, 'a', rest)),
    [],
  )
  expect(turns.map(actionFor)).toEqual([action])
})

test('what helpers changed at once is sorted by helper, and summed under the call that started each', () => {
  const { turns, started } = groupChanges(
    [
      change(1, 'own/1'),
      change(1, 'a/x', { made_by: 'Sub-agent: Fix' }),
      change(1, 'b/x', { made_by: 'Sub-agent: Fix' }),
      change(1, 'a/y', { made_by: 'Sub-agent: Fix' }),
      change(1, 't/docs/s1/x', { made_by: 'Subtask docs', subtask: 'docs' }),
      change(1, 't/code/s2/x', { made_by: 'Subtask code', subtask: 'code' }),
      change(1, 't/docs/s3/x/y', { made_by: 'Subtask docs, sub-agent: Look', subtask: 'docs' }),
      change(1, 'last'),
    ],
    [watched(1, 'a/y', 'Run make', 'build/ is ignored')],
  )
  expect(byMaker(turns[0]?.calls ?? []).map(({ maker, changes }) => [maker, changes.length])).toEqual([
    [undefined, 1],
    [{ name: 'Sub-agent: Fix', scope: { turn: 1, call: 'a' } }, 2],
    [{ name: 'Sub-agent: Fix', scope: { turn: 1, call: 'b' } }, 1],
    [{ name: 'Subtask docs', scope: { turn: 1, call: 't', subtask: 'docs' } }, 2],
    [{ name: 'Subtask code', scope: { turn: 1, call: 't', subtask: 'code' } }, 1],
    [undefined, 1],
  ])
  expect(
    [...started.values()].map((group) => [group.callId, group.changes.length, group.notCovered]),
  ).toEqual([
    ['a', 2, ['build/ is ignored']],
    ['b', 1, []],
    ['t', 3, []],
  ])
})
