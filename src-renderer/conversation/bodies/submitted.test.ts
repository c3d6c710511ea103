import { expect, test } from 'vitest'
import { feedbackIn, planIn } from './submitted'

test('a plan that was sent back still shows what it has', () => {
  const subtasks = [
    { id: 'a', acceptance_criteria: 'It runs.', depends_on: 7 },
    { acceptance_criteria: ['x', 'y'] },
  ]
  expect(planIn(JSON.stringify({ subtasks }))).toEqual([
    { id: 'a', description: '', depends_on: [], acceptance_criteria: ['It runs.'], expected_files: [] },
    { id: '', description: '', depends_on: [], acceptance_criteria: ['x', 'y'], expected_files: [] },
  ])
})

test.each(['', '{"subtasks": [', 'null', '[]'])('of the arguments %j nothing is shown', (json) => {
  expect([planIn(json), feedbackIn(json)]).toEqual([[], undefined])
})
