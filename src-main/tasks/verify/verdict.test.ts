import fc from 'fast-check'
import { expect, test } from 'vitest'
import { ProcessRule } from '@shared/process-definition'
import { findingsOf } from './verdict'

const CITES = ProcessRule.parse({ name: 'cites-sources', severity: 'error' })
const BRIEF = ProcessRule.parse({ name: 'brief' })
const CALM = ProcessRule.parse({ name: 'calm' })

test.each([
  // Criteria are judged, rules, passed, names given → the check passes, warnings
  [false, [CITES], true, undefined, true, 0],
  [false, [CITES], false, undefined, false, 0],
  [false, [CITES], true, ['Cites Sources: none in a.md'], false, 0],
  [false, [CITES, BRIEF], false, ['brief'], true, 1],
  [false, [CITES, BRIEF], false, ['brief', 'something else'], false, 1],
  [false, [BRIEF], false, undefined, undefined, 1],
  [false, [BRIEF, CALM], false, [], undefined, 1],
  [false, [BRIEF, CALM], true, ['brief', 'calm'], undefined, 2],
  [false, [BRIEF], true, undefined, undefined, 0],
  [true, [BRIEF], true, ['brief'], true, 1],
  [true, [BRIEF], false, undefined, false, 0],
])(
  'a verdict is weighed by the severity of its rules (%#)',
  (criteria, rules, passed, broken_rules, holds, count) => {
    const { checks, warnings } = findingsOf(
      { passed, confidence: 0.9, broken_rules },
      { criteria, rules },
      's',
    )
    expect(checks[0]?.passed).toBe(holds)
    expect(warnings).toHaveLength(count)
  },
)

test('a named error always fails, and warnings alone never fail a subtask of tier 1', () => {
  const rules = fc.subarray([CITES, BRIEF, CALM], { minLength: 1 })
  const names = fc.subarray(['cites-sources', 'brief', 'calm', 'other'])
  fc.assert(
    fc.property(rules, names, fc.boolean(), fc.boolean(), (rules, broken_rules, passed, criteria) => {
      const { checks } = findingsOf({ passed, confidence: 1, broken_rules }, { criteria, rules }, 's')
      const fails = checks.some((check) => !check.passed)
      if (rules.includes(CITES) && broken_rules.includes(CITES.name)) expect(fails).toBe(true)
      if (!rules.includes(CITES) && !criteria) expect(fails).toBe(false)
    }),
    { seed: 7 },
  )
})
