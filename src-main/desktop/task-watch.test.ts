import { expect, test } from 'vitest'
import type { LoomEvent } from '@shared/events'
import { FOREVER } from '../../e2e/model-server/gate'
import { call } from '../service/testing/fixture'
import { startTask, TaskDriver } from '../service/testing/task-driver'
import { submitPlan } from '../service/testing/task-script'
import { literalBody, TaskWatch } from './task-watch'

const ONE = submitPlan({ id: 'a' })

/** What the desktop would do over these events, in order. */
function deeds(events: LoomEvent[], isUserLooking = false): string[] {
  const watch = new TaskWatch()
  let hasNote = false
  return events.flatMap((event) => {
    const wasAwake = watch.keepsAwake
    const hadNote = hasNote
    const news = watch.take(event, () => isUserLooking)
    if (news) hasNote = news.note !== null
    return [
      watch.keepsAwake !== wasAwake && (wasAwake ? 'may sleep' : 'awake'),
      news?.note ? `${news.note.title} | ${news.note.body}` : hadNote && !hasNote && 'withdrawn',
    ].filter((deed) => deed !== false)
  })
}

test('a user who is away hears of each prompt once and of the end, and one who is looking hears nothing', async () => {
  const { task } = await startTask(
    { planner: [ONE], a: [{ calls: [call.write('a.txt', 'x')] }] },
    { interactive: true, request: { permission_mode: 'ask', grants: 'ask' } },
  )
  await task.answer(await task.prompt(), { approved: true, grants: {} })
  await task.answer(await task.prompt(), { approved: true })
  await task.ended()
  expect(deeds(task.events)).toEqual([
    ...['awake', 'may sleep', 'Reach the goal. | Task needs you: Start a task'],
    ...['awake', 'withdrawn'],
    expect.stringMatching(/^Reach the goal\. \| Subtask a needs you: .*a\.txt$/),
    ...['withdrawn', 'may sleep', 'Reach the goal. | The task completed. 1 of 1 subtask done.'],
  ])
  expect(deeds(task.events, true)).toEqual(['awake', 'may sleep', 'awake', 'may sleep'])
})

test('a failure is told with its reason', async () => {
  const { task } = await startTask({ planner: () => ({ error: { status: 401, message: 'Bad key' } }) })
  await task.ended()
  expect(deeds(task.events)).toEqual([
    'awake',
    'may sleep',
    expect.stringMatching(/^Reach the goal\. \| The task failed\. The planner failed\./),
  ])
})

test('a pause and a cancel let the computer sleep without a word, and another Loom’s task never keeps it awake', async () => {
  const { task, fixture } = await startTask({ planner: [ONE], a: [{ hold: FOREVER }] })
  const other = await TaskDriver.open(fixture, true, task.id)
  await other.service.call('tasks.steer', { ...task.ref, message: 'Be brief.' })
  await task.service.call('tasks.pause', task.ref)
  await task.service.call('tasks.resume', task.ref)
  await task.service.call('tasks.cancel', task.ref)
  await task.ended()
  expect(deeds(task.events)).toEqual(['awake', 'may sleep', 'awake', 'may sleep'])
  expect(other.events).toContainEqual(expect.objectContaining({ type: 'task' }))
  expect(deeds(other.events)).toEqual([])
})

test('a task that is paused while a subtask asks lets the computer sleep', async () => {
  const { task } = await startTask(
    { planner: [ONE], a: [{ calls: [call.write('a.txt', 'x')] }] },
    { interactive: true, request: { permission_mode: 'ask', grants: {} } },
  )
  await task.prompt()
  await task.service.call('tasks.pause', task.ref)
  await expect.poll(() => deeds(task.events, true)).toEqual(['awake', 'may sleep'])
})

test('a command in a notification stays text', () => {
  expect(literalBody('Run a && b <a href="x">', 'linux')).toBe('Run a &amp;&amp; b &lt;a href="x"&gt;')
  expect(literalBody('Run a && b', 'darwin')).toBe('Run a && b')
})
