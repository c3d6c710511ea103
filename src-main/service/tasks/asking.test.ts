import { expect, test, vi } from 'vitest'
import type { Prompt } from '@shared/prompts'
import { FOREVER } from '../../../e2e/model-server/gate'
import { startLoom } from '../testing/driver'
import { call, type FixtureOptions } from '../testing/fixture'
import { startTask } from '../testing/task-driver'
import { scriptTask, submitPlan } from '../testing/task-script'

const ONE = submitPlan({ id: 'a' })
const ASKING = { interactive: true, request: { permission_mode: 'ask' } } as const
const DELEGATE = { calls: [{ name: 'delegate_task', arguments: { goal: 'Write a.txt.' } }] }

test('a task asks once what it may do alone, and for the rest and the guarded it asks each time', async () => {
  const { task, read } = await startTask(
    {
      planner: [ONE],
      a: [
        {
          calls: [
            call.write('a.txt', 'x'),
            call.write('.loom/config.yaml', 'x'),
            call.shell('node -p 1 > v.txt'),
          ],
        },
      ],
    },
    { interactive: true, request: { permission_mode: 'ask', grants: 'ask' } },
  )
  const start = await task.prompt()
  expect(start).toMatchObject({ preview: { type: 'task', goal: 'Reach the goal.' } })
  await task.answer(start, { approved: true, grants: { edits: true } })
  for (const tool of ['write_file', 'shell_execute']) {
    const prompt = await task.prompt()
    expect(prompt).toMatchObject({ tool, source: { label: 'Subtask a', subtask: 'a' } })
    await task.answer(prompt, { approved: false })
  }
  const { report, grants } = await task.ended()
  expect([read('a.txt'), read('.loom/config.yaml'), read('v.txt')]).toEqual(['x', undefined, undefined])
  expect(grants).toEqual({ edits: true, commands: false, web: false })
  expect(report).toMatch(/Calls that were denied\n\n- `a`: .*config\.yaml\n- `a`: Run node -p/)
})

test.each([
  [{ permission_mode: 'ask', grants: { commands: true } }, {}, [undefined, 'y\n']],
  [{ permission_mode: 'ask', grants: 'ask' }, {}, [undefined, undefined]],
  [{ permission_mode: 'read-only', grants: { edits: true, commands: true } }, {}, [undefined, undefined]],
  [
    { permission_mode: 'ask', grants: { edits: true } },
    { permissions: { deny: ['edit_file(a.txt)'] } },
    [undefined, undefined],
  ],
] as const)(
  'with nobody to ask, only what was granted runs (%#)',
  async (request, config: FixtureOptions, files) => {
    const calls = [call.write('a.txt', 'x'), call.shell(`node -p "'y'" > b.txt`)]
    const { task, read } = await startTask({ planner: [ONE], a: [{ calls }] }, { request, ...config })
    await task.ended()
    expect([read('a.txt'), read('b.txt')]).toEqual(files)
  },
)

test('parallel subtasks ask side by side, each under its own label', async () => {
  const { task, sent, read } = await startTask(
    {
      planner: [submitPlan({ id: 'a' }, { id: 'b' })],
      a: [{ calls: [call.write('a.txt', 'x')] }],
      b: [{ calls: [{ name: 'ask_user', arguments: { question: 'Which colour?' } }] }],
    },
    ASKING,
  )
  const prompts = [await task.prompt(), await task.prompt()]
  const from = (label: string) => prompts.find(({ source }) => source?.label === label) as Prompt
  expect(await task.view()).toMatchObject({ status: 'waiting', prompts })
  await task.service.call('sessions.answer', {
    session_id: task.id,
    id: from('Subtask b').id,
    answer: 'Green',
  })
  await task.answer(from('Subtask a'), { approved: true })

  expect(await task.ended()).toMatchObject({ status: 'completed', prompts: [] })
  expect(read('a.txt')).toBe('x')
  expect(sent.of('b')[1]?.messages.at(-1)?.text).toContain('Green')
})

test('the plan waits for review: it can be sent back in words, and edited', async () => {
  const { task, sent } = await startTask(
    { planner: [ONE, submitPlan({ id: 'b' })] },
    { interactive: true, request: { review_plan: true } },
  )
  await task.answer(await task.prompt(), { approved: false, reason: 'Call it b.' })
  await task.prompt()
  expect(sent.of('planner')[1]?.messages[0]?.text).toMatch(/turned down[^]*"id":"a"[^]*Call it b\./)

  const mine = { id: 'c', description: 'My own words.', acceptance_criteria: 'Mine.' }
  const run = (depends_on: string[]) =>
    task.service.call('tasks.run_plan', { ...task.ref, subtasks: [{ ...mine, depends_on }] })
  await expect(run(['c'])).rejects.toThrow('cycle')
  await run([])
  expect(await task.ended()).toMatchObject({ status: 'completed', subtasks: [mine] })
  expect(['a', 'b', 'c'].flatMap(sent.of).map(({ messages }) => messages[0]?.text)).toEqual([
    expect.stringContaining('My own words.'),
  ])
})

test('a plan that is to be reviewed does not run where nobody can do that', async () => {
  const { task, sent } = await startTask({ planner: [ONE] }, { request: { review_plan: true } })
  expect(await task.ended()).toMatchObject({ status: 'interrupted', phase: 'review' })
  expect(sent.of('a')).toEqual([])
})

test("hooks see the user's words and the subtasks' calls, and can block both", async () => {
  const hooks = {
    user_message: ['if grep -q secret; then echo No secrets. >&2; exit 2; fi; echo Ticket 42'],
    before_tool: [{ match: 'write_file', command: 'exit 2' }],
  }
  const { task, sent, read, workspace } = await startTask(
    { planner: [ONE], a: [{ calls: [call.write('a.txt', 'x')] }] },
    { hooks },
  )
  await task.ended()
  expect(sent.of('a')[0]?.messages[0]?.text.match(/Ticket 42/g)).toHaveLength(1)
  expect(read('a.txt')).toBeUndefined()
  await expect(task.service.call('tasks.create', { goal: 'The secret', workspace })).rejects.toThrow(
    'No secrets.',
  )
  expect((await task.service.call('tasks.list', {})).items).toHaveLength(1)
})

test("delegate_task runs on the same engine, asks in the conversation, and is undone with the conversation's turn", async () => {
  const { loom, server, read } = await startLoom()
  const sent = scriptTask(server, {
    conversation: [DELEGATE],
    planner: [ONE],
    a: [{ calls: [call.write('a.txt', 'x')] }],
  })
  await loom.send('Go')
  await loom.answer(await loom.approval(), { approved: true })
  await vi.waitFor(() => expect(sent.of('conversation')).toHaveLength(2))

  expect(sent.of('conversation')[1]?.messages.at(-1)?.text).toMatch(/The task completed[^]*`a\.txt` \(new\)/)
  const { items } = await loom.service.call('tasks.list', {})
  expect(items).toMatchObject([{ status: 'completed', conversation_id: loom.id, goal: 'Write a.txt.' }])
  expect((await loom.view()).session.usage.input_tokens).toBeGreaterThan(
    items[0]?.usage.input_tokens ?? Infinity,
  )
  await loom.undo({ turn: 1 })
  expect(read('a.txt')).toBeUndefined()
})

test("a delegated task's one line does not hide unverified work", async () => {
  const { loom, server } = await startLoom({ mode: 'auto' })
  scriptTask(server, { conversation: [DELEGATE], planner: [submitPlan({ id: 'a', verification_tier: 2 })] })
  await loom.send('Go')
  await vi.waitFor(async () => {
    const bodies = (await loom.view()).messages.items.map(({ body }) => body)
    expect(bodies).toContainEqual(
      expect.objectContaining({ summary: 'Task completed, 1 unverified: Write a.txt.' }),
    )
  })
})

test('a delegated task can be refused, and stops with its conversation', async () => {
  const { loom, server } = await startLoom()
  const sent = scriptTask(server, {
    conversation: [DELEGATE, DELEGATE],
    planner: [ONE],
    a: [{ silence: FOREVER }],
  })
  await loom.send('Go')
  await loom.answer(await loom.approval(), { approved: false, reason: 'Too large.' })
  await vi.waitFor(() => expect(sent.of('conversation')).toHaveLength(2))
  expect(sent.of('conversation')[1]?.messages.at(-1)?.text).toContain('Their reason: Too large.')
  expect(sent.of('planner')).toEqual([])

  const [prompt] = await vi.waitUntil(async () => {
    const { prompts } = (await loom.view()).live
    return prompts.length > 0 && prompts
  })
  await loom.service.call('sessions.approve', { session_id: loom.id, id: prompt?.id ?? '', approved: true })
  await vi.waitFor(() => expect(sent.of('a')).toHaveLength(1))
  await loom.stop()
  expect((await loom.service.call('tasks.list', {})).items.map(({ status }) => status)).toEqual([
    'interrupted',
    'interrupted',
  ])
})
