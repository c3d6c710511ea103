import Database from 'better-sqlite3'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { FOREVER, gate } from '../../../e2e/model-server/gate'
import { tempFolder } from '../../testing/temp'
import type { Service } from '../service'
import { Driver } from '../testing/driver'
import { call, createFixture } from '../testing/fixture'
import { startTask } from '../testing/task-driver'
import { scriptTask, submitPlan } from '../testing/task-script'
import { PATIENCE } from '../testing/waiting'

async function states({ service }: { service: Service }): Promise<string[]> {
  const { items } = await service.call('attention.list', {})
  return items.map(({ title, state, task }) => `${task ? 'task ' : ''}${title}: ${state}`)
}

test('a turn runs, waits, and is then unread through a restart, until it is seen', async () => {
  const fixture = await createFixture()
  const loom = await Driver.open(fixture, { audience: 'window' })
  const slow = gate()
  expect(await states(loom)).toEqual([])
  fixture.server.script({ calls: [call.write('a.txt', 'x')], hold: slow.held }, { text: 'Done.' })
  await loom.send('Go')
  expect(await states(loom)).toEqual(['Go: running'])
  slow.open()
  const approval = await loom.approval()
  expect(await states(loom)).toEqual(['Go: waiting'])
  await loom.answer(approval, { approved: true })
  await loom.next('turn_ended')
  await loom.service.close()

  const next = await Driver.open(fixture, { audience: 'window', id: loom.id })
  expect(await states(next)).toEqual(['Go: completed'])
  const { updated_at } = (await next.view()).session
  await next.service.call('attention.seen', { session_id: next.id })
  expect(await states(next)).toEqual([])
  expect(next.events).toMatchObject([{ type: 'session', session: { unread: null, updated_at } }])
  await expect(next.service.call('attention.seen', { session_id: 'gone' })).rejects.toThrow('no session')
})

test('a failure is told apart, and neither a stop nor a terminal’s turn leaves anything unread', async () => {
  const fixture = await createFixture()
  const loom = await Driver.open(fixture, { audience: 'window' })
  fixture.server.script({ error: { status: 401 } })
  await loom.send('Go')
  await loom.next('turn_ended')
  expect(await states(loom)).toEqual(['Go: failed'])

  await (await Driver.open(fixture, { audience: 'terminal', id: loom.id })).turn()
  expect(await states(loom)).toEqual([])

  fixture.server.script({ text: 'Well', hold: FOREVER })
  await loom.send('Again')
  await loom.next('text')
  await loom.stop()
  expect(await states(loom)).toEqual([])
})

test('a turn that a crash cut off is an unread failure', async () => {
  const fixture = await createFixture()
  const loom = await Driver.open(fixture)
  fixture.server.script({ silence: FOREVER })
  await loom.send('Go')
  await loom.service.close()
  new Database(join(fixture.home, 'state.db')).exec("UPDATE sessions SET owner = 'dead'").close()
  expect(await states(await Driver.open(fixture, { audience: 'window' }))).toEqual(['Go: failed'])
})

test('a task is listed without its children, and ends unread', async () => {
  const { task } = await startTask(
    { planner: [submitPlan({ id: 'a' })], a: [{ calls: [call.write('a.txt', 'x')] }] },
    { interactive: true, audience: 'window', request: { permission_mode: 'ask', grants: {} } },
  )
  const prompt = await task.prompt()
  expect(await states(task)).toEqual(['task Reach the goal.: waiting'])
  await task.answer(prompt, { approved: true })
  await task.ended()
  expect(await states(task)).toEqual(['task Reach the goal.: completed'])
})

test('a conversation stands for the task that it has delegated', async () => {
  const fixture = await createFixture()
  const delegate = { calls: [{ name: 'delegate_task', arguments: { goal: 'Do it.' } }] }
  scriptTask(fixture.server, { conversation: [delegate], planner: [submitPlan({ id: 'a' })], a: [] })
  const loom = await Driver.open(fixture, { audience: 'window' })
  await loom.send('Go')
  const start = await loom.approval()
  expect(await states(loom)).toEqual(['Go: waiting'])
  await loom.answer(start, { approved: true })
  await expect.poll(() => states(loom), PATIENCE).toEqual(['Go: completed'])
})

test('what would stop is the turns and background commands of every workspace, and nothing that has ended', async () => {
  const fixture = await createFixture()
  const { service, id } = await Driver.open(fixture, { audience: 'window', mode: 'auto' })
  const openWork = async () => (await service.call('attention.open_work', {})).items
  fixture.server.script({ calls: [call.background('sleep 600')] }, { text: 'Started.' })
  await service.call('sessions.send', { session_id: id, text: 'Serve' })
  await expect.poll(() => states({ service }), PATIENCE).toEqual(['Serve: completed'])

  const other = await service.call('sessions.create', { workspace: tempFolder() })
  fixture.server.script({ hold: FOREVER })
  await service.call('sessions.send', { session_id: other.id, text: 'Think' })
  expect(await openWork()).toEqual([
    { kind: 'conversation', name: 'Think' },
    { kind: 'command', name: 'sleep 600' },
  ])
})
