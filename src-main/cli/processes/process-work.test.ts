import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test, vi } from 'vitest'
import { FOREVER } from '../../../e2e/model-server/gate'
import { call, createFixture } from '../../service/testing/fixture'
import { TaskDriver } from '../../service/testing/task-driver'
import { scriptTask, submitPlan } from '../../service/testing/task-script'
import { tempFolder } from '../../testing/temp'
import { CliRun, loom } from '../testing/run-cli'
import { openTerminal } from '../testing/terminal'

const BUYER = {
  name: 'buyer',
  persona: 'You are a careful buyer.',
  phase_mode: 'strict',
  phases: [{ id: 'quotes', deliverables: ['quotes.md'] }],
  verification: { rules: [{ name: 'no-guesses', type: 'regex', check: 'maybe', target: 'deliverables' }] },
}
const processes = { 'buyer.yaml': BUYER, 'needy.yaml': { name: 'needy', tools: { required: ['teleport'] } } }
const PLAN = submitPlan({ id: 'quotes' })
const WRITE = { calls: [call.write('quotes.md', 'maybe 3\n')] }

test('a process that is unknown or cannot be used is refused before any request, and leaves nothing', async () => {
  const fixture = await createFixture({
    files: { 'pkg/process.yaml': 'name: p' },
    processes,
    process: { default: 'needy' },
  })
  const runs = await Promise.all([
    loom(fixture, ['process', 'use', 'pkg']),
    loom(fixture, ['run', 'Go', '--process', 'buyr']),
    loom(fixture, ['cowork', '--process', 'needy']),
    loom(fixture, ['cowork', '-p', 'Go']),
  ])
  expect(runs).toMatchObject(
    ['write "./pkg"', 'Did you mean buyer?', 'teleport', '--process off'].map((words) => ({
      code: 2,
      stdout: '',
      stderr: expect.stringContaining(words),
    })),
  )
  const { service } = await TaskDriver.open(fixture)
  expect((await service.call('sessions.list', {})).items).toEqual([])
  expect((await service.call('tasks.list', {})).items).toEqual([])
  expect(fixture.server.requests).toEqual([])
})

test.each([['run'], ['cowork', '-p']])(
  'Ctrl+C in %s does not wait for a tool that hangs as it loads',
  async (...command) => {
    const sign = join(tempFolder(), 'loading')
    const hang = `import fs from 'node:fs'\nfs.writeFileSync(${JSON.stringify(sign)}, '')\nawait new Promise((end) => setTimeout(end, 60_000))\nexport default {}`
    const fixture = await createFixture({
      processes: { 'slow/process.yaml': 'name: slow', 'slow/tools/hang.mjs': hang },
      process: { default: 'slow' },
    })
    const run = new CliRun(fixture, [...command, 'Go'])
    await vi.waitFor(() => expect(existsSync(sign)).toBe(true))
    run.child.kill('SIGINT')
    expect(await run.ended).toMatchObject({ code: 130, stdout: '', stderr: '' })
  },
)

test('a path starts at the current folder, a session remembers its process, and off ends that', async () => {
  const fixture = await createFixture({ files: { 'own.yaml': 'name: near\npersona: You are near.\n' } })
  const elsewhere = tempFolder({ 'own.yaml': 'name: far\npersona: You are far.\n' })
  const sent = scriptTask(fixture.server, {})
  const first = await loom(fixture, [
    'cowork',
    '-p',
    'Go',
    '--json',
    '-w',
    elsewhere,
    '--process',
    'own.yaml',
  ])
  expect(first.stderr).toBe('Process near (for this session)\n')
  const resume = ['cowork', '-p', 'More', '--resume', String(first.events[0]?.id)]
  expect(await loom(fixture, resume)).toMatchObject({ stdout: 'Done.\n', stderr: first.stderr })
  expect(await loom(fixture, [...resume, '--process', 'off'])).toMatchObject({
    code: 0,
    stderr: expect.not.stringContaining('near'),
  })
  expect(sent.of('conversation').map(({ system }) => system.includes('You are near.'))).toEqual([
    true,
    true,
    false,
  ])
})

test('--process holds after /new and /resume, until /process chooses for the folder', async () => {
  const fixture = await createFixture({ processes })
  const sent = scriptTask(fixture.server, {})
  const { service } = await TaskDriver.open(fixture)
  const { id } = await service.call('sessions.create', { workspace: fixture.workspace })
  const lines = [
    'One',
    '/new',
    'Two',
    `/resume ${id}`,
    'Three',
    '/process list',
    '/process off',
    '/new',
    'Four',
    '/process run Go',
  ]
  const { stdout } = await loom(fixture, ['cowork', '--process', 'buyer'], `${lines.join('\n')}\n`)
  expect(
    sent.of('conversation').map(({ system, messages }) => [messages.length, system.includes(BUYER.persona)]),
  ).toEqual([true, true, true, false].map((has) => [1, has]))
  expect(stdout).toMatch(/^\* buyer /m)
  expect(stdout).toMatch(/Done\.\n.*No process is active\. .*\/process use NAME/)
})

test('a run names its process, deliverables and warnings, and keeps to that process', async () => {
  const fixture = await createFixture({ processes, permissions: { mode: 'auto' } })
  scriptTask(fixture.server, { planner: [PLAN, PLAN], quotes: [WRITE] })
  const first = await loom(fixture, ['run', 'Go', '--process', 'buyer'])
  expect(first.code).toBe(0)
  expect(first.stderr).toMatch(/· process buyer\n.*→ quotes\.md\n! quotes: [^\n]*no-guesses/s)

  const id = /^Task (\S+)/m.exec(first.stderr)?.[1] ?? ''
  const [again, other, same, status] = await Promise.all([
    loom(fixture, ['cowork', '--process', 'buyer', '--json', '-p', '/process run Again']),
    loom(fixture, ['run', '--resume', id, '--process', 'off']),
    loom(fixture, ['run', '--resume', id, '--process', join(fixture.home, 'processes/buyer.yaml')]),
    loom(fixture, ['status']),
  ])
  expect(again.events.at(-1)).toMatchObject({ type: 'result', status: 'completed' })
  expect(again.stderr).toMatch(/^Process buyer\n.*quotes\.md/s)
  expect(other).toMatchObject({ code: 2, stderr: expect.stringContaining('began with the process buyer') })
  expect(same).toMatchObject({ code: 0, stdout: first.stdout })
  expect(status.stdout).toMatch(/PROCESS.* buyer /s)
})

test('/process run takes prompts and Ctrl+C, and returns to the conversation', async () => {
  const fixture = await createFixture({ processes })
  const sent = scriptTask(fixture.server, {
    planner: [PLAN, { hold: FOREVER }],
    quotes: [WRITE],
    conversation: [{ text: 'Still here.' }],
  })
  const { type, sees, exit } = openTerminal(fixture)
  async function answer(question: string, line: string): Promise<void> {
    await sees(question)
    type(`${line}\r`)
  }
  await answer('›', '/process use buyer')
  await answer('[buyer]', '/process run Find a courier')
  await answer('y = Start', 'y')
  await sees('The task completed')
  await answer('[buyer]', '/process run Find another')
  await answer('y = Start', 'y')
  await sees('quotes.md')
  await answer('y = ', 'y')
  await vi.waitFor(() => expect(sent.of('planner')).toHaveLength(2))
  type('\u0003')
  await sees('To go on: loom run --resume')
  await answer('[buyer]', 'Hello')
  await sees('Still here.')
  await answer('[buyer]', '/exit')

  expect(await exit).toBe(0)
  expect(fixture.read('quotes.md')).toBe('maybe 3\n')
  for (const asker of ['quotes', 'conversation']) expect(sent.of(asker)[0]?.system).toContain(BUYER.persona)
})

test("each of a process's warnings has its own line", async () => {
  const fixture = await createFixture({ processes: { 'a.yaml': 'name: a\npersonna: x\ntagz: [y]\n' } })
  scriptTask(fixture.server, {})
  const { stderr } = await loom(fixture, ['cowork', '-p', 'Go', '--process', 'a'])
  expect(stderr).toMatch(/Did you mean persona\?\n.*a\.yaml:3: tagz/)
})
