import { expect, test } from 'vitest'
import { call } from '../testing/fixture'
import { startTask } from '../testing/task-driver'
import { submitPlan } from '../testing/task-script'

test('a task plans, runs each subtask after its dependencies, and reports', async () => {
  const { task, sent, read } = await startTask({
    planner: [
      { calls: [{ name: 'list_directory', arguments: {} }] },
      submitPlan({ id: 'a' }, { id: 'b', depends_on: ['a'] }),
    ],
    a: [{ calls: [call.write('a.txt', 'one')] }, { text: 'The port is 4711.' }],
    b: [{ calls: [call.shell('cat a.txt > b.txt')] }],
  })
  const ended = await task.ended()

  expect(ended).toMatchObject({
    status: 'completed',
    progress: { completed: 2, total: 2 },
    spent: { steps: 6 },
  })
  expect(read('b.txt')).toBe('one')
  const brief = sent.of('b')[0]?.messages[0]?.text
  for (const part of [
    'Subtask: b\n',
    'Reach the goal.',
    'a (completed)',
    '> The port is 4711.',
    'a.txt (create)',
  ])
    expect(brief).toContain(part)
  expect(ended.result.text).toContain('- `b.txt` (new)')
})
