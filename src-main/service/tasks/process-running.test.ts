import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test, vi } from 'vitest'
import { TASK_APPROVALS } from '@shared/prompts'
import { gate } from '../../../e2e/model-server/gate'
import { briefOf, GIVES_UP, startProcessTask, statusesOf, writes } from '../testing/process-task'
import { prose, textIn, WINDOW } from '../testing/small-window'
import type { TaskDriver } from '../testing/task-driver'
import { submitPlan, submitVerdict } from '../testing/task-script'

const NO_RECOVERY = { retries: 0, replans: 0 }
const QUOTES = { phases: [{ id: 'quotes', deliverables: ['quotes.md'] }] }
const CRITICAL = { phases: [{ id: 'key', is_critical_path: true }] }
const SYNTHESIS = { phases: [{ id: 'sum', is_synthesis: true }] }
const until = (task: TaskDriver, statuses: object) =>
  vi.waitFor(async () => expect(statusesOf(await task.view())).toMatchObject(statuses), 10_000)

test('a phase passes only once its deliverable is there and not empty', async () => {
  const done = { text: 'It is written.' }
  const { task } = await startProcessTask(QUOTES, {
    planner: [submitPlan({ id: 'quotes' })],
    quotes: [done, writes('quotes.md', ''), done, writes('quotes.md')],
  })
  const [quotes] = (await task.ended()).subtasks
  expect(quotes?.attempts.map(({ failure }) => failure?.category)).toEqual([
    'missing_file',
    'missing_file',
    undefined,
  ])
})

test('a phase whose first message is summarised away still knows its job and the goal', async () => {
  const quotes = {
    ...{ id: 'quotes', description: prose('the phase', 3000), acceptance_criteria: 'Each has a source.' },
    deliverables: ['quotes.md — one row a supplier'],
  }
  const { task, sent } = await startProcessTask(
    { phases: [quotes] },
    {
      planner: [submitPlan({ id: 'quotes', description: quotes.description })],
      quotes: [
        writes('notes.md', prose('a', 6000)),
        writes('more.md', prose('b', 6000)),
        writes('quotes.md', prose('c', 6000)),
      ],
    },
    {
      model: { context_window: WINDOW },
      traits: { countsTools: true },
      request: { goal: 'Pick a courier for Graz.' },
    },
  )
  expect((await task.ended()).status).toBe('completed')
  expect(briefOf(sent.of('quotes').at(-1))).toMatch(
    /no longer fits[^]*quotes\.md \(one row a supplier\)[^]*Each has a source[^]*a courier for Graz[^]*of the phase/,
  )
})

test("a person's accept does not pass a deliverable that has gone meanwhile", async () => {
  const { task, workspace } = await startProcessTask(
    { phases: [{ ...QUOTES.phases[0], verification_tier: 2, is_critical_path: true }] },
    {
      planner: [submitPlan({ id: 'quotes' })],
      quotes: [writes('quotes.md')],
      verifier: [submitVerdict(true, 0.6)],
    },
    { interactive: true, tasks: NO_RECOVERY },
  )
  const prompt = await task.prompt()
  rmSync(join(workspace, 'quotes.md'))
  await task.answer(prompt, { approved: true })
  expect(await task.ended()).toMatchObject({
    status: 'failed',
    reason: expect.stringContaining('quotes.md is missing'),
  })
})

test('after a critical phase fails nothing new starts, what runs may finish, and the task can be resumed', async () => {
  const [begun, rest] = [gate(), gate()]
  const ids = ['planner', 'key', 'slow', 'flaky', 'after', 'queued']
  const { task, sent } = await startProcessTask(
    CRITICAL,
    {
      planner: [
        submitPlan(
          { id: 'key' },
          { id: 'slow' },
          { id: 'flaky' },
          { id: 'after', depends_on: ['key'] },
          { id: 'queued' },
        ),
      ],
      key: [{ ...GIVES_UP, hold: begun.held }, GIVES_UP],
      slow: [{ text: 'Done.', hold: rest.held }],
      flaky: [{ ...GIVES_UP, hold: rest.held }],
    },
    { interactive: true, tasks: { retries: 1 } },
  )
  await until(task, { slow: 'running', flaky: 'running' })
  begun.open()
  await until(task, { key: 'failed', queued: 'skipped' })
  rest.open()
  const ended = await task.ended()

  expect(statusesOf(ended)).toEqual({
    key: 'failed',
    slow: 'completed',
    flaky: 'failed',
    after: 'skipped',
    queued: 'skipped',
  })
  expect(ids.map((id) => sent.of(id).length)).toEqual([1, 2, 1, 1, 0, 0])
  expect(ended).toMatchObject({
    status: 'failed',
    reason: expect.stringMatching(/critical phase "key".*no supplier/),
  })
  expect(ended.report).toContain('`queued`: skipped, since the critical phase `key` failed')

  await task.service.call('tasks.resume', task.ref)
  const resumed = await task.ended()
  expect(resumed.status).toBe('completed')
  expect(resumed.subtasks.filter(({ halted_by }) => halted_by)).toEqual([])
  expect(ids.map((id) => sent.of(id).length)).toEqual([1, 3, 1, 2, 1, 1])
})

test('a task that is cancelled after its critical phase failed tries that again when resumed', async () => {
  const begun = gate()
  const holds = () => {
    begun.open()
    return { text: 'Done.', hold: gate().held }
  }
  const { task } = await startProcessTask(
    CRITICAL,
    {
      planner: [submitPlan({ id: 'key' }, { id: 'slow' })],
      key: [{ ...GIVES_UP, hold: begun.held }],
      slow: [holds],
    },
    { tasks: NO_RECOVERY },
  )
  await until(task, { key: 'failed' })
  await task.service.call('tasks.cancel', task.ref)
  expect((await task.ended()).status).toBe('interrupted')
  await task.service.call('tasks.resume', task.ref)
  expect((await task.ended()).status).toBe('completed')
})

test("an open question about another subtask does not hold up a critical phase's failure", async () => {
  const asked = gate()
  const { task } = await startProcessTask(
    CRITICAL,
    {
      planner: [submitPlan({ id: 'key' }, { id: 'side' })],
      key: [{ ...GIVES_UP, hold: asked.held }],
      side: [GIVES_UP],
    },
    { interactive: true, tasks: NO_RECOVERY },
  )
  await task.prompt()
  asked.open()
  const ended = await task.ended()
  expect(ended).toMatchObject({ status: 'failed', prompts: [], reason: expect.stringContaining('"key"') })
  expect(statusesOf(ended)).toEqual({ key: 'failed', side: 'failed' })
})

test("a replan cannot drop a critical phase, and its dependency's failure skips nothing else", async () => {
  const first = [submitPlan({ id: 'base' }, { id: 'key', depends_on: ['base'] }, { id: 'side' })]
  const { task, sent } = await startProcessTask(
    CRITICAL,
    { planner: () => first.shift() ?? submitPlan({ id: 'shortcut' }), base: [GIVES_UP] },
    { tasks: { retries: 0, replans: 1, parallel: 1 } },
  )
  const ended = await task.ended()
  expect(textIn(sent.of('planner')[2])).toContain('"key" is a critical phase, so the new plan must have it')
  expect(statusesOf(ended)).toEqual({ base: 'failed', key: 'skipped', side: 'completed' })
  expect(ended.reason).toBe('1 subtask failed: "base". So 1 critical phase could not run: "key".')
})

test('a synthesis waits for all else, also for what a replan adds, and is given the results', async () => {
  const recall = { name: 'conversation_recall', arguments: { query: 'Zenith' } }
  const { task, sent } = await startProcessTask(
    SYNTHESIS,
    {
      planner: [
        submitPlan({ id: 'sum' }, { id: 'send', depends_on: ['sum'] }, { id: 'a' }, { id: 'b' }),
        submitPlan({ id: 'c' }),
      ],
      a: [writes('a.md', 'Zenith asks 9 EUR'), { text: 'Acme is cheapest.' }],
      b: [GIVES_UP],
      c: [{ text: 'Bolt is fastest.' }],
      sum: [{ calls: [recall] }],
    },
    { tasks: { retries: 0 } },
  )
  expect((await task.ended()).status).toBe('completed')
  expect(briefOf(sent.of('sum')[0])).toMatch(/### a\n> Acme is cheapest[^]*a\.md[^]*### c\n> Bolt is fastest/)
  expect(textIn(sent.of('sum')[1])).toContain('Zenith asks 9 EUR')
})

test('a synthesis is told what failed, and runs again with what depends on it once that is resumed', async () => {
  const { task, sent } = await startProcessTask(
    SYNTHESIS,
    {
      planner: [
        submitPlan(
          { id: 'sum' },
          { id: 'send', depends_on: ['sum'] },
          { id: 'a' },
          { id: 'b' },
          { id: 'c', depends_on: ['b'] },
        ),
      ],
      b: [GIVES_UP, { text: 'Bolt answered after all.' }],
    },
    { tasks: NO_RECOVERY },
  )
  expect(await task.ended()).toMatchObject({ status: 'failed', progress: { completed: 3 } })
  expect(briefOf(sent.of('sum')[0])).toMatch(
    /did not pass.*\n- b failed:\n> FAILED: no supplier.*\n- c was skipped/,
  )

  await task.service.call('tasks.resume', task.ref)
  expect((await task.ended()).status).toBe('completed')
  expect(['a', 'b', 'sum', 'send'].map((id) => sent.of(id).length)).toEqual([1, 2, 2, 2])
  expect(briefOf(sent.of('sum')[1])).toMatch(/Bolt answered after all[^]*on partial results/)
})

test('a synthesis that was cut off on partial results starts anew once the rest is tried again', async () => {
  const { task, sent } = await startProcessTask(
    SYNTHESIS,
    {
      planner: [submitPlan({ id: 'sum' }, { id: 'b' })],
      b: [GIVES_UP, { text: 'Bolt answered.' }],
      sum: [writes('sum.md')],
    },
    { tasks: { ...NO_RECOVERY, max_steps: 3 } },
  )
  expect(statusesOf(await task.ended())).toEqual({ sum: 'pending', b: 'failed' })
  await task.service.call('tasks.resume', task.ref)
  expect((await task.ended()).status).toBe('completed')
  expect(briefOf(sent.of('sum').at(-1))).toContain('Bolt answered.')
})

test('a run asks before it replaces deliverables: a no changes nothing, and a yes is not asked for twice', async () => {
  const { task, sent, read } = await startProcessTask(
    QUOTES,
    {
      planner: [{ error: { status: 401 } }, submitPlan({ id: 'quotes' })],
      quotes: [
        { calls: [{ name: 'read_file', arguments: { path: 'quotes.md' } }] },
        writes('quotes.md', 'new'),
      ],
    },
    { interactive: true, files: { 'quotes.md': 'old' }, request: { confirm_replace: true } },
  )
  const prompt = await task.prompt()
  expect(prompt).toMatchObject({
    tool: TASK_APPROVALS.replace,
    reason: expect.stringContaining('can be undone'),
    preview: { type: 'list', lines: ['quotes.md'] },
  })
  await task.answer(prompt, { approved: false })
  expect((await task.ended()).status).toBe('interrupted')
  expect([sent.of('planner'), read('quotes.md')]).toEqual([[], 'old'])

  await task.service.call('tasks.resume', task.ref)
  await task.answer(await task.prompt(), { approved: true })
  expect(await task.ended()).toMatchObject({ status: 'failed', phase: 'planning' })
  await task.service.call('tasks.resume', task.ref)
  expect((await task.ended()).report).toContain('- `quotes.md`: replaced an earlier file\n')
  expect(read('quotes.md')).toBe('new')
})

test.each([
  ['nobody is there', false, true],
  ['the task was not to ask', true, false],
])(
  'where %s the log warns, and the report shows a deliverable that is left from before',
  async (_, interactive, confirm_replace) => {
    const { task, sent } = await startProcessTask(
      QUOTES,
      { planner: [submitPlan({ id: 'quotes' })] },
      { interactive, files: { 'quotes.md': 'old' }, request: { confirm_replace } },
    )
    expect((await task.ended()).report).toContain(
      '- `quotes.md`: left from before, and not changed by this run',
    )
    expect((await task.log()).find(({ type }) => type === 'warning')?.text).toMatch(
      /exist already.*quotes\.md/,
    )
    expect(briefOf(sent.of('quotes')[0])).toMatch(/there before this task.*\n- quotes\.md/)
  },
)

test("the extractor hears the process's types and guidance, and a later subtask finds such an entry", async () => {
  const stored = gate()
  const { task, sent } = await startProcessTask(
    {
      memory: {
        extract_types: [{ type: 'price', description: 'A quoted price' }],
        extraction_guidance: 'Keep the currency.',
      },
    },
    {
      planner: [
        submitPlan(
          { id: 'ask' },
          { id: 'wait' },
          { id: 'pick', description: 'Compare the prices.', depends_on: ['wait'] },
        ),
      ],
      ask: [{ text: 'Acme would charge four euros each.' }],
      wait: [{ text: 'Done.', hold: stored.held }],
      extraction: [{ text: '[{"type": "Prices", "text": "Acme: 4 EUR"}, {"type": "mood", "text": "Good"}]' }],
    },
  )
  await vi.waitFor(async () => {
    const { items } = await task.service.call('tasks.memory', task.ref)
    expect(items).toMatchObject([{ type: 'price', text: 'Acme: 4 EUR' }])
  }, 10_000)
  stored.open()
  await task.ended()
  expect(sent.of('extraction')[0]?.system).toMatch(/- price: A quoted price[^]*Keep the currency\./)
  expect(briefOf(sent.of('pick')[0])).toContain('> price: Acme: 4 EUR')
})

test("the last phase's entries are in the archive when the task ends, and a cancel ends that wait", async () => {
  const script = (hold?: Promise<void>) => ({
    planner: [submitPlan({ id: 'quotes' })],
    quotes: [writes('quotes.md')],
    extraction: [{ text: 'finding: Acme asks 4 EUR.', hold }],
  })
  const { task } = await startProcessTask(QUOTES, script())
  await task.ended()
  expect((await task.service.call('tasks.memory', task.ref)).items).toHaveLength(1)

  const { task: waiting } = await startProcessTask(QUOTES, script(gate().held))
  await until(waiting, { quotes: 'completed' })
  expect((await waiting.view()).status).toBe('running')
  await waiting.service.call('tasks.cancel', waiting.ref)
  expect((await waiting.ended()).subtasks[0]?.status).toBe('completed')
})
