import fc from 'fast-check'
import { Webhook as Verifier } from 'standardwebhooks'
import { expect, onTestFinished, test, vi } from 'vitest'
import { gate } from '../../../e2e/model-server/gate'
import { CliRun } from '../../cli/testing/run-cli'
import { rememberKey } from '../../known-keys'
import { openService } from '../service'
import { call, createFixture } from '../testing/fixture'
import { startReceiver } from '../testing/receiver'
import { startTask, TaskDriver } from '../testing/task-driver'
import { scriptTask, submitPlan } from '../testing/task-script'
import { MAX_ATTEMPTS, waitAfter } from './back-off'
import { LOOK_AROUND_MS } from './webhooks'

/** Lets the clock pass this much at once. */
function skip(ms: number): void {
  const now = Date.now
  const clock = vi.spyOn(Date, 'now').mockImplementation(() => now() + ms)
  onTestFinished(() => clock.mockRestore())
}

const oneSubtask = () => ({ planner: [submitPlan({ id: 'a' })], a: [{ calls: [call.write('a.txt', 'a')] }] })
const listOf = async (task: TaskDriver) => (await task.service.call('webhooks.list', task.ref)).items
const secretOf = async (task: TaskDriver) => (await task.service.call('webhooks.secret', {})).secret

test('a program hears that a task needs a person, answers by the prompt id, and hears of the end', async () => {
  const receiver = await startReceiver()
  const callback_url = receiver.url.replace('//', '//ci:p%40ss@')
  const { task, read } = await startTask(oneSubtask(), {
    interactive: true,
    request: { callback_url, permission_mode: 'ask', goal: 'Écris « a » 🧵' },
  })
  const waiting = await receiver.nth(1)
  expect(waiting.said).toMatchObject({ type: 'task.waiting', status: 'waiting', task_id: task.id })
  expect(waiting.said.text).toContain('a.txt')
  await task.service.call('tasks.approve', { ...task.ref, id: waiting.said.prompt_id ?? '', approved: true })

  const ended = await receiver.nth(2)
  expect(ended.said).toMatchObject({ type: 'task.completed', task: { goal: 'Écris « a » 🧵' } })
  expect(ended.said.seq).toBe((await task.log()).at(-1)?.seq)
  expect([read('a.txt'), ended.path]).toEqual(['a', '/hook?run=1'])
  expect(ended.headers.authorization).toBe(`Basic ${btoa('ci:p@ss')}`)

  const verifier = new Verifier(await secretOf(task))
  for (const { body, headers } of receiver.got)
    expect(verifier.verify(body, headers)).toEqual(JSON.parse(body))
  expect(() => verifier.verify(ended.body.replace('completed', 'failed'), ended.headers)).toThrow('signature')
  await task.service.call('webhooks.renew_secret', {})
  const renewed = new Verifier(await secretOf(task))
  expect(() => renewed.verify(ended.body, ended.headers)).toThrow('signature')
  await expect.poll(() => listOf(task)).toMatchObject([{ state: 'delivered' }, { state: 'delivered' }])
})

test('one that fails is sent again as it was, by one of the two Looms that start next', async () => {
  const receiver = await startReceiver([307, { location: '/elsewhere' }])
  const { task, fixture } = await startTask(oneSubtask(), { request: { callback_url: receiver.url } })
  await task.ended()
  const [secret, first] = [await secretOf(task), await receiver.nth(1)]
  await task.service.close()

  skip(1000)
  const [next] = await Promise.all([1, 2].map(() => TaskDriver.open(fixture, true, task.id)))
  const second = await receiver.nth(2)
  expect([second.body, second.headers['webhook-id']]).toEqual([first.body, first.headers['webhook-id']])
  expect(new Verifier(secret).verify(second.body, second.headers)).toMatchObject({ status: 'completed' })
  await expect.poll(() => listOf(next!)).toMatchObject([{ state: 'delivered', attempts: 2, problem: null }])
  expect(receiver.got.map(({ path }) => path)).toEqual(['/hook?run=1', '/hook?run=1'])
})

test('a server takes up what another has left, with no restart', async () => {
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] })
  onTestFinished(() => void vi.useRealTimers())
  const receiver = await startReceiver(503)
  const release = gate()
  const { task, fixture } = await startTask(
    { planner: [{ ...submitPlan({ id: 'a' }), hold: release.held }] },
    { request: { callback_url: receiver.url } },
  )
  const server = await openService({ home: fixture.home, interactive: true, serves: true })
  onTestFinished(() => server.close())
  release.open()
  await receiver.nth(1)
  await task.service.close()

  skip(LOOK_AROUND_MS)
  vi.advanceTimersByTime(LOOK_AROUND_MS)
  expect((await receiver.nth(2)).said.type).toBe('task.completed')
})

test('Retry-After and 410 are heeded, a webhook that waits holds up no later one, and a retry sends both', async () => {
  const receiver = await startReceiver([503, { 'retry-after': '600' }], 410)
  const { task } = await startTask(oneSubtask(), {
    interactive: true,
    request: { callback_url: receiver.url, permission_mode: 'ask' },
  })
  await receiver.nth(1)
  await task.service.call('tasks.cancel', task.ref)
  await expect
    .poll(() => listOf(task))
    .toMatchObject([
      { type: 'task.waiting', state: 'pending', problem: `${receiver.host} answered 503.` },
      { type: 'task.interrupted', state: 'failed', problem: `${receiver.host} answered 410.` },
    ])
  expect((await listOf(task))[0]?.next_attempt_at).toBeGreaterThan(Date.now() + 400_000)

  await task.service.call('webhooks.retry', task.ref)
  await expect.poll(() => listOf(task)).toMatchObject([{ state: 'delivered' }, { state: 'delivered' }])
  expect(receiver.got).toHaveLength(4)
})

test('a receiver that hangs holds up neither the task nor the shutdown, and its webhook is kept', async () => {
  const receiver = await startReceiver('hang')
  const { task, fixture } = await startTask(
    { planner: () => ({ text: 'No.' }) },
    { request: { callback_url: receiver.url } },
  )
  expect(await task.ended()).toMatchObject({ status: 'failed' })
  await receiver.nth(1)
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] })
  const hurry = setInterval(() => vi.advanceTimersByTime(500), 1)
  await task.service.close().finally(() => (clearInterval(hurry), vi.useRealTimers()))
  expect(await listOf(await TaskDriver.open(fixture, false, task.id))).toMatchObject([
    { type: 'task.failed', state: 'pending', problem: `Loom was closed before ${receiver.host} answered.` },
  ])
})

test('after a kill, the next start sends what was on its way, and tells once that the task was interrupted', async () => {
  const receiver = await startReceiver('hang')
  const fixture = await createFixture()
  scriptTask(fixture.server, oneSubtask())
  const serve = new CliRun(fixture, ['serve'], { LOOM_TOKEN: 'token' })
  const response = await fetch(new URL('/tasks', await vi.waitUntil(() => serve.stdout)), {
    method: 'POST',
    headers: { authorization: 'Bearer token' },
    body: JSON.stringify({ goal: 'Go.', workspace: fixture.workspace, callback_url: receiver.url }),
  })
  const { id } = (await response.json()) as { id: string }
  const first = await receiver.nth(1)
  // While its own Loom lives, another leaves the task and its webhook alone.
  await (await TaskDriver.open(fixture, true, id)).service.close()
  expect(receiver.got).toHaveLength(1)
  serve.child.kill('SIGKILL')
  await serve.ended

  await (await TaskDriver.open(fixture, true, id)).service.close()
  const task = await TaskDriver.open(fixture, true, id)
  expect((await receiver.nth(2)).body).toBe(first.body)
  expect((await receiver.nth(3)).said).toMatchObject({ type: 'task.interrupted', task_id: id })
  await task.service.call('tasks.resume', task.ref)
  expect((await receiver.nth(4)).said.type).toBe('task.completed')
  expect(await listOf(task)).toHaveLength(3)
})

test('a task with no callback has no webhooks, and an address that cannot serve starts no task', async () => {
  const { task, workspace } = await startTask(oneSubtask())
  await task.ended()
  expect(await listOf(task)).toEqual([])
  const create = (callback_url: string) =>
    task.service.call('tasks.create', { goal: 'Go.', workspace, callback_url })
  await expect(create('file:///hook')).rejects.toThrow('starts with http')
  rememberKey('sk-0123456789-in-an-address')
  await expect(create('http://127.0.0.1/?k=sk-0123456789-in-an-address')).rejects.toThrow("Loom's keys")
  expect((await task.service.call('tasks.list', {})).items).toHaveLength(1)
})

test('waits double from a second up to an hour, for about three days', () => {
  const waits = Array.from({ length: MAX_ATTEMPTS }, (_, index) => waitAfter(index + 1, 0))
  expect(waits.slice(0, 4)).toEqual([1000, 2000, 4000, 8000])
  expect(waits.slice(-2)).toEqual([3_600_000, undefined])
  expect(waits.reduce((sum: number, wait = 0) => sum + wait, 0) / 86_400_000).toBeCloseTo(3, 0)
  const attempts = fc.integer({ min: 1, max: MAX_ATTEMPTS - 1 })
  const chance = fc.double({ min: 0, max: 1, noNaN: true })
  const withinBounds = fc.property(attempts, chance, fc.nat(), (...given) => {
    expect(waitAfter(...given)).toBeGreaterThanOrEqual(Math.max(900, Math.min(given[2], 3_600_000)))
    expect(waitAfter(...given)).toBeLessThanOrEqual(3_600_000)
  })
  fc.assert(withinBounds, { seed: 8 })
})
