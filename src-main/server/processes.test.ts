import { expect, test } from 'vitest'
import { Task } from '@shared/tasks'
import { submitPlan } from '../service/testing/task-script'
import { serve } from './testing/serve'

test('processes are listed, read, chosen and run over HTTP', async () => {
  const buyer = { name: 'buyer', persona: 'You are a careful buyer.', tools: { excluded: ['shell_execute'] } }
  const { request, sent, workspace } = await serve(
    { planner: [submitPlan({ id: 'a' })] },
    { processes: { 'buyer.yaml': buyer } },
  )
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
