import { join } from 'node:path'
import Database from 'better-sqlite3'
import { expect, test, vi } from 'vitest'
import { allItems } from '@shared/page'
import { Task, TaskEvent, TaskView } from '@shared/tasks'
import { FOREVER, gate } from '../../e2e/model-server/gate'
import { CliRun } from '../cli/testing/run-cli'
import { call } from '../service/testing/fixture'
import { submitPlan } from '../service/testing/task-script'
import { PATIENCE } from '../service/testing/waiting'
import { requester, serve as serveWith, TOKEN } from './testing/serve'
import { eventsIn as read } from './testing/streams'

function clientOf(url: string, workspace: string) {
  const request = requester(url)
  return {
    request,
    create: async (more = {}) =>
      Task.parse(await (await request('POST', '/tasks', { goal: 'Reach it.', workspace, ...more })).json())
        .id,
    get: async (id: string) => TaskView.parse(await (await request('GET', `/tasks/${id}`)).json()),
    follow: async (id: string, after?: number | string) =>
      request('GET', `/tasks/${id}/events`, undefined, after === undefined ? {} : { 'Last-Event-ID': after }),
  }
}

async function serve(script: Parameters<typeof serveWith>[0]) {
  const served = await serveWith(script)
  const log = (task_id: string) =>
    allItems((query) => served.service.call('tasks.log', { task_id, ...query }))
  return { ...served, ...clientOf(served.url, served.workspace), log }
}

const eventsIn = (response: Response, last?: TaskEvent['type']) => read(TaskEvent, response, last)

test('a task is started, steered and approved over HTTP, and its stream resumes with no gap or repeat', async () => {
  const { request, create, get, follow, log, read, sent } = await serve({
    planner: [submitPlan({ id: 'a' })],
    a: [{ calls: [call.write('a.txt', 'a')] }],
  })
  const id = await create()
  const stream = await follow(id)
  expect(stream.headers.get('Content-Type')).toBe('text/event-stream')
  const before = await eventsIn(stream, 'asked')
  const { seq, prompt_id } = before.at(-1) ?? {}
  expect(await get(id)).toMatchObject({
    id,
    status: 'waiting',
    subtasks: [{ id: 'a', status: 'running' }],
    prompts: [{ id: prompt_id, tool: 'write_file', source: { label: 'Subtask a' } }],
  })

  await request('POST', `/tasks/${id}/steer`, { message: 'Be\nbrief.' })
  const resumed = await follow(id, seq)
  await request('POST', `/tasks/${id}/approve`, { id: prompt_id, approved: true })
  const all = [...before, ...(await eventsIn(resumed))]

  expect(all).toEqual(await log(id))
  expect(all.filter((event) => event.prompt_id === prompt_id)).toMatchObject([
    { type: 'asked', subtask: 'a', text: 'Subtask a needs you: Write a.txt' },
    { type: 'answered', subtask: 'a', text: 'No longer waiting for: Write a.txt' },
  ])
  expect(all.at(-1)?.type).toBe('ended')
  expect(read('a.txt')).toBe('a')
  expect(JSON.stringify(sent.of('a').at(-1)?.messages)).toContain('Be\\nbrief.')
  expect(await (await request('GET', '/tasks')).json()).toMatchObject({
    items: [{ id, status: 'completed' }],
  })
  expect(await eventsIn(await follow(id))).toEqual(all)
  expect(await eventsIn(await request('GET', `/tasks/${id}/events?until=warning,asked&_=1`))).toEqual(before)
  for (const after of [all.at(-1)?.seq, 999_999]) expect(await eventsIn(await follow(id, after))).toEqual([])
})

test('a cancel ends the stream, and that of the resumed task goes past the first end', async () => {
  const { request, create, get, follow, sent } = await serve({
    planner: [submitPlan({ id: 'a' })],
    a: [{ silence: FOREVER }],
  })
  const id = await create()
  const stream = await follow(id)
  await vi.waitFor(() => expect(sent.of('a')).toHaveLength(1), PATIENCE)
  expect((await request('DELETE', `/tasks/${id}`)).status).toBe(200)
  expect((await eventsIn(stream)).at(-1)?.text).toContain('cancelled')
  expect((await get(id)).status).toBe('interrupted')

  await request('POST', `/tasks/${id}/resume`)
  const ends = (await eventsIn(await follow(id))).filter(({ type }) => type === 'ended')
  expect(ends.map(({ text }) => text)).toEqual([expect.stringContaining('cancelled'), 'The task completed.'])
})

test('the task of another process is followed to its end, and to the death of that process', async () => {
  const release = gate()
  const { fixture, request, follow, get, log, sent } = await serve({
    planner: [submitPlan({ id: 'a' }), submitPlan({ id: 'b' })],
    a: [{ text: 'Done.', hold: release.held }],
    b: [{ silence: FOREVER }],
  })
  const run = new CliRun(fixture, ['serve', '--port', '0'], { LOOM_TOKEN: TOKEN })
  await vi.waitFor(() => expect(run.stdout).toContain('/#token='), PATIENCE)
  const other = clientOf(run.stdout.split('/#')[0] ?? '', fixture.workspace)

  const finished = await other.create()
  const first = await follow(finished)
  expect(await get(finished)).toMatchObject({ status: 'running', elsewhere: true })
  expect((await request('POST', `/tasks/${finished}/approve`, { id: 'x', approved: true })).status).toBe(409)
  release.open()
  expect(await eventsIn(first)).toEqual(await log(finished))
  expect((await get(finished)).status).toBe('completed')

  const killed = await other.create()
  const second = await follow(killed)
  await vi.waitFor(() => expect(sent.of('b')).toHaveLength(1), PATIENCE)
  run.child.kill('SIGKILL')
  expect(await eventsIn(second)).toEqual(await log(killed))
  expect((await get(killed)).status).toBe('interrupted')
})

test('a client that does not read holds up nothing, and misses nothing', async () => {
  const release = gate()
  const { home, create, get, follow, log } = await serve({
    planner: [{ ...submitPlan({ id: 'a' }), hold: release.held }],
  })
  const id = await create()
  // More than the sockets between them can hold.
  const db = new Database(join(home, 'state.db'))
  db.prepare(
    `WITH RECURSIVE counter (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM counter WHERE n < 1000)
     INSERT INTO task_events (session_id, at, event) SELECT ?, n, ? FROM counter`,
  ).run(id, JSON.stringify({ type: 'warning', subtask: null, text: 'x'.repeat(16_000) }))
  db.close()

  const unread = await follow(id)
  release.open()
  await vi.waitFor(async () => expect((await get(id)).status).toBe('completed'), PATIENCE)
  expect(await eventsIn(unread)).toEqual(await log(id))
})

test('a wrong request about a task is refused in JSON', async () => {
  const { request, create, follow, url, workspace } = await serve({ planner: [{ silence: FOREVER }] })
  const id = await create()
  const failures = [
    [await fetch(`${url}/tasks/${id}/events`), 401, 'token'],
    [await follow('nope'), 404, 'no task'],
    [await follow(id, 'latest'), 400, 'Last-Event-ID'],
    [await follow(id, Date.now() * 1000), 400, 'Last-Event-ID'],
    [await request('GET', `/tasks/${id}/events?until=never`), 400, 'until: Expected some of started'],
    [await request('GET', '/tasks/nope/changes'), 404, 'no task'],
    [await request('POST', '/tasks/nope/undo'), 404, 'no task'],
    [await request('GET', '/tasks/nope'), 404, 'no task'],
    [await request('DELETE', '/tasks/nope'), 404, 'no task'],
    [await request('POST', '/tasks', { goal: ' ', workspace }), 400, 'goal'],
    [await request('POST', `/tasks/${id}/steer`, {}), 400, 'message'],
    [await request('POST', `/tasks/${id}/approve`, { id: 'x', approved: true }), 404, 'no longer open'],
  ] as const
  for (const [response, status, message] of failures) {
    expect([response.status, await response.json()]).toMatchObject([
      status,
      { error: { message: expect.stringContaining(message) } },
    ])
  }
})
