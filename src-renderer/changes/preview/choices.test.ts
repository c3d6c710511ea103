import type { Conflict, UndoResult } from '@shared/changes'
import { expect, test } from 'vitest'
import { type Plan, plannedPaths } from '../plan'
import {
  awaitsChoice,
  type Choices,
  editableText,
  includeUncertain,
  NO_CHOICES,
  requestFor,
  settle,
  tick,
  withContents,
} from './choices'

function dryRun(paths: string[], rest: Partial<UndoResult> = {}): UndoResult {
  const files = paths.map(
    (path) => ({ path, kind: 'modify', entry: 'file', merged: false, certainty: 'exact' }) as const,
  )
  return {
    status: 'preview',
    changes: [],
    files,
    conflicts: [],
    uncertain: [],
    damaged: [],
    not_covered: [],
    ...rest,
  }
}

const planOf = (certain: UndoResult, withUncertain = certain): Plan => ({
  certain,
  withUncertain,
  changes: [],
})
const request = (plan: Plan, choices: Choices, drafts = new Map<string, string>()) =>
  requestFor({ turn: 1 }, plannedPaths(plan, choices.included), choices, drafts)
const at = (plan: Plan, path: string) => plannedPaths(plan).find((planned) => planned.path === path)!

const CONFLICT: Conflict = {
  path: 'a',
  reason: 'Edited since.',
  current: { type: 'text', text: 'mine' },
  restored: { type: 'text', text: 'old' },
  fingerprint: 'first',
}
const UNCERTAIN = planOf(
  dryRun(['both', 'sure'], { uncertain: ['both', 'unsure'] }),
  dryRun(['both', 'sure', 'unsure']),
)

test('unticking a folder leaves out what is in it, and no neighbour with a like name', () => {
  const plan = planOf(dryRun(['src-old', 'src/b/c', 'src', 'src/b']))
  const paths = plannedPaths(plan)
  expect(paths.map(({ path }) => path)).toEqual(['src', 'src/b', 'src/b/c', 'src-old'])
  const choices = tick(NO_CHOICES, withContents(paths, at(plan, 'src')), false)
  expect(request(plan, choices).resolutions).toEqual(
    ['src', 'src/b', 'src/b/c'].map((path) => ({ path, choice: 'keep' })),
  )
})

test('a folder that only goes with its files is left out by keeping those', () => {
  const result = dryRun(['docs', 'docs/new.md'])
  result.files[0]!.entry = 'directory'
  const plan = planOf(result)
  const choices = tick(NO_CHOICES, plannedPaths(plan), false)
  expect(request(plan, choices).resolutions).toEqual([{ path: 'docs/new.md', choice: 'keep' }])
})

test('uncertain changes are taken only where they were chosen', () => {
  expect(request(UNCERTAIN, NO_CHOICES)).toEqual({ turn: 1, resolutions: [] })
  expect(request(UNCERTAIN, tick(NO_CHOICES, plannedPaths(UNCERTAIN), true))).toEqual({
    turn: 1,
    resolutions: [],
  })

  const chosen = includeUncertain(tick(NO_CHOICES, [at(UNCERTAIN, 'unsure')], true), 'both', true)
  expect(request(UNCERTAIN, chosen).include_uncertain).toEqual(['both', 'unsure'])
  expect(request(UNCERTAIN, tick(chosen, plannedPaths(UNCERTAIN), false))).toEqual({
    turn: 1,
    resolutions: ['both', 'sure'].map((path) => ({ path, choice: 'keep' })),
  })
})

test('the conflict of an uncertain path needs a choice only once the path is ticked', () => {
  const plan = planOf(dryRun([], { uncertain: ['a'] }), dryRun(['a'], { conflicts: [CONFLICT] }))
  const waiting = (choices: Choices) =>
    plannedPaths(plan, choices.included).filter((planned) => awaitsChoice(planned, choices))
  expect(waiting(NO_CHOICES)).toEqual([])
  expect(waiting(tick(NO_CHOICES, [at(plan, 'a')], true))).toHaveLength(1)
})

test('a damaged path is kept, even if all are ticked', () => {
  const plan = planOf(dryRun(['a'], { damaged: ['b'] }))
  expect(request(plan, tick(NO_CHOICES, plannedPaths(plan), true)).resolutions).toEqual([
    { path: 'b', choice: 'keep' },
  ])
})

test('an edit holds for the content that was shown, also an empty one', () => {
  const plan = planOf(dryRun(['a'], { conflicts: [CONFLICT] }))
  const choices = settle(NO_CHOICES, CONFLICT, 'edit')
  expect(request(plan, choices, new Map([['a', '']])).resolutions).toEqual([
    { path: 'a', choice: 'edit', text: '', fingerprint: 'first' },
  ])
  expect(awaitsChoice(at(plan, 'a'), choices)).toBe(false)
  const moved = planOf(dryRun(['a'], { conflicts: [{ ...CONFLICT, fingerprint: 'second' }] }))
  expect(awaitsChoice(at(moved, 'a'), choices)).toBe(true)
})

test.each<[Conflict['restored'], string | null]>([
  [{ type: 'text', text: 'old' }, 'old'],
  [{ type: 'absent' }, 'mine'],
  [{ type: 'other', description: 'Folder' }, null],
])('editing a conflict whose restored side is %o starts with %s', (restored, text) => {
  expect(editableText({ ...CONFLICT, restored })).toBe(text)
})
