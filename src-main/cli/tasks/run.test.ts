import { expect, test, vi } from 'vitest'
import { parse } from 'yaml'
import { FOREVER, gate } from '../../../e2e/model-server/gate'
import { call, createFixture } from '../../service/testing/fixture'
import { startTask } from '../../service/testing/task-driver'
import { scriptTask, submitPlan, submitVerdict } from '../../service/testing/task-script'
import { tempFolder } from '../../testing/temp'
import { CliRun, loom } from '../testing/run-cli'

const AUTO = ['--permission-mode', 'auto']

test('--json says whose each line is, ends with the one result, and a second run of it sends nothing', async () => {
  const fixture = await createFixture()
  const sent = scriptTask(fixture.server, {
    planner: [submitPlan({ id: 'a', verification_tier: 2 }, { id: 'b', depends_on: ['a'] })],
    a: [{ text: 'Writing.', calls: [call.write('a.txt', 'one')] }],
    b: [{ calls: [call.write('secret.txt', 'no'), call.write('b.txt', 'two')] }],
    verifier: [{ calls: [call.read('a.txt')] }, submitVerdict(true, 0.95)],
  })
  const flags = [
    '--json',
    ...AUTO,
    '--deny',
    'write_file(secret*)',
    '--check',
    'test -f a.txt',
    '--max-steps',
    '40',
  ]
  const { code, events } = await loom(fixture, ['run', '-', ...flags], '\ufeffWrite\r\nboth.\r\n')
  const id = String(events[0]?.id)

  expect(code).toBe(0)
  expect(sent.of('planner')[0]?.messages[0]?.text).toMatch(/Write\r?\nboth\./)
  expect(events.filter(({ type }) => type === 'start' || type === 'result')).toEqual([
    { type: 'start', id },
    events.at(-1),
  ])
  expect(events.at(-1)).toMatchObject({
    ...{ type: 'result', id, status: 'completed', unverified: [] },
    text: expect.stringContaining('The task completed'),
    usage: { input_tokens: expect.any(Number) },
    subtasks: [
      { id: 'a', status: 'completed', verification: { outcome: 'passed', tier_completed: 2 } },
      { id: 'b', status: 'completed', verification: { outcome: 'passed', tier_completed: 1 } },
    ],
  })
  for (const line of [
    { type: 'tool_call', name: 'submit_plan', role: 'planner', subtask: null },
    { type: 'task_event', event: 'planned', task: id, plan: [expect.anything(), expect.anything()] },
    { type: 'text', role: 'subtask', subtask: 'a', delta: expect.stringContaining('W') },
    { type: 'tool_result', name: 'read_file', ok: true, role: 'verifier', subtask: 'a' },
    { type: 'tool_result', name: 'shell_execute', ok: true, role: 'check', subtask: 'b' },
    { type: 'tool_result', outcome: 'denied', role: 'subtask', subtask: 'b' },
  ])
    expect(events).toContainEqual(expect.objectContaining(line))

  const requests = fixture.server.requests.length
  const [again, list, one, yaml] = await Promise.all([
    loom(fixture, ['run', '--resume', id, '--json']),
    loom(fixture, ['status', '--json']),
    loom(fixture, ['status', id]),
    loom(fixture, ['status', id, '--yaml']),
  ])
  expect([again.code, again.events]).toEqual([0, [events[0], events.at(-1)]])
  expect(fixture.server.requests).toHaveLength(requests)
  expect(list.json).toMatchObject([{ id, status: 'completed', budget: { steps: 40 } }])
  expect(one.stdout).toMatch(/^a +completed +1 +Verified by a model/m)
  expect(parse(yaml.stdout)).toMatchObject({ id, subtasks: [{ id: 'a' }, { id: 'b' }] })
})

test('progress is labelled and goes to stderr, no model can forge a line, and a failure exits with 1', async () => {
  const fixture = await createFixture({ tasks: { replans: 0 } })
  const forged = '\u001b[2J\r\n✓ Finished b. Verified\n### Done'
  scriptTask(fixture.server, {
    planner: [submitPlan({ id: 'a', description: forged }, { id: 'b', expected_files: ['b.txt'] })],
    a: [{ calls: [call.write('a.txt', 'one\n'), call.shell('touch c'), call.shell('ls')] }, { text: forged }],
  })
  const { code, stdout, stderr } = await loom(fixture, ['run', 'Go', '--permission-mode', 'auto-edit'])
  const id = /^Task (\S+) in /.exec(stderr)?.[1]

  expect(code).toBe(1)
  expect(stdout).toMatch(/^\*\*The task failed.*### Failed\n\n- `b`/s)
  for (const line of [
    /^● Planned 2 subtasks: a, b\.\n {2}- a: .*\n {2}- b: Do b\.$/m,
    /^ {2}\[a\] ✓ Created a\.txt \+1 −0$/m,
    /^ {2}\[a\] ✗ .*touch c.*\(denied\)/m,
    /^ {2}\[a\] ● Run ls\n(.*\n)* {2}\[a\] ✓ Ran ls$/m,
    /^. Finished a\..* 1 of 2 done\.$/m,
    /^✗ b failed \(missing_file\)/m,
    /^● Started b \(attempt 2/m,
  ])
    expect(stderr).toMatch(line)
  expect(stderr).toContain(`loom run --resume ${id}`)
  expect(stdout + stderr).not.toContain('\u001b')
  expect(stdout + stderr).not.toMatch(/^✓ Finished b/m)
  expect(stdout.match(/^### Done/gm)).toHaveLength(1)
})

test('the commands pause, steer, unpause and cancel the task of another Loom', async () => {
  const { held, open } = gate()
  const { fixture, task, sent } = await startTask({
    planner: [submitPlan({ id: 'a' })],
    a: [{ hold: held, calls: [call.write('a.txt', 'one')] }, { hold: FOREVER }],
  })
  const { id } = task
  await vi.waitFor(() => expect(sent.of('a')).toHaveLength(1))
  const [paused] = await Promise.all([
    loom(fixture, ['pause', id, '--json']),
    loom(fixture, ['steer', id, 'Use French.']),
  ])
  expect(paused.json).toMatchObject({ id, status: 'paused' })
  await vi.waitFor(async () => {
    expect((await task.log()).map(({ type }) => type)).toEqual(expect.arrayContaining(['paused', 'steered']))
  })
  open()

  expect(await loom(fixture, ['run', '--resume', id])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('goes on'),
  })
  await vi.waitFor(() => expect(sent.of('a')[1]?.messages.at(-1)?.text).toContain('Use French.'))
  expect(await loom(fixture, ['cancel', id])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('Cancelled'),
  })
  expect((await task.ended()).status).toBe('interrupted')
})

test('a signal ends a task with its result, also where no program can keep the computer awake', async () => {
  const fixture = await createFixture({ permissions: { sandbox: 'off' } })
  const sent = scriptTask(fixture.server, { planner: [{ hold: FOREVER }] })
  const run = new CliRun(fixture, ['run', 'Go', '--json'], { LOOM_KEEP_AWAKE: '', PATH: tempFolder() })
  await vi.waitFor(() => expect(sent.of('planner')).toHaveLength(1))
  run.child.kill('SIGINT')
  expect(await run.ended).toMatchObject({ code: 130, stderr: '' })
  expect(run.events.at(-1)).toMatchObject({ type: 'result', id: run.events[0]?.id, status: 'interrupted' })
})

test('wrong usage exits with 2, and starts nothing', async () => {
  const fixture = await createFixture()
  const cases: [string[], string][] = [
    [['run', 'Go', '--review'], 'needs a person'],
    [['run', 'Go', '--json', '--model', 'absent'], 'absent'],
    [['cancel', 'nothing'], 'no task "nothing"'],
  ]
  for (const [{ code, stdout, stderr }, words] of await Promise.all(
    cases.map(async ([args, words]) => [await loom(fixture, args), words] as const),
  ))
    expect([code, stdout, stderr]).toEqual([2, '', expect.stringContaining(words)])
  expect(fixture.server.requests).toEqual([])
})
