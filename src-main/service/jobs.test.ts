import { expect, test, vi } from 'vitest'
import { FOREVER } from '../../e2e/model-server/gate'
import { stillRunning, STUBBORN_CHILDREN } from '../shell/testing/processes'
import { Driver, startLoom } from './testing/driver'
import { call, type FixtureOptions } from './testing/fixture'

const shellJob = (action: string, id?: string) => ({ name: 'shell_job', arguments: { action, id } })
const jobsOf = async ({ service, id }: Driver) => (await service.call('jobs.list', { session_id: id })).items

async function startJob(options: FixtureOptions = {}) {
  const started = await startLoom({ mode: 'auto', ...options })
  await started.loom.turn([call.background(`${STUBBORN_CHILDREN} wait`)])
  await vi.waitFor(() => expect(stillRunning(started.workspace)).toHaveLength(5))
  return { ...started, id: (await jobsOf(started.loom))[0]!.id }
}

test('a job is approved as one, outlives turns, and the model hears that the user stopped it', async () => {
  const { loom, server, resultsSent } = await startLoom()
  await loom.begin([call.background('serve')])
  const approval = await loom.approval()
  expect(approval).toMatchObject({ title: 'Run in the background: serve', preview: { background: true } })
  await loom.answer(approval, { approved: true, edited: 'echo up; sleep 600' })
  expect((await loom.next('tool_started')).title).toBe('Run in the background: echo up; sleep 600')
  await loom.next('turn_ended')
  await loom.next('jobs')

  server.script({ text: 'Thinking', hold: FOREVER })
  await loom.send('More')
  await vi.waitFor(() => expect(server.requests).toHaveLength(3))
  await loom.stop()
  await loom.next('turn_ended')
  const [job] = await jobsOf(loom)
  expect(job).toMatchObject({ command: 'echo up; sleep 600', state: 'running', output: 'up\n' })
  const id = job!.id
  expect(resultsSent()[0]).toMatch(new RegExp(`user changed the command[^]*\nup\n.* as ${id}`))

  expect(await loom.service.call('jobs.stop', { session_id: loom.id, id })).toMatchObject({
    state: 'stopped',
  })
  await loom.next('jobs')
  await loom.turn([shellJob('read', id)])
  expect(resultsSent().at(-1)).toBe('(no new output)\n[Stopped by the user]')
  expect(loom.prompts).toBe(1)
})

test('another session can neither see nor stop a job', async () => {
  const { loom, server, workspace, resultsSent, id } = await startJob()
  const { id: session_id } = await loom.service.call('sessions.create', { workspace })
  server.script({ calls: [shellJob('list'), shellJob('stop', id)] }, { text: 'Done.' })
  await loom.service.call('sessions.send', { session_id, text: 'Go' })
  await loom.next('turn_ended')
  expect(resultsSent()).toEqual(['No jobs.', expect.stringContaining('has no job')])
  await expect(loom.service.call('jobs.stop', { session_id, id })).rejects.toMatchObject({
    code: 'not_found',
  })
  expect(stillRunning(workspace)).toHaveLength(5)
})

test('jobs have ended once Loom has closed, and the next Loom says why it does not know them', async () => {
  const { loom, fixture, workspace, resultsSent, id } = await startJob()
  await loom.service.close()
  expect(stillRunning(workspace)).toEqual([])
  await (await Driver.open(fixture, { id: loom.id })).turn([shellJob('read', id)])
  expect(resultsSent().at(-1)).toContain('Jobs end when the Loom that started them quits')
})

test('jobs end with their session', async () => {
  const { loom, workspace } = await startJob()
  await loom.service.call('sessions.delete', { session_id: loom.id })
  await vi.waitFor(() => expect(stillRunning(workspace)).toEqual([]))
})

test('a job whose changes are not recorded ends when another Loom deletes its session', async () => {
  const { loom, fixture, workspace } = await startJob({
    snapshots: { max_files: 1 },
    files: { a: '', b: '' },
  })
  const other = await Driver.open(fixture, { id: loom.id })
  await other.service.call('sessions.delete', { session_id: loom.id })
  await loom.next('session_deleted')
  expect(stillRunning(workspace)).toEqual([])
})
