import { PlannedSubtask } from '@shared/plan'
import { expect, test } from 'vitest'
import { blankSubtask, draftOfPlan, draftProblems, planOfDraft, withoutSubtask } from './plan-draft'

const PLAN = Object.entries({ a: [], b: ['a'], c: ['b'] }).map(([id, depends_on]) =>
  PlannedSubtask.parse({
    ...{ id, depends_on, description: 'Do it.', acceptance_criteria: 'Done.' },
    ...{ expected_files: ['a b.txt', 'c,d.txt'], model_tier: 2 },
  }),
)
const DRAFT = draftOfPlan(PLAN)

test('a plan that is not edited runs as it was planned', () => {
  expect(planOfDraft(DRAFT)).toEqual(PLAN)
  expect(draftProblems(DRAFT)).toEqual([])
})

test('removing a subtask keeps the order of the others', () => {
  const rest = DRAFT.filter(({ id }) => id === 'b').flatMap((gone) => withoutSubtask(DRAFT, gone))
  expect(planOfDraft(rest).map(({ id, depends_on }) => [id, depends_on])).toEqual([
    ['a', []],
    ['c', ['a']],
  ])
})

test('blank fields and passed limits are named before the plan is sent', () => {
  const added = {
    ...blankSubtask(DRAFT),
    description: ' ',
    acceptance_criteria: 'x',
    files: 'f\n'.repeat(101),
  }
  expect(draftProblems([...DRAFT, added])).toEqual([
    '"subtask-4" has no description.',
    expect.stringMatching(/^"subtask-4", expected files: .*100/),
  ])
})
