import { expect, test } from 'vitest'
import type { LoomEvent } from '@shared/events'
import { FOREVER } from '../../e2e/model-server/gate'
import { Driver } from '../service/testing/driver'
import { call, createFixture } from '../service/testing/fixture'
import { startTask, TaskDriver } from '../service/testing/task-driver'
import { submitPlan } from '../service/testing/task-script'
import { quitQuestion } from './quit-question'
import { literalBody, Watch } from './watch'

const ONE = submitPlan({ id: 'a' })

/** What the desktop would do over these events, in order. */
function deeds(events: LoomEvent[], isUserLooking = false): string[] {
  const watch = new Watch()
  const noted = new Set<string>()
  return events.flatMap((event) => {
    const wasAwake = watch.keepsAwake
    const news = watch.take(event, () => isUserLooking)
    const isWithdrawn = news?.note === null && noted.delete(news.id)
    if (news?.note) noted.add(news.id)
    return [
      watch.keepsAwake !== wasAwake && (wasAwake ? 'may sleep' : 'awake'),
      news?.note ? `${news.note.title} | ${news.note.body}` : isWithdrawn && 'withdrawn',
    ].filter((deed) => deed !== false)
  })
}

test('a user who is away hears of each prompt once and of the end, and one who is looking hears nothing', async () => {
  const { task } = await startTask(
    { planner: [ONE], a: [{ calls: [call.write('a.txt', 'x')] }] },
    { interactive: true, audience: 'window', request: { permission_mode: 'ask', grants: 'ask' } },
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

test('a conversation calls once for what it asks, then for its end, and each call is taken back when it is settled', async () => {
  const fixture = await createFixture()
  const loom = await Driver.open(fixture, { audience: 'window' })
  fixture.server.script(
    { calls: [{ name: 'ask_user', arguments: { question: 'Tea or\ncoffee?' } }] },
    { text: '## **Tea** it is, in `menu.txt`.\n\nMore words.' },
    { error: { status: 401, message: 'Bad key' } },
  )
  await loom.send('Order a drink')
  const { prompt } = await loom.next('prompt')
  await loom.service.call('sessions.answer', { session_id: loom.id, id: prompt.id, answer: 'Tea' })
  await loom.next('turn_ended')
  await loom.view()
  await loom.service.call('attention.seen', { session_id: loom.id })
  await loom.send('Another')
  await loom.next('turn_ended')
  await loom.service.call('sessions.delete', { session_id: loom.id })
  expect(deeds(loom.events)).toEqual([
    ...['Order a drink | Needs you: Tea or coffee?', 'withdrawn'],
    ...['Order a drink | Done: Tea it is, in menu.txt.', 'withdrawn'],
    ...[expect.stringMatching(/^Order a drink \| Failed: .*key/), 'withdrawn'],
  ])
  expect(deeds(loom.events, true)).toEqual([])
})

test('the success of a task that nobody waits for, such as a live test, is no news', async () => {
  const { task } = await startTask({ planner: [ONE], a: [] }, { audience: 'window' })
  expect((await task.ended()).status).toBe('completed')
  expect(deeds(task.events)).toEqual(['awake', 'may sleep'])
})

test('the question before quitting names what would stop, in a few short lines', () => {
  const commands = Array.from({ length: 9 }, () => ({
    kind: 'command' as const,
    name: `a\n${'b'.repeat(99)}`,
  }))
  const lines = quitQuestion([{ kind: 'conversation', name: 'Fix it' }, ...commands]).detail.split('\n')
  expect(lines.slice(0, 2)).toEqual(['• Session: Fix it', `• Background command: a ${'b'.repeat(58)}…`])
  expect(lines.slice(8)).toEqual(['and 2 more', '', expect.stringContaining('is kept')])
})

test('a command in a notification stays text', () => {
  expect(literalBody('Run a && b <a href="x">', 'linux')).toBe('Run a &amp;&amp; b &lt;a href="x"&gt;')
  expect(literalBody('Run a && b', 'darwin')).toBe('Run a && b')
})
