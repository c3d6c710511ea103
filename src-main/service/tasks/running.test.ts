import fc from 'fast-check'
import { expect, test, vi } from 'vitest'
import { parse } from 'yaml'
import { gate } from '../../../e2e/model-server/gate'
import { call, signalFile } from '../testing/fixture'
import { startTask } from '../testing/task-driver'
import { type PlanEntry, submitPlan } from '../testing/task-script'

test('a task plans, runs each subtask after its dependencies, and reports', async () => {
  const { task, sent, read } = await startTask({
    planner: [
      { calls: [call.write('early.txt', 'x'), call.shell('touch early.txt')] },
      submitPlan({ id: 'a' }, { id: 'no', depends_on: ['a'], acceptance_criteria: ['One', 'Two'] }),
    ],
    a: [{ calls: [call.write('a.txt', 'one')] }, { text: 'The port is 4711.' }],
    no: [{ calls: [call.shell('cat a.txt > b.txt')] }],
  })
  const ended = await task.ended()

  expect(ended).toMatchObject({
    status: 'completed',
    progress: { completed: 2, total: 2 },
    spent: { steps: 6 },
  })
  expect([read('early.txt'), read('b.txt')]).toEqual([undefined, 'one'])
  const [first] = sent.of('no')
  for (const part of [
    'Subtask: no\n',
    '- One\n- Two',
    'Reach the goal.',
    'a (completed)',
    '> The port is 4711.',
    'a.txt (create)',
  ])
    expect(first?.messages[0]?.text).toContain(part)
  expect(first?.tools).not.toContain('delegate_task')
  expect(ended.result.text).toContain('- `b.txt` (new)')
  expect(ended.result.usage.output_tokens).toBeGreaterThan(0)

  expect((await task.log()).map(({ type }) => type).join(' ')).toMatch(
    /^started planning planned (subtask_started subtask_verifying subtask_completed ){2}ended$/,
  )
  const { yaml } = await task.service.call('tasks.export', task.ref)
  expect(parse(yaml, { version: '1.1' })).toMatchObject({ goal: 'Reach the goal.', subtasks: ended.subtasks })
  await task.service.call('changes.undo', { session_id: task.id, subtask: 'no' })
  expect(await task.view()).toMatchObject({
    files: [{ path: 'a.txt' }],
    report: expect.stringContaining('Undone by you\n\n- `no`\n\n'),
  })
  expect((await task.service.call('sessions.list', {})).items).toEqual([])
  await expect(task.service.call('sessions.send', { session_id: task.id, text: 'Hi' })).rejects.toThrow(
    'It is a task',
  )
})

test('a malformed or cyclic plan goes back with the reasons', async () => {
  const { task, sent } = await startTask({
    planner: [
      { text: 'First a, then b.' },
      { calls: [{ name: 'submit_plan', arguments: { subtasks: [{ id: 'a' }] } }] },
      submitPlan({ id: 'a', depends_on: ['b'] }, { id: 'b', depends_on: ['a', 'c'] }),
      {
        calls: [
          {
            name: 'submit_plan',
            arguments: { subtasks: [{ id: 1, description: 'x', acceptance_criteria: 'y' }] },
          },
        ],
      },
    ],
  })
  expect(await task.ended()).toMatchObject({ status: 'completed', subtasks: [{ id: '1' }] })
  const heard = sent.of('planner').map(({ messages }) => messages.at(-1)?.text)
  expect(heard).toHaveLength(4)
  expect(heard[1]).toContain('Hand in the plan with submit_plan')
  expect(heard[2]).toContain('subtasks[0].description: missing')
  expect(heard[3]).toMatch(/unknown subtask "c"[^]*cycle: a → b → a/)
})

test('a planner that never gives a usable plan fails the task, and says why', async () => {
  let n = 0
  const { task, sent } = await startTask({ planner: () => submitPlan({ id: `a${n++}`, depends_on: ['x'] }) })
  expect(await task.ended()).toMatchObject({
    status: 'failed',
    report: expect.stringContaining('unknown subtask "x"'),
  })
  expect(sent.of('planner')).toHaveLength(5)
})

test('three subtasks run at once, and one starts as soon as its own dependencies have passed', async () => {
  const [a, rest] = [gate(), gate()]
  const held = (until: Promise<void>) => [{ text: 'Done.', hold: until }]
  const { task, sent } = await startTask({
    planner: [
      submitPlan(
        { id: 'b' },
        { id: 'c' },
        { id: 'd' },
        { id: 'a' },
        { id: 'after', depends_on: ['a'] },
        { id: 'last', depends_on: ['after'] },
      ),
    ],
    a: held(a.held),
    ...Object.fromEntries(['b', 'c', 'd', 'after'].map((id) => [id, held(rest.held)])),
  })
  const running = async () =>
    (await task.view()).subtasks.filter(({ status }) => status === 'running').map(({ id }) => id)

  await vi.waitFor(() => expect(['a', 'b', 'c'].flatMap(sent.of)).toHaveLength(3))
  expect(await running()).toEqual(['b', 'c', 'a'])
  a.open()
  await vi.waitFor(() => expect(sent.of('after')).toHaveLength(1))
  expect(await running()).toEqual(['b', 'c', 'after'])
  rest.open()
  expect((await task.ended()).status).toBe('completed')
})

test('in any graph, a subtask runs once if all that it needs has passed, and else never', async () => {
  const node = fc.record({
    needs: fc.uniqueArray(fc.nat(7), { maxLength: 2 }),
    fails: fc.nat(4).map((n) => n === 0),
  })
  for (const nodes of fc.sample(fc.array(node, { minLength: 8, maxLength: 8 }), { seed: 6, numRuns: 3 })) {
    const plan: PlanEntry[] = nodes.map(({ needs }, n) => ({
      id: `s${n}`,
      depends_on: needs.filter((m) => m < n).map((m) => `s${m}`),
    }))
    const answers = nodes.map(({ fails }, n) => [`s${n}`, [{ text: fails ? 'FAILED: no.' : 'Done.' }]])
    const { task, sent } = await startTask(
      { planner: [submitPlan(...plan)], ...Object.fromEntries(answers) },
      { tasks: { retries: 0, replans: 0, parallel: 2 } },
    )
    const { subtasks, status } = await task.ended()

    const passed = new Set<string>()
    const busy = new Set<string | null>()
    for (const { type, subtask } of await task.log()) {
      if (type === 'subtask_started') {
        expect(plan.find(({ id }) => id === subtask)?.depends_on?.every((id) => passed.has(id))).toBe(true)
        expect(busy.add(subtask).size).toBeLessThanOrEqual(2)
      }
      if (type === 'subtask_completed') passed.add(subtask ?? '')
      if (type === 'subtask_completed' || type === 'attempt_failed') busy.delete(subtask)
    }
    for (const [n, { id, depends_on, status: own }] of subtasks.entries()) {
      const mayRun = depends_on.every((other) => passed.has(other))
      expect([own, sent.of(id).length]).toEqual(
        mayRun ? [nodes[n]?.fails ? 'failed' : 'completed', 1] : ['skipped', 0],
      )
    }
    expect(status).toBe(passed.size === 8 ? 'completed' : 'failed')
  }
})

test('the report says where a subtask wrote over the work of one that it does not build on', async () => {
  const writes = (path: string, text: string) => ({ calls: [call.write(path, text)] })
  const { task } = await startTask(
    {
      planner: [submitPlan({ id: 'a' }, { id: 'next', depends_on: ['a'] }, { id: 'b c' })],
      a: [writes('one.txt', 'a'), writes('two.txt', 'a')],
      next: [writes('one.txt', 'next')],
      'b c': [writes('two.txt', 'b')],
    },
    { tasks: { parallel: 1 } },
  )
  expect((await task.ended()).report).toContain(
    'another subtask\n\n- `two.txt`: `b c` wrote it anew, so the work of `a` may be gone\n\n',
  )
})

test('in a small window the results shrink, and the goal stays whole', async () => {
  const goal = 'Some words of the goal. '.repeat(600).trim()
  const { task, sent } = await startTask(
    {
      planner: [submitPlan({ id: 'a' }, { id: 'b', depends_on: ['a'] })],
      a: [{ text: 'A long account. '.repeat(500) }],
    },
    {
      traits: { contextWindow: 8192, countsTools: true },
      model: { context_window: 8192 },
      request: { goal },
      tasks: { replans: 0 },
    },
  )
  expect((await task.ended()).status).toBe('completed')
  expect(sent.of('b')[0]?.messages[0]?.text).toContain(goal)
  expect(sent.of('b')[0]?.messages[0]?.text).toMatch(/### a\n> A long account.{0,1000}\[…\]/)
})

test('a file that either of two overlapping commands may have written is checked for both', async () => {
  const [write, finish] = [signalFile(), signalFile()]
  const runs = (command: string) => [{ calls: [call.shell(`${write.wait}; ${command}; ${finish.wait}`)] }]
  const { task, read } = await startTask(
    { planner: [submitPlan({ id: 'a' }, { id: 'b' })], a: runs('sh a.sh'), b: runs('sh b.sh') },
    { files: { 'a.sh': 'echo 1 > one.json', 'b.sh': 'echo 2 > two.json' } },
  )
  const calls = async () => (await task.service.call('changes.calls', { session_id: task.id })).items
  await vi.waitFor(async () => expect(await calls()).toHaveLength(2))
  write.go()
  await vi.waitFor(() => expect([read('one.json'), read('two.json')]).toEqual(['1\n', '2\n']))
  finish.go()
  const { subtasks } = await task.ended()
  expect(subtasks.map(({ attempts }) => attempts[0]?.verification?.outcome)).toEqual(['passed', 'passed'])
})
