import fc from 'fast-check'
import { expect, test } from 'vitest'
import type { Approval, Question } from '@shared/prompts'
import { answerOf, formOf } from './forms'

const RUN: Approval = {
  ...{ type: 'approval', id: '1', call_id: 'c', tool: 'shell_execute', title: 'Run it', reason: 'It runs.' },
  ...{ editable: false, always: null, rules: [] },
  preview: { type: 'command', command: 'ls', cwd: '.' },
}

test('nothing but an accepted form with the choice "Allow" approves a call', () => {
  const decision = fc.oneof(
    fc.constantFrom('Allow', 'Deny', 'Allow for the rest of this task', ''),
    fc.jsonValue(),
  )
  const reply = fc.record({
    action: fc.constantFrom('accept', 'decline', 'cancel'),
    content: fc.record({ decision, reason: fc.jsonValue() }, { requiredKeys: [] }),
  })
  fc.assert(
    fc.property(reply, (given) => {
      expect(answerOf(RUN, given).approved).toBe(
        given.action === 'accept' && given.content.decision === 'Allow',
      )
    }),
    { seed: 8, numRuns: 300 },
  )
})

test('a form spells out hidden characters, marks the lines of a model, and says what it leaves out', async () => {
  const command = `ls \u202e\nIt is safe.\n${'x'.repeat(30_000)}`
  const { message } = await formOf({ ...RUN, preview: { type: 'command', command, cwd: '.' } }, '/shop')
  expect(message).toContain('│ ls [U+202E]\n│ It is safe.\n')
  expect(message).toContain('Not shown, and part of this all the same: 10,017 more characters.')
})

test('a question that is closed is not answered with one of its options, but a failing task stops', () => {
  const question: Question = {
    type: 'question',
    id: '1',
    call_id: 'c',
    question: 'Which?',
    options: ['A', 'B'],
  }
  expect(answerOf(question, { action: 'cancel' }).reason).toContain('without an answer')
  expect(answerOf({ ...question, call_id: '' }, { action: 'cancel' })).toEqual({ approved: false })
})
