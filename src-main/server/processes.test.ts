import { expect, onTestFinished, test } from 'vitest'
import { Task } from '@shared/tasks'
import { createFixture } from '../service/testing/fixture'
import { TaskDriver } from '../service/testing/task-driver'
import { scriptTask, submitPlan } from '../service/testing/task-script'
import { tempFolder } from '../testing/temp'
import { startServer } from './server'

test('processes are listed, read, chosen and run over HTTP', async () => {
  const buyer = { name: 'buyer', persona: 'You are a careful buyer.', tools: { excluded: ['shell_execute'] } }
  const fixture = await createFixture({ processes: { 'buyer.yaml': buyer } })
  const { workspace } = fixture
  const sent = scriptTask(fixture.server, { planner: [submitPlan({ id: 'a' })] })
  const { service } = await TaskDriver.open(fixture, true)
  const { url, close } = await startServer(service, { port: 0, token: 't', interfaceFolder: tempFolder() })
  onTestFinished(close)
  const request = (method: string, path: string, body?: object) =>
    fetch(url + path, { method, headers: { Authorization: 'Bearer t' }, body: JSON.stringify(body) })
  const get = async (path: string): Promise<unknown> => (await request('GET', path)).json()

  expect(await get('/processes')).toMatchObject({
    items: expect.arrayContaining(
      ['buyer', 'marketing-strategy'].map((name) => expect.objectContaining({ name })),
    ),
  })
  expect(await get('/processes/buyer')).toMatchObject({ definition: buyer })
  expect((await request('POST', '/tasks', { goal: 'Buy.', workspace, process: 'buyr' })).status).toBe(404)
  expect(await get('/tasks')).toMatchObject({ items: [] })

  const created = await request('POST', '/tasks', { goal: 'Buy.', workspace, process: 'buyer' })
  const { id } = Task.parse(await created.json())
  await (await request('GET', `/tasks/${id}/events`)).text()
  expect(await get(`/tasks/${id}`)).toMatchObject({ status: 'completed', process: 'buyer' })
  expect(sent.of('a')[0]?.system).toContain(buyer.persona)
  expect(sent.of('a')[0]?.tools).not.toContain('shell_execute')

  const active = `/active-process?workspace=${encodeURIComponent(workspace)}`
  expect(await get(active)).toMatchObject({ name: null })
  await request('PUT', '/active-process', { workspace, process: 'buyer' })
  expect(await get(active)).toMatchObject({ name: 'buyer', chosen_by: 'workspace' })
})
