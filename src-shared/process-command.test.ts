import fc from 'fast-check'
import { expect, test } from 'vitest'
import { parseProcessCommand } from './process-command'

test.each([
  ['', { type: 'show' }],
  ['  LIST ', { type: 'list' }],
  ['off', { type: 'use', process: 'off' }],
  ['use bug-fix', { type: 'use', process: 'bug-fix' }],
  ['use "my files/a b.yaml"', { type: 'use', process: 'my files/a b.yaml' }],
  ['use C:\\My Files\\a.yaml', { type: 'use', process: 'C:\\My Files\\a.yaml' }],
  ['run\nCompare "A"\nwith B', { type: 'run', goal: 'Compare "A"\nwith B' }],
])('/process %j is understood', (words, command) => {
  expect(parseProcessCommand(words)).toEqual(command)
})

test.each([
  ['use', '/process use NAME_OR_PATH'],
  ['run ', '/process run GOAL'],
  ['off now', 'takes nothing'],
  ['list all', 'takes nothing'],
  ['bug-fix', '/process use NAME_OR_PATH'],
])('/process %j says how to put it right', (words, hint) => {
  expect(parseProcessCommand(words)).toEqual({ type: 'mistake', message: expect.stringContaining(hint) })
})

test('any goal is passed on as it was typed', () => {
  const goals = fc.string({ unit: 'binary' }).filter((goal) => goal.trim() !== '')
  fc.assert(
    fc.property(goals, (goal) => {
      expect(parseProcessCommand(`run ${goal}`)).toEqual({ type: 'run', goal: goal.trim() })
    }),
    { seed: 7 },
  )
})
