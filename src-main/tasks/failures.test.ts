import { expect, test } from 'vitest'
import type { ErrorCode } from '@shared/errors'
import { PlannedSubtask } from '@shared/plan'
import type { Attempt, FailureCategory } from '@shared/tasks'
import type { Check, Verification } from '@shared/verification'
import { TaskConfig } from '../config/schema'
import { failureOf, nextAttempt } from './failures'
import { unstarted } from './graph'

const error = (code: ErrorCode) => ({ error: { kind: 'model', code, message: code } as const })
const failing = (...kinds: Check['kind'][]) => ({
  verification: {
    outcome: 'failed',
    checks: kinds.map((kind) => ({ kind, passed: false })),
    feedback: 'No.',
  } as Verification,
})
const denied = { denied: ['Write a.txt'] }

test.each([
  [{}, undefined],
  [{ answer: 'Three tests FAILED: all fixed now.' }, undefined],
  [denied, undefined],
  [{ answer: '**FAILED:** there is no such API.' }, 'gave_up'],
  [{ answer: 'FAILED: denied', ...denied }, 'denied'],
  [{ answer: 'FAILED: so far', ...error('step_limit') }, 'step_limit'],
  [error('context_overflow'), 'context_overflow'],
  [error('rate_limited'), 'model_busy'],
  [error('auth'), 'model_unavailable'],
  [error('bad_request'), 'other'],
  [failing('verifier', 'syntax', 'files'), 'missing_file'],
  [failing('command', 'syntax'), 'syntax'],
  [{ ...failing('files'), ...denied }, 'denied'],
  [{ ...failing('syntax'), ...denied }, 'syntax'],
  [failing('verifier'), 'criteria'],
])('the most specific category wins (%#)', (evidence, category) => {
  expect(failureOf({ answer: 'Done.', denied: [], ...evidence })?.category).toBe(category)
})

/** The models of all attempts, where each fails in the same way. */
function ladder(category: FailureCategory, tiers: Record<string, number>, model_tier?: number): string {
  const entries = Object.entries(tiers).map(([name, tier]) => [
    name,
    { provider: 'openai', model: name, tier },
  ])
  const config = { models: Object.fromEntries(entries), tasks: TaskConfig.parse({}) }
  const subtask = unstarted(
    PlannedSubtask.parse({ id: 'a', description: 'x', acceptance_criteria: 'y', model_tier }),
  )
  for (let next; (next = nextAttempt(subtask, config, 'own'));)
    subtask.attempts.push({ model: next.model, failure: { category, message: '' } } as Attempt)
  return subtask.attempts.map(({ model }) => model).join(' ')
}

test.each([
  ['criteria', { own: 1, large: 3, medium: 2 }, 'own own medium'],
  ['criteria', { own: 2, peer: 2, small: 1 }, 'own own own'],
  ['stuck', { own: 1, large: 3, medium: 2 }, 'own medium large'],
  ['context_overflow', { own: 2, large: 3 }, 'own large large'],
  ['model_unavailable', { own: 2, large: 3 }, 'own large'],
  ['model_unavailable', { own: 2 }, 'own'],
  ['denied', { own: 2, large: 3 }, 'own own'],
  ['step_limit', { own: 2 }, 'own own'],
] as const)('%s shapes the retries (%#)', (category, tiers, models) => {
  expect(ladder(category, tiers)).toBe(models)
})

test("a plan's model_tier picks the first model, and keeps the task's own where that is of the tier", () => {
  expect(ladder('denied', { own: 2, large: 3 }, 3)).toBe('large large')
  expect(ladder('denied', { peer: 2, own: 2 }, 2)).toBe('own own')
  expect(ladder('denied', { own: 2 }, 3)).toBe('own own')
})
