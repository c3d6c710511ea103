import { expect, test } from 'vitest'
import { deliverablesOf } from '@shared/process-definition'
import { tempFolder } from '../testing/temp'
import { listProcesses } from './catalog'
import { compilePattern } from './format/regex'

const PEM = '-----BEGIN PRIVATE KEY-----'

/** For each regex rule, what must break it and then what must not. */
const SAMPLES: Record<string, [string[], string[]]> = {
  'no-placeholders': [
    ['Price: [TBD]', '[insert source here]', '[todo]'],
    [
      'The launch date is TBD, says their page.',
      'Hi [insert name],',
      '[Todo](https://todo.test)',
      'See [1].',
    ],
  ],
  'a-real-target': [
    ['Our target audience is everyone.', 'Target market: anyone\n'],
    ['The target market is anyone who commutes by bicycle.', 'Not everyone is a target customer.'],
  ],
  'no-stand-in-links': [
    ['[1] https://example.com/study', 'See http://www.example.org.'],
    ['https://example.community/a', 'https://example.com.au/', 'RFC 2606 reserves example.com.'],
  ],
  'named-authorities': [
    ['Studies show that it works.'],
    ['Two studies show a fall of 4% [2].', 'Both studies show this (trial.pdf, page 4).'],
  ],
  'there-is-always-a-rival': [['We have no real competitors.'], ['We have no competitors in Tyrol yet.']],
  'earned-share': [
    ['If we capture just 1% of it'],
    ['Two sellers can win 1% of it.', 'If we win 40 clinics'],
  ],
  'no-failed-sums': [
    ['margin,2023,#DIV/0!,%', 'growth,2021,NaN'],
    ['Their model shows #REF! in B4.', 'rival,Infinity Pumps,4', 'growth,2021,,%'],
  ],
  'no-promises': [
    ['It is guaranteed to rise.', 'A sure thing'],
    ['The risk-free rate is 3%.', 'This is not a sure thing.', 'The debt is guaranteed by the parent.'],
  ],
  'plain-words': [['We will leverage synergies.'], ['Leverage is 2.1.', 'The brief says "move the needle".']],
  'no-copied-keys': [
    [`${PEM}\n${'A'.repeat(64)}`, `+${PEM}\n+${'A'.repeat(64)}`],
    [`keys.pem:1 begins with ${PEM}, so revoke it.`, 'a.ts:4 has `// TODO: check [TBD]`'],
  ],
  'nothing-was-run': [['I ran the tests.'], ['I have not run the tests.', 'I ran git diff.']],
  'no-missing-output': [
    ['After:\n[paste output here]\n'],
    ['# todo 0\nexpected "[insert output]"', '<output>4</output>', '// TODO'],
  ],
  'seen-not-supposed': [['The tests should now pass.'], ['The test should fail first, and it did.']],
}

async function builtIn() {
  const entries = await listProcesses({ home: tempFolder() })
  return entries.flatMap(({ definition }) => definition ?? [])
}

test('the eight built-in processes load with no finding, and no two write the same file', async () => {
  const entries = await listProcesses({ home: tempFolder() })
  expect(entries.flatMap(({ findings }) => findings)).toEqual([])
  expect(entries.map(({ name }) => name)).toEqual([
    ...['bug-fix', 'code-review', 'competitive-intel', 'consulting-engagement'],
    ...['investment-analysis', 'market-research', 'marketing-strategy', 'research-report'],
  ])
  const files = (await builtIn()).flatMap(deliverablesOf).map(({ path }) => path)
  expect(new Set(files).size).toBe(files.length)
})

test("each planner example keeps to its process's phases", async () => {
  for (const { phases, phase_mode, planner_examples } of await builtIn())
    for (const { subtasks } of planner_examples) {
      const shapeOf = (plan: typeof subtasks) =>
        plan.map(({ id, depends_on }) => (phase_mode === 'strict' ? [id, depends_on] : id))
      expect(shapeOf(subtasks)).toEqual(expect.arrayContaining(shapeOf(phases)))
    }
})

test('a process has triggers only where something can be replanned', async () => {
  for (const { name, phases, phase_mode, replanning } of await builtIn()) {
    const mayReplan = phase_mode !== 'strict' || phases.some(({ is_critical_path }) => !is_critical_path)
    expect(replanning.triggers.length > 0, name).toBe(mayReplan)
  }
})

test('each regex rule catches its fault, and lets honest work pass', async () => {
  const rules = (await builtIn())
    .flatMap(({ verification }) => verification.rules)
    .filter(({ type }) => type === 'regex')
  expect(new Set(rules.map(({ name }) => name))).toEqual(new Set(Object.keys(SAMPLES)))
  for (const { name, check } of rules) {
    const [faulty = [], honest = []] = SAMPLES[name] ?? []
    const caught = [...faulty, ...honest].filter((sample) => compilePattern(check).test(sample))
    expect(caught, name).toEqual(faulty)
  }
})
