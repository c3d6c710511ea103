import { existsSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import Sqlite from 'better-sqlite3'
import { expect, test, vi } from 'vitest'
import { FOREVER, gate } from '../../../e2e/model-server/gate'
import { openService } from '../service'
import { call, createFixture } from '../testing/fixture'
import { startTask, TaskDriver } from '../testing/task-driver'
import { scriptTask, submitPlan, submitVerdict } from '../testing/task-script'

const CHAIN = submitPlan({ id: 'a' }, { id: 'b', depends_on: ['a'] })
const until = (check: () => unknown) => vi.waitFor(check, { interval: 5 })

test('steering from another Loom reaches the running subtask and the later ones', async () => {
  const step = gate()
  const { task, sent, fixture } = await startTask({
    planner: [CHAIN],
    a: [{ text: 'Done.', hold: step.held }],
  })
  await until(() => expect(sent.of('a')).toHaveLength(1))
  const other = await TaskDriver.open(fixture, false, task.id)
  await other.service.call('tasks.steer', { ...task.ref, message: 'Write it in French.' })
  await until(() =>
    expect(task.events.map(({ type }) => type).filter((type) => type === 'inbox')).toHaveLength(2),
  )
  step.open()

  expect(await task.ended()).toMatchObject({
    steering: ['Write it in French.'],
    report: expect.not.stringContaining('too late'),
  })
  expect(sent.of('a')[1]?.messages.at(-1)?.text).toContain('Write it in French.')
  expect(sent.of('b')[0]?.messages[0]?.text).toContain('Write it in French.')
})

test('a message that no subtask heard is in the report', async () => {
  const verdict = gate()
  const { task, sent } = await startTask({
    planner: [submitPlan({ id: 'a', verification_tier: 2 })],
    verifier: [{ ...submitVerdict(true, 1), hold: verdict.held }],
  })
  await until(() => expect(sent.of('verifier')).toHaveLength(1))
  await task.service.call('tasks.steer', { ...task.ref, message: 'Add a title.' })
  verdict.open()
  expect((await task.ended()).report).toMatch(/came too late\n\n- Add a title\./)
  await expect(task.service.call('tasks.steer', { ...task.ref, message: 'More.' })).rejects.toThrow(
    'Start another',
  )
})

test('a pause lets the step finish and begins no other', async () => {
  const step = gate()
  const { task, sent, read } = await startTask({
    planner: [CHAIN],
    a: [{ calls: [call.write('a.txt', 'x')], hold: step.held }],
  })
  await until(() => expect(sent.of('a')).toHaveLength(1))
  await task.service.call('tasks.pause', task.ref)
  const { spent } = await task.view()
  step.open()
  await until(() => expect(read('a.txt')).toBe('x'))
  await task.service.call('tasks.steer', { ...task.ref, message: 'Said in the pause.' })
  expect(await task.view()).toMatchObject({
    status: 'paused',
    paused: true,
    spent: { steps: 2, seconds: spent.seconds },
  })

  await task.service.call('tasks.resume', task.ref)
  expect((await task.ended()).status).toBe('completed')
  expect(sent.of('a').map(({ messages }) => messages.at(-1)?.text)[1]).toContain('Said in the pause.')
})

test('a cancel from another Loom ends the stream, and a resume there goes on in the same transcript, with the new model', async () => {
  const { task, sent, fixture } = await startTask({
    planner: [CHAIN],
    b: [{ calls: [call.write('b.txt', 'x')] }, { text: 'Half', hold: FOREVER }],
  })
  await until(() => expect(sent.of('b')).toHaveLength(2))
  const other = await TaskDriver.open(fixture, false, task.id)
  expect(await other.view()).toMatchObject({ status: 'running', elsewhere: true })
  await expect(other.service.call('tasks.resume', task.ref)).rejects.toThrow('already running')
  await task.service.call('tasks.steer', { ...task.ref, message: 'In French.' })
  await other.service.call('tasks.cancel', task.ref)

  expect(await task.ended()).toMatchObject({
    status: 'interrupted',
    report: expect.stringContaining('`b`: begun'),
  })
  await until(() => expect(sent.of('b')[1]?.aborted).toBe(true))
  await other.service.call('tasks.steer', { ...task.ref, message: 'Be short.' })
  await other.service.call('tasks.resume', { ...task.ref, model: 'other' })
  expect(await other.ended()).toMatchObject({
    status: 'completed',
    subtasks: [{ attempts: [{ model: 'main' }] }, { attempts: [{ model: 'other' }] }],
  })
  expect(sent.of('b')[2]?.format).toBe('anthropic')
  expect(JSON.stringify(sent.of('b')[2]?.messages).match(/In French|Be short/g)).toEqual([
    'In French',
    'Be short',
  ])
  expect(['planner', 'a'].map((asker) => sent.of(asker).length)).toEqual([1, 1])
  expect(sent.of('b')[2]?.messages.map(({ role }) => role)).toContain('tool')
  expect(sent.of('b')[2]?.messages.at(-1)?.text).toContain('The task was interrupted')
})

test('closing Loom during verification loses nothing, and the subtask is not run again', async () => {
  const { task, sent, fixture } = await startTask({
    planner: [submitPlan({ id: 'a', verification_tier: 2 })],
    verifier: [{ text: 'Hm', hold: FOREVER }, submitVerdict(true, 1)],
  })
  await until(() => expect(sent.of('verifier')).toHaveLength(1))
  await task.service.close()
  const next = await TaskDriver.open(fixture, false, task.id)
  expect(await next.view()).toMatchObject({ status: 'interrupted', reason: 'Loom was closed.' })
  await next.service.call('tasks.resume', task.ref)
  expect((await next.ended()).subtasks[0]?.attempts).toMatchObject([{ verification: { outcome: 'passed' } }])
  expect(sent.of('a')).toHaveLength(1)
})

test('a task that was cut off after its last subtask completes on resume, with no request', async () => {
  const { task, server, home } = await startTask({ planner: [CHAIN] })
  await task.ended()
  const db = new Sqlite(join(home, 'state.db'))
  db.exec(`UPDATE tasks SET state = json_set(state, '$.status', 'running')`)
  db.close()
  const steps = () => server.requests.filter(({ purpose }) => purpose === undefined).length

  expect(await task.view()).toMatchObject({ status: 'interrupted', progress: { completed: 2 } })
  await task.service.call('tasks.resume', task.ref)
  expect([(await task.ended()).status, steps()]).toEqual(['completed', 3])
})

test('parallel subtasks share one budget of steps, which a resume counts anew', async () => {
  const writes = (id: string) => [1, 2].map((n) => ({ calls: [call.write(`${id}${n}.txt`, 'x')] }))
  const { task, sent } = await startTask(
    { planner: [submitPlan({ id: 'a' }, { id: 'b' })], a: writes('a'), b: writes('b') },
    { tasks: { max_steps: 4 } },
  )
  expect(await task.ended()).toMatchObject({
    status: 'failed',
    spent: { steps: 4 },
    reason: expect.stringContaining('budget of 4 steps'),
  })
  expect(['planner', 'a', 'b'].flatMap(sent.of).length).toBeLessThanOrEqual(4)
  await task.service.call('tasks.resume', { ...task.ref, budget: { steps: 10 } })
  expect(await task.ended()).toMatchObject({
    status: 'completed',
    subtasks: [{ attempts: [{}] }, { attempts: [{}] }],
  })
})

test.each([
  [{ request: { budget: { tokens: 10 } } }, 'budget of 10 tokens', 0],
  [{ request: { budget: { seconds: 0.3 } } }, 'budget of 0.3 seconds', 1],
  [
    { model: { price: { input: 1000, output: 1000 } }, spending_limit: { per_turn: 0.01 } },
    'spending_limit.per_turn',
    0,
  ],
])('tokens, time and dollars bound a task too (%#)', async (options, reason, most) => {
  const { task, sent } = await startTask({ planner: [CHAIN], a: [{ silence: FOREVER }] }, options)
  expect(await task.ended()).toMatchObject({ status: 'failed', reason: expect.stringContaining(reason) })
  expect(sent.of('a').length).toBeLessThanOrEqual(most)
})

test('a task that is paused can be cancelled', async () => {
  const step = gate()
  const { task, sent, read } = await startTask({
    planner: [CHAIN],
    a: [{ calls: [call.write('a.txt', 'x')], hold: step.held }],
  })
  await until(() => expect(sent.of('a')).toHaveLength(1))
  await task.service.call('tasks.pause', task.ref)
  step.open()
  await until(() => expect(read('a.txt')).toBe('x'))
  await task.view()
  await task.service.call('tasks.cancel', task.ref)
  expect(await task.view()).toMatchObject({ status: 'interrupted', reason: 'It was cancelled.' })
  expect(sent.of('a')).toHaveLength(1)
  expect(task.events.filter((event) => event.type === 'turn_ended' && event.error)).toEqual([])
})

test('a rule from the command line still holds after a resume without it', async () => {
  const fixture = await createFixture()
  const { home, workspace, server, read } = fixture
  const sent = scriptTask(server, {
    planner: [submitPlan({ id: 'a' })],
    a: [{ silence: FOREVER }, { calls: [call.write('a.txt', 'x'), call.write('b.txt', 'x')] }],
  })
  const first = await openService({
    home,
    interactive: false,
    rules: { allow: [], deny: ['write_file(a.txt)'] },
  })
  const { id } = await first.call('tasks.create', { goal: 'Go.', workspace, permission_mode: 'auto' })
  await until(() => expect(sent.of('a')).toHaveLength(1)).finally(first.close)
  const next = await TaskDriver.open(fixture, false, id)
  await next.service.call('tasks.resume', next.ref)
  await next.ended()
  expect([read('a.txt'), read('b.txt')]).toEqual([undefined, 'x'])
})

test('a task whose folder is gone stops, and does not make it anew', async () => {
  const step = gate()
  const { task, sent, workspace } = await startTask({
    planner: [CHAIN],
    a: [{ calls: [call.write('a.txt', 'x')], hold: step.held }],
  })
  await until(() => expect(sent.of('a')).toHaveLength(1))
  rmSync(workspace, { recursive: true })
  step.open()
  expect(await task.ended()).toMatchObject({ status: 'failed', reason: expect.stringContaining(workspace) })
  expect(existsSync(workspace)).toBe(false)
})
