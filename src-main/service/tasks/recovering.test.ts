import { expect, test, vi } from 'vitest'
import type { SeenRequest } from '../../../e2e/model-server'
import { gate } from '../../../e2e/model-server/gate'
import { call } from '../testing/fixture'
import { startTask } from '../testing/task-driver'
import { submitPlan } from '../testing/task-script'

const GIVES_UP = () => ({ text: 'FAILED: the schema is missing.' })
const briefOf = ({ messages }: SeenRequest) => messages[0]?.text ?? ''

test('a failed subtask is retried with the feedback, then on a higher tier, then replanned, and finished work stays', async () => {
  const { task, sent } = await startTask(
    {
      planner: [
        submitPlan(
          { id: 'done' },
          { id: 'hard', depends_on: ['done'], expected_files: ['out.txt'] },
          { id: 'next', depends_on: ['hard'] },
        ),
        submitPlan(
          { id: 'done' },
          { id: 'easy', depends_on: ['done'] },
          { id: 'next', depends_on: ['easy'] },
        ),
      ],
    },
    { moreModels: { large: { tier: 3, model: 'scripted-mini' } } },
  )
  const ended = await task.ended()

  expect(sent.of('hard').map(({ body }) => body.model)).toEqual(['scripted', 'scripted', 'scripted-mini'])
  expect(sent.of('hard').map(briefOf)[1]).toMatch(
    /Attempt 1 \(missing_file\):\n> .*out\.txt[^]*at exactly that path/,
  )
  expect(sent.of('planner').map(briefOf)[1]).toMatch(/"hard" has failed[^]*out\.txt[^]*done \(completed\)/)
  expect(sent.of('done')).toHaveLength(1)
  expect(ended.subtasks.map(({ id, status }) => `${id} ${status}`)).toEqual([
    'done completed',
    'hard replaced',
    'next completed',
    'easy completed',
  ])
  expect(ended).toMatchObject({
    status: 'completed',
    report: expect.stringMatching(/Replaced[^]*`hard`, after 3 attempts/),
  })
})

test('replans are bounded, and with nobody to ask the rest goes on and the failure is reported', async () => {
  const again = () => submitPlan({ id: 'a' }, { id: 'b', depends_on: ['a'] }, { id: 'c' })
  const a: ReturnType<typeof GIVES_UP>[] = Array.from({ length: 3 }, GIVES_UP)
  const { task, sent } = await startTask({ planner: again, a }, { tasks: { retries: 0 } })
  const ended = await task.ended()

  expect(['planner', 'a', 'b', 'c'].map((asker) => sent.of(asker).length)).toEqual([3, 3, 0, 1])
  expect(ended.result).toMatchObject({ status: 'failed', error: { code: 'task_failed' } })
  expect(ended.report).toMatch(
    /The task failed[^]*`a`, after 3 attempts: FAILED: the schema is missing[^]*`b`: skipped/,
  )

  await task.service.call('tasks.resume', task.ref)
  expect((await task.ended()).status).toBe('completed')
  expect(['planner', 'a', 'b', 'c'].map((asker) => sent.of(asker).length)).toEqual([3, 4, 1, 1])
})

test('last, the user is asked, while the others go on, and what they say reaches the next attempt', async () => {
  const other = gate()
  const { task, sent } = await startTask(
    {
      planner: [submitPlan({ id: 'a' }, { id: 'b' }), { error: { status: 400 } }],
      a: [GIVES_UP()],
      b: [{ text: 'Done.', hold: other.held }],
    },
    { interactive: true, tasks: { retries: 0, replans: 1, parallel: 1 } },
  )
  const question = await task.prompt()
  expect(question).toMatchObject({
    source: { label: 'Subtask a', subtask: 'a' },
    question: expect.stringContaining('schema is missing'),
  })
  other.open()
  await vi.waitFor(
    async () => expect(await task.view()).toMatchObject({ status: 'waiting', progress: { completed: 1 } }),
    10_000,
  )
  await task.answer(question, { approved: true, reason: 'It is in db/.' })

  expect((await task.ended()).status).toBe('completed')
  expect(sent.of('a').map(briefOf)[1]).toContain('the user said: It is in db/.')
  expect((await task.log()).find(({ type }) => type === 'warning')?.text).toContain('The planner failed')
})

test('the user can stop the task at a failure, and a resume gives all that failed new retries', async () => {
  const { task } = await startTask(
    { planner: [submitPlan({ id: 'a' }, { id: 'b' })], a: [GIVES_UP()], b: [GIVES_UP()] },
    { interactive: true, tasks: { retries: 0, replans: 0 } },
  )
  await task.prompt()
  await task.answer(await task.prompt(), { approved: false })
  expect(await task.ended()).toMatchObject({
    status: 'failed',
    reason: expect.stringContaining('the user stopped'),
  })
  await task.service.call('tasks.resume', task.ref)
  expect((await task.ended()).status).toBe('completed')
})

test('a replan may neither give new work the id of finished work, nor build on what has failed', async () => {
  const lost = gate()
  const { task, sent } = await startTask(
    {
      planner: [
        submitPlan({ id: '1' }, { id: '2', depends_on: ['1'] }, { id: '3', depends_on: ['2'] }, { id: 'x' }),
        submitPlan({ id: '1', description: 'Write the schema.' }, { id: '2', depends_on: ['x'] }),
        submitPlan({ id: 'schema' }),
      ],
      2: [{ ...GIVES_UP(), hold: lost.held }],
      x: [{ error: { status: 401 } }],
    },
    { tasks: { retries: 0 } },
  )
  await vi.waitFor(async () => expect((await task.view()).subtasks[3]?.status).toBe('failed'))
  lost.open()
  expect((await task.ended()).report).toMatch(
    /place of 1 subtask that never ran[^]*`schema`[^]*`3`, never run/,
  )
  expect(sent.of('planner')[2]?.messages.at(-1)?.text).toMatch(/"1" is the id of[^]*"x" will not be done/)
})

test('a reply that was cut off or refused is no answer', async () => {
  const { task } = await startTask({
    planner: [submitPlan({ id: 'a' })],
    a: [
      { text: 'Let me', stop: 'length' },
      { text: 'No.', stop: 'refused' },
    ],
  })
  expect((await task.ended()).subtasks[0]?.attempts.map(({ failure }) => failure?.message)).toEqual([
    expect.stringContaining('token limit'),
    expect.stringContaining('refused'),
    undefined,
  ])
})

test('a subtask ends at its step limit, and a refused key is neither retried nor replanned', async () => {
  let n = 0
  const { task, sent } = await startTask(
    {
      planner: [submitPlan({ id: 'endless' }, { id: 'locked' }), submitPlan({ id: 'smaller' })],
      endless: () => ({ calls: [call.write(`${n++}.txt`, 'x')] }),
      locked: () => ({ error: { status: 401 } }),
    },
    { tasks: { subtask_steps: 2 } },
  )
  const { subtasks } = await task.ended()
  expect(
    subtasks.map(({ status, attempts }) => [status, ...attempts.map(({ failure }) => failure?.category)]),
  ).toEqual([
    ['replaced', 'step_limit', 'step_limit'],
    ['failed', 'model_unavailable'],
    ['completed', undefined],
  ])
  expect(['planner', 'endless', 'locked'].map((asker) => sent.of(asker).length)).toEqual([2, 4, 1])
  expect(sent.of('endless').map(briefOf)[2]).toMatch(/0\.txt \(create\)[^]*Steps ran out/)
})
