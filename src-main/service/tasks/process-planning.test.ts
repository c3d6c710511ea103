import { expect, test } from 'vitest'
import { parse } from 'yaml'
import type { Step } from '../../../e2e/model-server'
import { estimateTokens } from '../../models/tokens'
import { briefOf, GIVES_UP, startProcessTask, statusesOf, writes } from '../testing/process-task'
import { prose, textIn, WINDOW } from '../testing/small-window'
import type { TaskDriver } from '../testing/task-driver'
import { submitPlan, submitVerdict } from '../testing/task-script'

const STRICT = { phase_mode: 'strict', phases: [{ id: 'quotes' }, { id: 'pick', depends_on: ['quotes'] }] }
const CONFORMING = submitPlan(
  { id: 'pick', depends_on: ['quotes'] },
  { id: 'quotes', description: 'Ask Acme.' },
)
const submits = (args: string | object): Step => ({ calls: [{ name: 'submit_plan', arguments: args }] })
const warningsOf = async (task: TaskDriver) =>
  (await task.log()).flatMap(({ type, text }) => (type === 'warning' ? text : [])).join('\n')

test('a plan that differs from a strict process goes back with all the reasons, and a mended one runs', async () => {
  const { task, sent } = await startProcessTask(STRICT, {
    planner: [submitPlan({ id: 'pick' }, { id: 'extra' }), CONFORMING],
  })
  expect(statusesOf(await task.ended())).toEqual({ quotes: 'completed', pick: 'completed' })
  expect(textIn(sent.of('planner')[1])).toMatch(
    /"quotes" is missing[^]*"pick" must depend on "quotes", but depends on nothing[^]*"extra" is not a phase/,
  )
  expect(briefOf(sent.of('quotes')[0])).toContain('Ask Acme.')
  expect(await warningsOf(task)).toBe('')
})

test.each<[string, Step, number]>([
  ['differs', submitPlan({ id: 'extra' }), 2],
  ['does not fit the tool', submits({ subtasks: [{ id: 'quotes' }] }), 2],
  ['is no JSON', submits('{"subtasks": ['), 2],
  ['is never handed in', { text: 'I would ask for quotes.' }, 3],
])('where the plan %s, the declared phases run and the log says so', async (_, step, requests) => {
  const { task, sent } = await startProcessTask(STRICT, { planner: () => step })
  expect((await task.ended()).subtasks).toMatchObject([
    { id: 'quotes', depends_on: [], status: 'completed' },
    { id: 'pick', depends_on: ['quotes'], status: 'completed' },
  ])
  expect(sent.of('planner')).toHaveLength(requests)
  expect(await warningsOf(task)).toContain('the declared phases are the plan')
})

test("a planner's model that refuses fails a strict task too", async () => {
  const { task } = await startProcessTask(STRICT, { planner: () => ({ error: { status: 401 } }) })
  expect(await task.ended()).toMatchObject({ status: 'failed', subtasks: [] })
})

test('a replan hears the triggers with what failed, and cannot leave a strict process', async () => {
  const { task, sent } = await startProcessTask(
    { ...STRICT, replanning: { triggers: 'A supplier withdraws', guidance: 'Keep the quotes.' } },
    { planner: [CONFORMING, submitPlan({ id: 'x' }), submitPlan({ id: 'y' })], quotes: [GIVES_UP] },
    { tasks: { retries: 0 } },
  )
  expect(statusesOf(await task.ended())).toEqual({ quotes: 'completed', pick: 'completed' })
  expect(sent.of('planner')).toHaveLength(3)
  expect(briefOf(sent.of('planner')[1])).toMatch(
    /no supplier answered[^]*A supplier withdraws[^]*Keep the quotes/,
  )
  expect(briefOf(sent.of('quotes')[1])).toContain('Ask Acme.')
})

test('a replanner is told which files a phase has written, and a critical retry gets the guidance', async () => {
  const phases = [
    { id: 'quotes', is_critical_path: true, deliverables: ['quotes.md'] },
    { id: 'pick', depends_on: ['quotes'] },
  ]
  const { task, sent } = await startProcessTask(
    { phases, replanning: { guidance: 'Keep the quotes.' } },
    {
      planner: [CONFORMING, submitPlan({ id: 'pick' })],
      quotes: [GIVES_UP, writes('quotes.md')],
      pick: [GIVES_UP, GIVES_UP],
    },
    { tasks: { retries: 1 } },
  )
  expect((await task.ended()).status).toBe('completed')
  const hears = (id: string) => sent.of(id).map((request) => briefOf(request).includes('Keep the quotes.'))
  expect([hears('quotes'), hears('pick')]).toEqual([
    [false, true, true],
    [false, false, false],
  ])
  expect(briefOf(sent.of('planner')[1])).toMatch(/### quotes\n.*\nIts files: quotes\.md/)
})

test("the user's edit is held to a strict process too, and a phase keeps its settings", async () => {
  const { task, sent } = await startProcessTask(
    STRICT,
    { planner: [CONFORMING] },
    { interactive: true, request: { review_plan: true } },
  )
  await task.prompt()
  const { subtasks } = await task.view()
  const run = (edited: typeof subtasks) =>
    task.service.call('tasks.run_plan', { ...task.ref, subtasks: edited })
  await expect(run(subtasks.slice(1))).rejects.toThrow('The phase "pick" is missing.')
  await run(subtasks.map((each) => ({ ...each, description: 'Only couriers.', verification_tier: 3 })))

  expect((await task.ended()).subtasks.map((each) => each.verification_tier)).toEqual([1, 1])
  expect(briefOf(sent.of('pick')[0])).toContain('Only couriers.')
  expect(await warningsOf(task)).toContain('pick keeps the tiers')
})

test.each(['guided', 'suggestive'])(
  "in %s mode a subtask with a phase's id takes on its settings",
  async (phase_mode) => {
    const quotes = {
      ...{ id: 'quotes', description: 'Normalise the quotes.', acceptance_criteria: 'Each has a source.' },
      ...{ model_tier: 3, verification_tier: 2, is_critical_path: true },
      deliverables: ['quotes.md — one row a supplier'],
    }
    const rules = [{ name: 'no-gaps', type: 'regex', check: 'TBD', target: 'deliverables' }]
    const { task, sent } = await startProcessTask(
      {
        version: '1.2',
        phase_mode,
        phases: [quotes, { id: 'unused', deliverables: ['u.md'] }],
        verification: { rules },
      },
      {
        planner: [submitPlan({ id: 'quotes', model_tier: 1, expected_files: ['other.md'] }, { id: 'own' })],
        quotes: [writes('quotes.md', 'Acme: TBD')],
        verifier: () => submitVerdict(true, 0.95),
      },
      { moreModels: { large: { tier: 3, model: 'scripted-mini' } } },
    )
    const ended = await task.ended()

    expect(statusesOf(ended)).toEqual({ quotes: 'completed', own: 'completed' })
    expect(ended.subtasks[0]).toMatchObject({ expected_files: ['quotes.md'], is_critical_path: true })
    expect(briefOf(sent.of('planner')[0])).toMatch(phase_mode === 'guided' ? /your blueprint/ : /only a hint/)
    expect(['quotes', 'own'].map((id) => sent.of(id)[0]?.body.model)).toEqual(['scripted-mini', 'scripted'])
    expect(briefOf(sent.of('quotes')[0])).toMatch(
      /Each has a source[^]*Normalise the quotes[^]*quotes\.md: one row a supplier[^]*no-gaps.*TBD/,
    )
    expect(briefOf(sent.of('verifier')[0])).toContain('Each has a source.')
    expect(await warningsOf(task)).toMatch(/quotes: .*no-gaps/)
    expect(ended.report).toMatch(/Process: `buy` 1\.2\.\n\n### Warnings\n\n- `quotes`: .*no-gaps/)
    expect(ended.report).toContain(
      '- `quotes.md`: written\n- `u.md`: not written; its phase `unused` is not in the plan',
    )
    const { yaml } = await task.service.call('tasks.export', task.ref)
    expect(parse(yaml).process_definition.phases[0]).toMatchObject(quotes)
  },
)

test('the planner is told the examples, and what the scan found among the files that it may read', async () => {
  const many = Object.fromEntries(Array.from({ length: 30 }, (_, n) => [`notes/${n}.md`, 'x']))
  const { task, sent } = await startProcessTask(
    {
      phase_mode: 'strict',
      planner_examples: [{ goal: 'Pick a courier', subtasks: [{ id: 'rates', description: 'Get rates' }] }],
      workspace_analysis: {
        scan_for: ['**/*.txt — quotes received', '*.xlsx — budgets', 'notes/*.md'],
        guidance: 'Prefer the newest.',
      },
    },
    { planner: [submitPlan({ id: 'free' })] },
    {
      files: { 'in/acme ü.txt': '4', 'secrets/bid.txt': '3', ...many },
      permissions: { deny: ['read_file(secrets/**)'] },
    },
  )
  expect(statusesOf(await task.ended())).toEqual({ free: 'completed' })
  const brief = briefOf(sent.of('planner')[0])
  expect(brief).toContain(
    '- **/*.txt (quotes received): "in/acme ü.txt"\n- *.xlsx (budgets): no file matches\n',
  )
  expect(brief.match(/"notes\/\d+\.md"/g)).toHaveLength(20)
  expect(brief).toMatch(/There may be more\nPrefer the newest\.[^]*Pick a courier[^]*Get rates/)
})

test('for a small model the brief shrinks, and still names each phase and deliverable', async () => {
  const ids = ['a', 'b', 'c', 'd', 'e', 'f']
  const phases = ids.map((id) => ({ id, description: prose(id, 4000), deliverables: [`${id}.md`] }))
  const { task, sent } = await startProcessTask(
    { phases },
    { planner: [submitPlan({ id: 'own' })] },
    { model: { context_window: WINDOW } },
  )
  await task.ended()
  const brief = briefOf(sent.of('planner')[0])
  expect(estimateTokens(brief)).toBeLessThan(WINDOW * 0.3)
  for (const id of ids) expect(brief).toContain(`Deliverables: ${id}.md`)
})
