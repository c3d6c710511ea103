import { expect, test, vi } from 'vitest'
import type { TaskView } from '@shared/tasks'
import type { Step } from '../../../e2e/model-server'
import { call } from '../testing/fixture'
import { startProcessTask } from '../testing/process-task'
import { startTask, type TaskOptions } from '../testing/task-driver'
import { submitPlan, submitVerdict } from '../testing/task-script'

const RUNAWAY = vi.hoisted(() => '^(a+)+$')

// The real search, which is only spared the five seconds that this one pattern would take.
vi.mock('../../processes/format/regex', async (original) => {
  const real = await original<typeof import('../../processes/format/regex')>()
  const firstMatch: typeof real.firstMatch = (source, text, signal) =>
    real.firstMatch(source, text, signal, source === RUNAWAY ? 50 : undefined)
  return { ...real, firstMatch }
})

const DONE: Step = { text: 'Done.' }
const NO_GAPS = {
  name: 'no-gaps',
  type: 'regex',
  check: '(?i)\\[tbd\\]',
  target: 'deliverables',
  severity: 'error',
}
const CITES = {
  name: 'cites',
  check: 'Does each claim have a source?',
  target: 'deliverables',
  severity: 'error',
}
const BRIEF = { name: 'brief', check: 'Is the answer short?' }

const writes = (content: string): Step => ({ calls: [call.write('a.md', content)] })
const naming = (passed: boolean, broken_rules: string[], feedback: string): Step => ({
  calls: [{ name: 'submit_verdict', arguments: { passed, confidence: 0.95, feedback, broken_rules } }],
})

/** One phase, `a`, which delivers a.md. */
function startWith(
  rules: object[],
  script: Parameters<typeof startTask>[0],
  verification_tier = 1,
  options: TaskOptions = {},
) {
  const phases = [{ id: 'a', verification_tier, deliverables: ['a.md'] }]
  const processes = { 'p.yaml': { name: 'p', phases, verification: { rules } } }
  return startTask(
    { planner: [submitPlan({ id: 'a' })], ...script },
    { processes, request: { process: 'p' }, ...options },
  )
}

const resultsOf = ({ subtasks }: TaskView, index = 0) =>
  subtasks[index]?.attempts.map(({ verification }) => verification) ?? []

test('a regex error goes back with its place before any vote, and a regex warning is only reported', async () => {
  const hedge = { name: 'sure', description: 'Say what is so.', type: 'regex', check: 'probably' }
  const { task, sent } = await startWith(
    [NO_GAPS, hedge],
    {
      a: [
        writes('Price\n[TBD]\n'),
        DONE,
        writes('Price\n4 EUR, probably\n'),
        { text: 'Done.\nIt is probably right.' },
      ],
      verifier: () => submitVerdict(true, 1),
    },
    3,
    { interactive: true },
  )
  const ended = await task.ended()

  expect(sent.of('a').at(-1)?.messages[0]?.text).toContain(
    'The rule "no-gaps" is broken. a.md, line 2, has "[TBD]".',
  )
  expect(sent.of('verifier')).toHaveLength(3)
  const warning = 'The rule "sure" (Say what is so) is broken. The answer, line 2, has "probably".'
  expect(resultsOf(ended)).toMatchObject([{ outcome: 'failed' }, { outcome: 'passed', warnings: [warning] }])
  expect(ended.report).toContain('Say what is so')
})

test('rules hold for a subtask that is no phase, and for what it wrote in an expected folder', async () => {
  const { task, sent } = await startWith([NO_GAPS], {
    planner: [submitPlan({ id: 'extra', expected_files: ['out'] })],
    extra: [
      { calls: [call.write('out/b.md', '[tbd]')] },
      DONE,
      { calls: [call.write('out/b.md', 'B')] },
      DONE,
    ],
  })
  expect(resultsOf(await task.ended())).toMatchObject([{ outcome: 'failed' }, { outcome: 'passed' }])
  expect(sent.of('extra').at(-1)?.messages[0]?.text).toContain('out/b.md, line 1, has "[tbd]"')
  expect(sent.of('verifier')).toEqual([])
})

test('a pattern that runs away leaves the subtask unverified, and says so', async () => {
  const { task } = await startWith([{ ...NO_GAPS, check: RUNAWAY }], {
    a: [writes(`${'a'.repeat(60)}!`), DONE],
  })
  const ended = await task.ended()
  expect(ended).toMatchObject({ status: 'completed', unverified: ['a'] })
  expect(resultsOf(ended)[0]?.feedback).toMatch(/"no-gaps" was not checked in full.*a\.md.*time limit/)
})

test('an llm error brings a verifier at tier 1, whose plain or named verdict sends the work back', async () => {
  const { task, sent } = await startWith(
    [CITES],
    {
      a: [writes('Sales rose.'), { text: 'Trust me.' }],
      verifier: [
        submitVerdict(false, 0.9, 'No source.'),
        naming(true, ['cites'], 'Still none.'),
        submitVerdict(true, 0.95),
      ],
    },
    1,
    { tasks: { retries: 2 } },
  )
  const ended = await task.ended()

  expect(resultsOf(ended).map((result) => result?.outcome)).toEqual(['failed', 'failed', 'passed'])
  const brief = sent.of('verifier')[0]?.messages[0]?.text
  expect(brief).toContain('cites (error), on a.md:\n> Does each claim have a source?')
  expect(brief).toContain('> Sales rose.')
  expect(brief).not.toContain('Trust me.')
  expect(sent.of('a').at(-1)?.messages[0]?.text).toContain('The rule "cites" is broken. Still none.')
})

test('an llm warning is judged on the answer, and fails nothing however the verifier votes', async () => {
  const { task, sent } = await startWith([BRIEF], {
    a: [writes('A'), { text: 'A long story.' }],
    verifier: [submitVerdict(false, 0.1, 'It rambles.')],
  })
  expect(resultsOf(await task.ended())).toMatchObject([
    { outcome: 'passed', tier_completed: 1, warnings: ['The rule "brief" is broken. It rambles.'] },
  ])
  expect(sent.of('verifier')[0]?.messages[0]?.text).toContain('> A long story.')
})

test.each([
  ['names only a warning', naming(false, ['brief'], 'It rambles.')],
  ['names no rule', submitVerdict(false, 0.95, 'It rambles.')],
])('where a verdict against %s, a verifier that hears of no warning decides', async (_, against) => {
  const unmet = submitVerdict(false, 0.95, 'No price.')
  const { task, sent } = await startWith(
    [BRIEF],
    { a: [writes('A'), DONE], verifier: [against, unmet, against, submitVerdict(true, 0.95)] },
    2,
  )
  expect(resultsOf(await task.ended())).toMatchObject([
    { outcome: 'failed', feedback: expect.stringContaining('No price.') },
    { outcome: 'passed', tier_completed: 2, warnings: ['The rule "brief" is broken. It rambles.'] },
  ])
  const heard = sent.of('verifier').map(({ messages }) => messages[0]?.text.includes(BRIEF.check))
  expect(heard).toEqual([true, false, true, false])
})

test.each([
  ['a deliverable that it changes', [{ id: 'a', deliverables: ['./a.md'] }], 'a.md'],
  ['all that it writes, where the process declares no deliverable', [], 'notes.md'],
])('a rule on deliverables holds a subtask with no expected file to %s', async (_, phases, named) => {
  const { task } = await startProcessTask(
    { phases, verification: { rules: [NO_GAPS] } },
    {
      planner: [submitPlan({ id: 'polish' })],
      polish: [{ calls: [call.write('a.md', '[TBD]'), call.write('notes.md', '[TBD]')] }, DONE],
    },
    { tasks: { retries: 0, replans: 0 } },
  )
  const [result] = resultsOf(await task.ended())
  expect(result).toMatchObject({ outcome: 'failed', feedback: expect.stringContaining(`${named}, line 1`) })
  expect(result?.feedback.includes('notes.md')).toBe(phases.length === 0)
})

test('a rule that no verifier judged is named, and a subtask with no file is not asked about files', async () => {
  const { task, sent } = await startWith([CITES], {
    planner: [submitPlan({ id: 'a' }, { id: 'look' })],
    a: [writes('A'), DONE],
  })
  const ended = await task.ended()
  expect(ended.unverified).toEqual(['a'])
  expect(resultsOf(ended)[0]?.feedback).toContain('These rules were not checked: cites.')
  expect(resultsOf(ended, 1)).toMatchObject([{ outcome: 'unchecked' }])
  expect(sent.of('verifier').filter(({ messages }) => messages[0]?.text.includes('Do look.'))).toEqual([])
})
