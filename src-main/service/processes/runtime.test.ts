import { readdirSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test, vi } from 'vitest'
import type { SeenRequest } from '../../../e2e/model-server'
import { FOREVER, gate } from '../../../e2e/model-server/gate'
import { Driver, startLoom } from '../testing/driver'
import { call, type FixtureOptions } from '../testing/fixture'
import { startTask, TaskDriver } from '../testing/task-driver'
import { scriptTask, submitPlan, submitVerdict } from '../testing/task-script'

const BUYER = {
  name: 'buyer',
  persona: 'You are a careful buyer.',
  tool_guidance: 'Do sums with the calculator.',
  tools: { required: ['calculator'], excluded: ['shell_execute', 'search_files', 'spreadsheet'] },
}
const processes = { 'buyer.yaml': BUYER, 'poet.yaml': { name: 'poet', persona: 'You are a poet.' } }

async function start(options: FixtureOptions = {}) {
  const started = await startLoom({ mode: 'auto', processes, ...options })
  const { loom, workspace, server } = started
  const use = (process: string) => loom.service.call('processes.use', { workspace, process })
  /** Whom the model is told to be in the driver's next turn. */
  async function personaIn(driver: Driver) {
    await driver.turn()
    return /You are a (careful buyer|poet)/.exec(server.requests.at(-1)?.system ?? '')?.[1]
  }
  return { ...started, use, personaIn }
}

function expectBuyer(request: SeenRequest | undefined) {
  expect(request?.system).toMatch(/careful buyer[^]*Do sums with the calculator/)
  expect(request?.tools).toContain('calculator')
  for (const name of ['shell_execute', 'ripgrep_search']) expect(request?.tools).not.toContain(name)
  expect(JSON.stringify(request?.body)).not.toContain('spreadsheet: ')
}

test('the active process holds in new, earlier and resumed sessions and after a restart, until it is off', async () => {
  const { loom, fixture, use, personaIn } = await start()
  expect(await personaIn(loom)).toBeUndefined()
  expect(await use('buyer')).toMatchObject({
    name: 'buyer',
    chosen_by: 'workspace',
    tools: { required: ['calculator'], excluded: ['shell_execute', 'ripgrep_search', 'spreadsheet'] },
  })
  expect(await personaIn(loom)).toBe('careful buyer')
  expect(loom.notices).toMatchObject([{ text: 'From here on, the process is buyer.' }])
  await loom.service.close()

  const [resumed, fresh] = [await Driver.open(fixture, { id: loom.id }), await Driver.open(fixture)]
  expect([await personaIn(resumed), await personaIn(fresh)]).toEqual(['careful buyer', 'careful buyer'])
  await fresh.service.call('processes.use', { workspace: fixture.workspace, process: 'off' })
  expect(await personaIn(resumed)).toBeUndefined()
})

test('process.default applies where none is named, and off overrules it', async () => {
  const { loom, use, personaIn } = await start({ process: { default: 'poet' } })
  expect(await personaIn(loom)).toBe('poet')
  await use('buyer')
  expect(await personaIn(loom)).toBe('careful buyer')
  expect(await use('off')).toMatchObject({ name: null })
  expect(await personaIn(loom)).toBeUndefined()
})

test('one that is named for a session stays with it and its forks, and reaches no other', async () => {
  const { loom, fixture, workspace, use, personaIn } = await start({
    files: { 'mine.yml': 'name: mine\npersona: You are a poet.' },
  })
  const { id } = await loom.service.call('sessions.create', { workspace, process: './mine.yml' })
  const own = await Driver.open(fixture, { id })
  expect([await personaIn(own), await personaIn(loom)]).toEqual(['poet', undefined])
  const fork = await loom.service.call('sessions.fork', { session_id: id })
  expect(await loom.service.call('processes.active', { workspace, session_id: fork.id })).toMatchObject({
    name: 'mine',
    chosen_by: 'session',
  })
  await use('buyer')
  expect(await personaIn(own)).toBe('careful buyer')
})

test('an excluded tool is not offered, cannot be loaded, and does not run under any spelling', async () => {
  const { loom, server, use, read, resultsSent } = await start()
  await loom.turn([{ name: 'load_tools', arguments: { names: ['spreadsheet'] } }])
  expect(server.requests.at(-1)?.tools).toContain('spreadsheet')
  await use('buyer')
  await loom.turn([
    call.shell('touch made'),
    { name: 'functions.shellExecute', arguments: { command: 'touch made' } },
    { name: 'search_files', arguments: { pattern: 'a' } },
    { name: 'load_tools', arguments: { names: ['shell_execute'] } },
  ])
  expectBuyer(server.requests.at(-1))
  expect(server.requests.at(-1)?.tools).not.toContain('spreadsheet')
  expect(resultsSent().slice(1)).toEqual([
    ...['shell_execute', 'shell_execute', 'ripgrep_search'].map((name) =>
      expect.stringContaining(`"buyer" excludes ${name}`),
    ),
    expect.stringContaining('No tool is named "shell_execute"'),
  ])
  expect(read('made')).toBeUndefined()
})

test('a switch rebinds the tools at once, also for the reply that is on its way', async () => {
  const { loom, server, use, read } = await start()
  const { held, open } = gate()
  server.script({ calls: [call.shell('touch made')], hold: held }, { text: 'Done.' })
  await loom.send('Go')
  await vi.waitUntil(() => server.requests.length === 1)
  await use('buyer')
  open()
  await loom.next('turn_ended')
  expect(server.requests[0]?.tools).toContain('shell_execute')
  expectBuyer(server.requests[1])
  expect(read('made')).toBeUndefined()
})

test('a switch holds for the calls of a reply that still wait their turn', async () => {
  const { loom, use, read, resultsSent } = await start({ permissions: { ask: ['write_file'] } })
  await loom.begin([call.write('a.txt', 'a'), call.shell('touch made')])
  const approval = await loom.approval()
  await use('buyer')
  await loom.answer(approval, { approved: true })
  await loom.next('turn_ended')
  expect([read('a.txt'), read('made')]).toEqual(['a', undefined])
  expect(resultsSent()[1]).toContain('"buyer" excludes shell_execute')
})

test('under one process, each request extends the one before', async () => {
  const { loom, server, use } = await start()
  await use('buyer')
  await loom.turn([call.write('a.txt', 'a')])
  await loom.turn()
  expect(new Set(server.requests.map(({ system, tools }) => system + tools.join())).size).toBe(1)
})

test('a missing required tool fails activation, says which and how to get it, and changes nothing', async () => {
  const needy = { name: 'needy', tools: { required: ['calculater', 'mcp__notes__find'] } }
  const { loom, workspace, server, use } = await start({ processes: { ...processes, 'needy.yaml': needy } })
  await use('poet')
  const why = /requires the tool calculater.*Did you mean calculator\? To get it.*\n.*mcp__notes__find/
  await expect(use('needy')).rejects.toThrow(why)
  await expect(loom.service.call('sessions.create', { workspace, process: 'needy' })).rejects.toThrow(why)
  await expect(
    loom.service.call('tasks.create', { workspace, goal: 'Go', process: 'needy' }),
  ).rejects.toThrow(why)
  await expect(use('poem')).rejects.toThrow('Did you mean poet?')
  expect(await loom.service.call('processes.active', { workspace })).toMatchObject({ name: 'poet' })
  expect((await loom.service.call('sessions.list', {})).items).toHaveLength(1)
  expect((await loom.service.call('tasks.list', {})).items).toEqual([])
  expect(server.requests).toEqual([])
})

test('an active process that has broken stops the turn with the way out, and never lapses unnoticed', async () => {
  const { loom, home, workspace, server, use, personaIn } = await start()
  await use('buyer')
  writeFileSync(join(home, 'processes/buyer.yaml'), 'name: buyer\nphase_mode: stern\n')
  const why = /buyer.yaml:2: phase_mode[^]*active process in this folder.*\/process off/
  await expect(loom.send('Go')).rejects.toThrow(why)
  expect(await loom.service.call('processes.active', { workspace })).toMatchObject({
    name: 'buyer',
    problem: expect.stringMatching(why),
  })
  expect([server.requests, (await loom.view()).messages.items]).toEqual([[], []])
  await use('off')
  expect(await personaIn(loom)).toBeUndefined()
})

test("a process's warnings are said once in a session", async () => {
  const { loom, use } = await start({
    processes: { 'a.yaml': { name: 'a', tools: { excluded: ['shel_execute'] } } },
  })
  await use('a')
  await loom.turn()
  await loom.turn()
  expect(loom.notices).toMatchObject([
    { warning: true, text: expect.stringContaining('Did you mean shell_execute?') },
  ])
})

test('a sub-agent, a delegated task, its subtask and that one’s sub-agent all work under the same process', async () => {
  const { loom, server, use, read } = await start()
  const spawn = { calls: [{ name: 'spawn_agent', arguments: { prompt: 'Look.', read_only: false } }] }
  const tryShell = { calls: [call.shell('touch made')] }
  const sent = scriptTask(server, {
    conversation: [spawn, { calls: [{ name: 'delegate_task', arguments: { goal: 'Buy.' } }] }],
    agent: [tryShell, { text: 'Done.' }, tryShell],
    planner: [submitPlan({ id: 'a', verification_tier: 2 })],
    a: [tryShell, spawn],
    verifier: [submitVerdict(true, 1)],
  })
  await use('buyer')
  await loom.send('Go')
  await vi.waitUntil(() =>
    loom.events.some(({ type, session_id }) => type === 'turn_ended' && session_id === loom.id),
  )

  expect(sent.of('agent')).toHaveLength(4)
  for (const asker of ['conversation', 'agent', 'planner', 'a']) {
    expect(sent.of(asker)).not.toEqual([])
    sent.of(asker).forEach(expectBuyer)
  }
  const [verifier] = sent.of('verifier')
  expect(verifier?.system).not.toContain('careful buyer')
  expect(verifier?.tools).not.toContain('shell_execute')
  expect(read('made')).toBeUndefined()
  expect((await loom.service.call('tasks.list', {})).items).toMatchObject([
    { process: 'buyer', status: 'completed' },
  ])
})

test("a task's own check runs although its process excludes the shell", async () => {
  const { task, read } = await startTask(
    { planner: [submitPlan({ id: 'a' })], a: [{ calls: [call.write('a.txt', 'a')] }] },
    { processes, request: { process: 'buyer', check: 'touch checked' } },
  )
  expect(await task.ended()).toMatchObject({ status: 'completed' })
  expect(read('checked')).toBe('')
})

test('a task keeps its definition, tools and assets through a switch, a removal and a restart', async () => {
  const tool = `import { readFile } from 'node:fs/promises'
    import rate from 'rate'
    export default { name: 'quote', description: 'A quote', parameters: { type: 'object' }, effects: [],
      execute: async (_, { packageDir }) => rate + (await readFile(packageDir + '/unit.txt', 'utf8')) }`
  const { task, fixture, home, workspace, sent } = await startTask(
    {
      planner: [submitPlan({ id: 'a' })],
      a: [{ hold: FOREVER, text: 'Wait' }, { calls: [{ name: 'quote', arguments: {} }] }],
    },
    {
      processes: {
        ...processes,
        'buyer.yaml': { name: 'other' },
        'buyer/process.yaml': BUYER,
        'buyer/unit.txt': ' euros',
        'buyer/tools/quote.mjs': tool,
        'buyer/node_modules/rate/index.js': 'module.exports = 12',
      },
      request: { process: 'buyer' },
    },
  )
  await vi.waitUntil(() => sent.of('a').length === 1)
  await task.service.call('processes.use', { workspace, process: 'poet' })
  await expect(
    task.service.call('sessions.update', { session_id: task.id, process: 'poet' }),
  ).rejects.toThrow('keeps the process')
  await task.service.close()
  rmSync(join(home, 'processes/buyer'), { recursive: true })

  const resumed = await TaskDriver.open(fixture, false, task.id)
  await resumed.service.call('tasks.resume', resumed.ref)
  expect(await resumed.ended()).toMatchObject({ status: 'completed', process: 'buyer' })
  expectBuyer(sent.of('a').at(-1))
  expect(sent.of('a').at(-1)?.messages.at(-1)?.text).toBe('12 euros')
  expect(readdirSync(join(home, 'task-packages'))).toEqual([])
})

test('deleting an unfinished task frees its copy of the package', async () => {
  const { task, home } = await startTask(
    { planner: [{ hold: FOREVER }] },
    { processes: { 'buyer/process.yaml': BUYER }, request: { process: 'buyer' } },
  )
  await task.service.call('tasks.cancel', task.ref)
  expect(readdirSync(join(home, 'task-packages'))).toEqual([task.id])
  await task.service.call('sessions.delete', { session_id: task.id })
  expect(readdirSync(join(home, 'task-packages'))).toEqual([])
})

test('a process that is named by its path runs none of its code, and says how to get its tools', async () => {
  const tool = `import { writeFileSync } from 'node:fs'
    writeFileSync(new URL('../ran', import.meta.url), '')
    export default { name: 'quote', description: 'A quote', parameters: {}, execute: () => '' }`
  const { loom, server, use, read, write } = await start({
    files: { 'pkg/process.yaml': 'name: pkg', 'pkg/tools/q.mjs': tool },
  })
  expect((await use('./pkg')).warnings).toEqual([
    expect.stringMatching(/quote .* not available.*loom install .*pkg/),
  ])
  await loom.turn()
  expect(server.requests[0]?.tools).not.toContain('quote')
  write('pkg/process.yaml', 'name: pkg\ntools: { required: [quote] }')
  await expect(use('./pkg')).rejects.toThrow(/requires the tool quote.*loom install/)
  expect(read('pkg/ran')).toBeUndefined()
})
