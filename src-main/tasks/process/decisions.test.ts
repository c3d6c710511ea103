import fc from 'fast-check'
import { expect, test } from 'vitest'
import { PlannedSubtask, withDependents } from '@shared/plan'
import { Phase } from '@shared/process-definition'
import type { ModelConfig } from '@shared/settings'
import type { Subtask } from '@shared/tasks'
import { blockedIn, readyIn, unstarted } from '../graph'
import { entriesIn } from '../memory/entries'
import { judgePlan } from './conform'
import { declaredPlan, modelForPhase, type Phases, withPhase } from './phases'

const planned = (id: string, ...depends_on: string[]): PlannedSubtask =>
  PlannedSubtask.parse({ id, depends_on, description: `Do ${id}.`, acceptance_criteria: 'Done.' })

/** Phases with no cycle, in any order. */
const anyPhases = fc
  .array(
    fc.record({
      after: fc.array(fc.nat(), { maxLength: 3 }),
      is_synthesis: fc.boolean(),
      description: fc.constantFrom('', ' ', 'Ask.'),
      acceptance_criteria: fc.constantFrom('', 'Sourced.\n'),
      deliverables: fc.constantFrom([], ['a.md — a note']),
    }),
    { minLength: 1, maxLength: 9 },
  )
  .map((all) =>
    all.map(({ after, ...rest }, at) =>
      Phase.parse({ ...rest, id: `p${at}`, depends_on: at > 0 ? after.map((n) => `p${n % at}`) : [] }),
    ),
  )
  .chain((phases) => fc.shuffledSubarray(phases, { minLength: phases.length }))

const STRICT: Phases = {
  phase_mode: 'strict',
  phases: [{ id: 'a' }, { id: 'b' }, { id: 'c', depends_on: ['a', 'b'] }].map((each) => Phase.parse(each)),
}
const [A, B] = [planned('a'), planned('b')]

test.each<[string, PlannedSubtask[], string[]]>([
  ['another order', [planned('c', 'b', 'a', 'b'), B, A], []],
  ['a missing phase', [A, B], ['The phase "c" is missing.']],
  ['too few dependencies', [A, B, planned('c', 'a')], ['"c" must depend on "a", "b", but depends on "a".']],
  [
    'too many',
    [A, planned('b', 'a'), planned('c', 'a', 'b')],
    ['"b" must depend on nothing, but depends on "a".'],
  ],
  ['a phase twice', [A, A, B, planned('c', 'a', 'b')], ['Duplicate id: "a" is used more than once.']],
])('a strict process judges %s', (_, plan, problems) => {
  expect(judgePlan(STRICT, plan).problems).toEqual(problems)
  expect(judgePlan({ ...STRICT, phase_mode: 'guided' }, plan.slice(-3)).problems).toEqual([])
})

test('a strict replan may repeat what stays, and keeps a dependency that has failed', () => {
  const kept: Subtask[] = [{ ...unstarted(A), status: 'failed' }]
  const { plan, problems } = judgePlan(STRICT, [{ ...A, description: 'Other.' }, B, planned('c', 'a', 'b')], {
    kept,
    open: [],
  })
  expect([plan.map(({ id }) => id), problems]).toEqual([['b', 'c'], []])
})

test('the declared phases always conform, and taking on a phase twice changes nothing', () => {
  const property = fc.property(anyPhases, (phases) => {
    const process: Phases = { phase_mode: 'strict', phases }
    expect(judgePlan(process, declaredPlan(process))).toEqual({ plan: declaredPlan(process), problems: [] })
    const once = withPhase(process, planned('p0'))
    expect(withPhase(process, once)).toEqual(once)
  })
  fc.assert(property, { seed: 1 })
})

test('in any graph and with any failures, a synthesis starts after the rest has ended, and nothing is left waiting', () => {
  const property = fc.property(anyPhases, fc.infiniteStream(fc.nat()), (phases, dice) => {
    const roll = (sides: number): number => dice.next().value % sides
    const plan = declaredPlan({ phase_mode: 'guided', phases }).map(unstarted)
    const later = withDependents(
      phases,
      phases.filter((each) => each.is_synthesis).map(({ id }) => id),
    )
    const having = (...statuses: string[]): Subtask[] =>
      plan.filter(({ status }) => statuses.includes(status))
    for (;;) {
      for (const subtask of blockedIn(plan)) subtask.status = 'skipped'
      for (const subtask of readyIn(plan)) {
        if (subtask.is_synthesis)
          expect(having('pending', 'running').filter(({ id }) => !later.has(id))).toEqual([])
        subtask.status = 'running'
      }
      const ending = having('running')[roll(having('running').length)]
      if (!ending) break
      ending.status = roll(4) === 0 ? 'failed' : 'completed'
    }
    expect(having('pending')).toEqual([])
    const lost = withDependents(
      plan,
      having('failed').map(({ id }) => id),
    )
    expect(having('skipped').filter(({ id }) => !lost.has(id))).toEqual([])
  })
  fc.assert(property, { seed: 1, numRuns: 500 })
})

test.each<[Record<string, number | undefined>, number, string]>([
  [{ own: undefined }, 3, 'own'],
  [{ own: 3 }, 1, 'own'],
  [{ other: undefined, own: undefined }, 1, 'own'],
  [{ other: undefined, own: 3 }, 2, 'own'],
  [{ other: undefined, own: 1 }, 2, 'own'],
  [{ other: 2, own: 2 }, 2, 'own'],
  [{ other: 1, own: undefined }, 1, 'other'],
  [{ other: 3, own: undefined }, 3, 'other'],
  [{ other: 2, own: 1 }, 3, 'other'],
])('with the tiers %j, a phase of tier %i runs on %s', (tiers, tier, expected) => {
  const models = Object.entries(tiers).map(([name, own]) => [name, { tier: own } as ModelConfig] as const)
  expect(modelForPhase(Object.fromEntries(models), tier, 'own')).toBe(expected)
})

test.each([
  ['- **Unit prices**: 4.50', 'unit_price', '4.50'],
  ['{"status": ["Acme is late"]}', 'status', 'Acme is late'],
  ['[{"type": "C++ (API)", "text": "Acme has one"}]', 'c++ (api)', 'Acme has one'],
])("an extractor's %s is an entry of a type that the process adds", (reply, type, text) => {
  expect(entriesIn(reply, [type])).toEqual([{ type, text }])
  expect(entriesIn(reply)).toEqual([])
})
