import fc from 'fast-check'
import { expect, test } from 'vitest'
import { PlannedSubtask, planProblems } from './plan'

const subtask = (id: string, depends_on: string[] = [], more = {}) =>
  PlannedSubtask.parse({ id, description: 'Do it.', acceptance_criteria: 'Done.', depends_on, ...more })

test.each([
  [[], 'no subtasks'],
  [[subtask('a'), subtask('a')], '"a" is used more than once'],
  [[subtask('a', ['x'])], 'unknown subtask "x"'],
  [[subtask('a', ['a'])], 'cycle: a → a'],
  [[subtask('z', ['a']), subtask('a', ['b']), subtask('b', ['a'])], 'cycle: a → b → a'],
  [[subtask(' ')], 'has no id'],
  [[subtask('a\nSubtask: b')], 'one line'],
  [[subtask('a', [], { acceptance_criteria: ' ' })], 'no acceptance criteria'],
  [[subtask('a', [], { expected_files: ['../x'] })], 'within the workspace'],
  [[subtask('a', [], { expected_files: ['C:\\x'] })], 'within the workspace'],
  [Array.from({ length: 101 }, (_, n) => subtask(`s${n}`)), 'may have 100'],
])('a plan that cannot run is told why (%#)', (plan, reason) => {
  expect(planProblems(plan)).toEqual([expect.stringContaining(reason)])
})

test('a plan is accepted exactly where its subtasks can be put in an order', () => {
  const graphs = fc.array(fc.uniqueArray(fc.nat(5), { maxLength: 2 }), { minLength: 6, maxLength: 6 })
  const outcomes = new Set<boolean>()
  fc.assert(
    fc.property(graphs, (needs) => {
      const done = new Set<number>()
      for (let round = 0; round < needs.length; round++)
        for (const [n, own] of needs.entries()) if (own.every((m) => done.has(m))) done.add(n)
      const plan = needs.map((own, n) => subtask(String(n), own.map(String)))
      expect(planProblems(plan).length === 0).toBe(done.size === needs.length)
      outcomes.add(done.size === needs.length)
    }),
    { seed: 6, numRuns: 400 },
  )
  expect(outcomes.size).toBe(2)
})
