import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { stringify } from 'yaml'
import type { Input } from '@shared/contract'
import { PlannedSubtask } from '@shared/plan'
import { ProcessDefinition, ProcessTest } from '@shared/process-definition'
import { FOREVER, gate } from '../../../e2e/model-server/gate'
import { patternProblems } from '../../processes/trials/acceptance'
import { removeFolder } from '../../testing/remove-folder'
import { tempFolder } from '../../testing/temp'
import { openService } from '../service'
import { call, createFixture, type FixtureOptions } from '../testing/fixture'
import { TaskDriver } from '../testing/task-driver'
import { scriptTask, submitPlan } from '../testing/task-script'
import { neverStarted, phaseProblems } from './trial-plan'

const PHASES = [{ id: 'quotes', deliverables: ['quotes.md — one line each'] }]
const ACCEPTANCE = {
  phases: { must_include: ['quotes'] },
  deliverables: { must_exist: ['./quotes.md'] },
  verification: { forbidden_patterns: ['\\[TBD\\]'] },
}
const LIVE = { id: 'real', mode: 'live', goal: 'Pick a courier', acceptance: ACCEPTANCE }
const PLAN = submitPlan({ id: 'quotes' })
const toolNamed = (name: string, first = ''): string =>
  `${first}\nexport default { name: '${name}', description: 'A price', parameters: { type: 'object', properties: {} }, effects: [], execute: () => '4 EUR' }`

type Request = Partial<Input<'trials.run'>>

/** A Loom with no config and no model. */
async function bareLoom(files: Record<string, string>) {
  const service = await openService({ home: tempFolder(), interactive: false })
  onTestFinished(() => service.close())
  const workspace = tempFolder(files)
  const run = async (process: string, more: Request = {}) =>
    (await service.call('trials.run', { process, workspace, ...more })).results
  return { run, workspace }
}

/** A Loom at which a person sits, with the process `p`. */
async function liveLoom(
  script: Parameters<typeof scriptTask>[1],
  own: object = {},
  options: FixtureOptions = {},
) {
  const processes = { 'p.yaml': { name: 'p', phases: PHASES, tests: [{ ...LIVE, ...own }] } }
  const fixture = await createFixture({ processes, ...options })
  const sent = scriptTask(fixture.server, script)
  const { service, events } = await TaskDriver.open(fixture, true)
  async function run() {
    const [result] = (
      await service.call('trials.run', { process: 'p', workspace: fixture.workspace, live: true })
    ).results
    const task = await service.call('tasks.get', { task_id: result?.task_id ?? '' })
    onTestFinished(() => removeFolder(task.workspace))
    return { result, task }
  }
  return { ...fixture, sent, service, events, run }
}

test('each fault of the wiring fails its test, with no model and no config', async () => {
  const faults: Record<string, [object, string]> = {
    unknown: [
      { requires_tools: ['calculater'] },
      'neither Loom nor the package has. Did you mean calculator?',
    ],
    excluded: [{ requires_tools: ['search_files'] }, 'which the process excludes'],
    phase: [
      { acceptance: { phases: { must_include: ['quote'] } } },
      'no phase of the process. Did you mean quotes?',
    ],
    file: [
      { acceptance: { deliverables: { must_exist: ['other.csv'] } } },
      '"other.csv", which is no deliverable',
    ],
    everything: [{ acceptance: { verification: { forbidden_patterns: ['TBD|'] } } }, 'any text breaks it'],
    name: [
      { acceptance: { verification: { forbidden_patterns: ['(?i)QUOTES'] } } },
      'the deliverable quotes.md',
    ],
  }
  const tests = [
    { id: 'good', acceptance: ACCEPTANCE },
    ...Object.entries(faults).map(([id, [own]]) => ({ id, ...own })),
    LIVE,
  ]
  const { run } = await bareLoom({
    'p.yaml': stringify({ name: 'p', phases: PHASES, tools: { excluded: ['ripgrep_search'] }, tests }),
  })

  expect(await run('p.yaml')).toMatchObject([
    { id: 'good', status: 'passed', reasons: [] },
    ...Object.entries(faults).map(([id, [, reason]]) => ({
      id,
      status: 'failed',
      reasons: [expect.stringContaining(reason)],
    })),
    { id: 'real', status: 'skipped', reasons: [expect.stringContaining('--live')] },
  ])
  expect(await run('p.yaml', { live: true, only: 'real' })).toMatchObject([
    { status: 'skipped', reasons: [expect.stringContaining('No model is set up')] },
  ])
  await expect(run('p.yaml', { only: 'nope' })).rejects.toThrow('no test "nope". Its tests: good, unknown')
  await expect(run('nothing')).rejects.toThrow('There is no process "nothing"')
})

test.each([
  [{}, []],
  [{ tools: { required: ['crystal_ball'] } }, ['requires the tool crystal_ball']],
  [{ phases: [{ id: 'a', depends_on: ['b'] }] }, ['process.yaml:']],
  [
    { verification: { rules: [{ name: 'r', type: 'regex', check: 'x*', severity: 'error' }] } },
    ['The rule "r" matches'],
  ],
  [
    {
      phases: PHASES,
      tools: {
        excluded: [
          'write_file',
          'edit_file',
          'document_write',
          'spreadsheet',
          'notebook_edit',
          'shell_execute',
        ],
      },
    },
    ['excludes every tool that could write'],
  ],
])('a folder that is named barely and has no tests gets a test of its wiring (%#)', async (own, reasons) => {
  const { run } = await bareLoom({ 'mine/process.yaml': stringify({ name: 'mine', ...own }) })
  expect(await run('mine')).toEqual([
    {
      id: 'wiring',
      mode: 'deterministic',
      status: reasons.length > 0 ? 'failed' : 'passed',
      reasons: reasons.map((reason) => expect.stringContaining(reason)),
    },
  ])
})

test('a plan that cannot reach its end, and a pattern that does not compile, are faults too', async () => {
  const process = ProcessDefinition.parse({ name: 'p', phases: [{ id: 'a', depends_on: ['a'] }] })
  expect(phaseProblems(process)).toEqual([expect.stringContaining('cycle')])
  const planned = (id: string, ...depends_on: string[]) =>
    PlannedSubtask.parse({ id, depends_on, description: id, acceptance_criteria: id })
  expect(neverStarted([planned('b', 'a'), planned('a'), planned('c', 'lost')])).toEqual(['c'])
  const broken = ProcessTest.parse({
    id: 't',
    acceptance: { verification: { forbidden_patterns: ['(', '\\A\\s*\\Z'] } },
  })
  expect(await patternProblems(process, broken, new AbortController().signal)).toEqual([
    expect.stringContaining('The forbidden pattern ( cannot be used'),
  ])
})

test('a package that is named by its path is judged by how its tools read, and none of them runs', async () => {
  const ran = join(tempFolder(), 'ran')
  const tests = [{ id: 'good' }, { id: 'python', requires_tools: ['legacy'] }, LIVE]
  const { run } = await bareLoom({
    'p/process.yaml': stringify({ name: 'p', phases: PHASES, tools: { required: ['price'] }, tests }),
    'p/tools/a.mjs': toolNamed(
      'price',
      `import fs from 'node:fs'\nfs.writeFileSync(${JSON.stringify(ran)}, '')`,
    ),
    'p/tools/legacy.py': 'print(1)',
  })
  expect(await run('./p', { live: true })).toMatchObject([
    { status: 'passed' },
    { status: 'failed', reasons: [expect.stringContaining('legacy, which cannot be used')] },
    { status: 'skipped', reasons: [expect.stringContaining('loom install')] },
  ])
  expect(existsSync(ran)).toBe(false)
})

test("a live test runs a trusted workspace's package in a folder of its own, asks nobody and stays off the web", async () => {
  const fetch = { name: 'web_fetch', arguments: { url: '' } }
  const calls = [
    { name: 'price', arguments: {} },
    { name: 'ask_user', arguments: { question: 'Which?' } },
    fetch,
  ]
  const files = {
    'loom-processes/p/process.yaml': stringify({ name: 'p', phases: PHASES, tests: [LIVE] }),
    'loom-processes/p/tools/price.mjs': toolNamed('price'),
  }
  const { run, service, workspace, sent, events, server } = await liveLoom(
    { planner: [PLAN], quotes: [{ calls: [...calls, call.write('quotes.md', '4 EUR')] }] },
    {},
    { files, tasks: { check: 'false' }, permissions: { allow: ['web_fetch'] } },
  )
  fetch.arguments.url = server.url
  const { digest } = await service.call('trust.get', { workspace })
  await service.call('trust.accept', { workspace, digest })
  const { result, task } = await run()

  expect(result).toMatchObject({ status: 'passed', reasons: [] })
  expect(
    sent
      .of('quotes')[1]
      ?.messages.filter(({ role }) => role === 'tool')
      .map(({ text }) => text),
  ).toEqual([
    '4 EUR',
    expect.stringMatching(/nobody/i),
    expect.stringContaining('forbids this call'),
    expect.stringContaining('quotes.md'),
  ])
  expect(events.filter(({ type }) => type === 'prompt')).toEqual([])
  expect(readdirSync(workspace)).toEqual(['loom-processes'])
  expect(existsSync(task.workspace)).toBe(false)
  expect((await service.call('workspaces.list', {})).items.map(({ path }) => path)).not.toContain(
    task.workspace,
  )
})

test('a live test is judged on the real plan, files and answers, and keeps its folder where it fails', async () => {
  const { run } = await liveLoom(
    {
      planner: [submitPlan({ id: 'other' })],
      other: [{ calls: [call.write('notes.md', 'A\n[TBD]')] }, { text: 'Price: [TBD]' }],
    },
    { requires_network: true },
  )
  const { result, task } = await run()
  expect(result).toMatchObject({
    status: 'failed',
    reasons: [
      'The plan has no phase "quotes".',
      'The expected file quotes.md does not exist.',
      'The forbidden pattern \\[TBD\\] matches: notes.md, line 2, has "[TBD]".',
      'The forbidden pattern \\[TBD\\] matches: the answer of other, line 1, has "[TBD]".',
      `Its files are kept in ${task.workspace}`,
    ],
  })
  expect(task.grants.web).toBe(true)
  expect(readFileSync(join(task.workspace, 'notes.md'), 'utf8')).toBe('A\n[TBD]')
})

test('a live test whose task fails does not wait for a person', async () => {
  const { run } = await liveLoom({ planner: [PLAN] }, {}, { tasks: { retries: 0, replans: 0 } })
  expect((await run()).result).toMatchObject({
    status: 'failed',
    reasons: [expect.stringContaining('ended as failed'), expect.any(String)],
  })
})

test('a live test ends at its time limit', async () => {
  const { run } = await liveLoom({ planner: [{ ...PLAN, hold: FOREVER }] }, { timeout_seconds: 0.05 })
  const { result, task } = await run()
  expect(result?.reasons[0]).toBe("The task was stopped at the test's timeout_seconds (0.05).")
  expect(task.status).toBe('interrupted')
})

test('closing Loom stops a live test', async () => {
  const asked = gate()
  function planner() {
    asked.open()
    return { ...PLAN, hold: FOREVER }
  }
  const { service, workspace } = await liveLoom({ planner })
  const running = service.call('trials.run', { process: 'p', workspace, live: true })
  await asked.held
  await service.close()
  const [why, kept = ''] = (await running).results[0]?.reasons ?? []
  rmSync(kept.replace('Its files are kept in ', ''), { recursive: true })
  expect(why).toBe('The task ended as interrupted. Loom was closed.')
})
