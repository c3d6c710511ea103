import { expect, test, vi } from 'vitest'
import { FOREVER, gate } from '../../../e2e/model-server/gate'
import { call, createFixture } from '../../service/testing/fixture'
import { TaskDriver } from '../../service/testing/task-driver'
import { scriptTask, submitPlan, submitVerdict } from '../../service/testing/task-script'
import { openTerminal } from '../testing/terminal'

test('a person grants, reviews, steers, and answers the prompts of parallel subtasks one by one', async () => {
  const fixture = await createFixture()
  const { held, open } = gate()
  const question = { name: 'ask_user', arguments: { question: 'Which?', options: ['Red', 'Blue'] } }
  const sent = scriptTask(fixture.server, {
    planner: [submitPlan({ id: 'all' }), submitPlan({ id: 'a' }, { id: 'b', verification_tier: 2 })],
    a: [{ calls: [call.shell('touch free'), call.write('a.txt', 'one')] }],
    b: [{ hold: held, calls: [question] }],
    verifier: [submitVerdict(true, 0.4)],
  })
  const { answers, type, sees, exit } = openTerminal(fixture, ['run', 'Go', '--review'])
  await sees('[x] edits')
  await answers('y = Start', 'commands')
  await answers('n [reason] = Plan again', 'n split it')
  await sees('b: Do b.')
  await answers('y = Run the plan', 'y')

  await sees('Subtask a needs you')
  await sees('Allow?')
  open()
  type('Be brief.\r')
  await answers('Allow?', 'y')
  await sees('Subtask b needs you')
  await answers('your answer', '2')
  await answers('y = Accept', 'y')
  await sees('The task completed')

  expect(await exit).toBe(0)
  expect(['free', 'a.txt'].map(fixture.read)).toEqual(['', 'one'])
  expect(sent.of('planner')[1]?.messages[0]?.text).toContain('split it')
  expect(JSON.stringify(sent.of('b')[1]?.messages)).toMatch(/answered: Blue.*Be brief\./)
})

test('a prompt that another process withdraws is said to be, and Ctrl+C cancels', async () => {
  const fixture = await createFixture()
  const sent = scriptTask(fixture.server, {
    planner: [submitPlan({ id: 'a' })],
    a: [{ calls: [call.write('a.txt', 'one')] }, { hold: FOREVER }],
  })
  const first = openTerminal(fixture, ['run', 'Go', '--permission-mode', 'ask'])
  await first.sees('Allow?')
  const { service } = await TaskDriver.open(fixture)
  const id = (await service.call('tasks.list', {})).items[0]?.id ?? ''
  await service.call('tasks.cancel', { task_id: id })
  await first.sees('withdrawn')
  expect(await first.exit).toBe(130)

  const second = openTerminal(fixture, ['run', '--resume', id])
  await vi.waitFor(() => expect(sent.of('a')).toHaveLength(2))
  second.type('\u0003')
  await second.sees(`To go on: loom run --resume ${id}`)
  expect(await second.exit).toBe(130)
  expect(fixture.read('a.txt')).toBeUndefined()
})
