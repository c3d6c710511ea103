import fc from 'fast-check'
import { expect, test } from 'vitest'
import type { Check } from '@shared/verification'
import { conclude } from './conclude'

const SETTINGS = { voters: 3, proceed_above: 0.8 }

const check = (kind: Check['kind'], passed = true, confidence = 1): Check => ({
  kind,
  passed,
  confidence,
  detail: kind,
})
const FILES = [check('files'), check('syntax')]
/** A negative number is a vote against. */
const votes = (numbers: number[]): Check[] =>
  numbers.map((each) => check('verifier', each > 0, Math.abs(each)))

test.each([
  [1, [], [], 'unchecked', 1, null],
  [1, FILES, [], 'passed', 1, 1],
  [2, [], [0.9], 'passed', 2, 0.9],
  [2, [], [0.8], 'doubtful', 2, 0.8],
  [2, FILES, [0.1], 'doubtful', 2, 0.181818],
  [2, [...FILES, check('command')], [0.05], 'doubtful', 2, 0.173913],
  [2, FILES, [], 'unverified', 1, 0.5],
  [2, [], [-0.1], 'failed', 2, 0.5],
  [3, [], [0.8, 0.8, 0.8], 'doubtful', 3, 0.8],
  [3, [], [1, 1, -1], 'doubtful', 3, 0.666667],
  [3, [], [1, -1, -1], 'failed', 3, 0.333333],
  [3, [], [0.9, 0.9], 'passed', 3, 0.9],
  [3, [], [1, -1], 'unverified', 2, 0.5],
  [3, FILES, [1], 'unverified', 2, 0.5],
  [3, [], [-1], 'failed', 2, 0],
])('tier %i, case %#', (tier, checks, cast, outcome, tier_completed, confidence) => {
  const result = conclude(tier, { checks, skips: [] }, { checks: votes(cast), skips: [] }, SETTINGS)
  expect(result).toMatchObject({ outcome, tier_attempted: tier, tier_completed, confidence })
})

test('a tied vote is in doubt, however low the threshold', () => {
  const verdicts = { checks: votes([1, -1]), skips: [] }
  expect(conclude(3, { checks: [], skips: [] }, verdicts, { voters: 2, proceed_above: 0.1 })).toMatchObject({
    outcome: 'doubtful',
    feedback: expect.stringContaining('The vote is tied.'),
  })
})

test('nothing passes that was skipped, fell short of its tier, or failed a check', () => {
  const outcomes = fc.array(fc.boolean(), { maxLength: 3 })
  const numbers = fc.array(fc.integer({ min: -10, max: 10 }), { maxLength: 3 })
  const holds = (tier: number, passes: boolean[], skip: boolean, tenths: number[]): void => {
    const mechanical = { checks: passes.map((passed) => check('files', passed)), skips: skip ? ['Why'] : [] }
    const cast = votes(tenths.slice(0, [0, 1, 3][tier - 1]).map((each) => each / 10))
    const result = conclude(tier, mechanical, { checks: cast, skips: [] }, SETTINGS)
    const isClean = !skip && !passes.includes(false) && result.tier_completed === tier
    expect(result.outcome !== 'passed' || (isClean && Number(result.confidence) > 0.8)).toBe(true)
    expect(result.skipped).toBe(result.outcome === 'unverified')
    expect(!result.skipped || result.confidence === 0.5).toBe(true)
  }
  fc.assert(fc.property(fc.integer({ min: 1, max: 3 }), outcomes, fc.boolean(), numbers, holds), {
    seed: 6,
    numRuns: 1000,
  })
})
