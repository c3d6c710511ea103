import { expect, test } from 'vitest'
import type { SeenRequest } from '../../../e2e/model-server'
import { call, createFixture } from '../../service/testing/fixture'
import { scriptTask, submitPlan } from '../../service/testing/task-script'
import { loom } from '../testing/run-cli'
import { openTerminal } from '../testing/terminal'

const spawn = (prompt: string) => ({ name: 'spawn_agent', arguments: { prompt, read_only: false } })
const delegate = { name: 'delegate_task', arguments: { goal: 'Write a.txt.' } }

/** Each sub-agent writes the file that its prompt names. */
function agent({ messages }: SeenRequest) {
  return messages.length > 1
    ? { text: 'Helper done.' }
    : { calls: [call.write(messages[0]?.text ?? '', 'x')] }
}

test("in cowork's JSON, the released types are the conversation's alone", async () => {
  const fixture = await createFixture()
  scriptTask(fixture.server, {
    conversation: [{ calls: [spawn('one.txt'), delegate] }, { text: 'Mine.' }],
    agent,
    planner: [submitPlan({ id: 'a' })],
    a: [{ calls: [call.write('a.txt', 'a')] }],
  })
  const { events } = await loom(fixture, ['cowork', '-p', 'Go', '--json', '--permission-mode', 'auto'])
  const of = (type: string, field: string) =>
    events.filter((line) => line.type === type).map((line) => line[field])

  expect(of('text', 'delta').join('')).toBe('Mine.')
  expect(of('tool_result', 'name')).toEqual(['spawn_agent', 'delegate_task'])
  expect([of('start', 'id'), of('result', 'id')]).toEqual([[events[0]?.id], [events.at(-1)?.id]])
  expect(of('child_start', 'role')).toEqual(['agent', 'task', 'planner', 'subtask'])
  expect(of('child_start', 'call_id').slice(0, 2)).toEqual(of('tool_call', 'id'))
  expect(of('child_text', 'delta').join('')).toContain('Helper done.')
  expect(of('child_tool_result', 'subtask')).toEqual([null, null, 'a'])
  expect(of('task_event', 'event')).toContain('subtask_completed')
})

test("the conversation shows its children's work under their labels, and asks for each in turn", async () => {
  const fixture = await createFixture()
  scriptTask(fixture.server, {
    conversation: [{ calls: [spawn('one.txt'), spawn('two.txt')] }, { calls: [delegate] }, { text: 'Mine.' }],
    agent,
    planner: [submitPlan({ id: 'a' })],
    a: [{ calls: [call.write('a.txt', 'a')] }],
  })
  const { type, sees } = openTerminal(fixture)
  await sees('›')
  type('Go\r')
  await sees('[agent 1] ● Started')
  for (const answer of ['y\r', 'n\r']) {
    await sees('? Sub-agent: ')
    await sees('Allow?')
    type(answer)
  }
  await sees('│ Write a.txt.')
  await sees('y = Start')
  type('y\r')
  await sees('[task › a] ✓ Created a.txt')
  await sees('Mine.')
  expect(['one.txt', 'two.txt'].filter(fixture.read)).toHaveLength(1)
})

test('when piped input has ended, a subtask that is handed over stops its task', async () => {
  const fixture = await createFixture({ tasks: { replans: 0 } })
  const sent = scriptTask(fixture.server, {
    conversation: [{ calls: [delegate] }],
    planner: [submitPlan({ id: 'a', expected_files: ['a.txt'] })],
  })
  await loom(fixture, ['cowork'], 'Go\ny\n')
  expect(sent.of('conversation')[1]?.messages.at(-1)?.text).toContain('stopped the task')
})
