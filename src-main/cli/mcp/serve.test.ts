import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test, vi } from 'vitest'
import { gate } from '../../../e2e/model-server/gate'
import { connectAgent, GENERATIONS, type Reply } from '../../server/mcp/testing/clients'
import { call, createFixture } from '../../service/testing/fixture'
import { TaskDriver } from '../../service/testing/task-driver'
import { scriptTask, submitPlan } from '../../service/testing/task-script'
import { CliRun, loom } from '../testing/run-cli'

const DOC = readFileSync(join(import.meta.dirname, '../../../docs/mcp-serve.md'), 'utf8')
const PATIENT = { timeout: 30_000 }

const NOTES = {
  name: 'notes',
  description: 'Writes notes.',
  phase_mode: 'strict',
  phases: [
    { id: 'write', description: 'Write the notes.', deliverables: ['notes.md'], verification_tier: 1 },
  ],
}

const seqs = ({ data }: { data: Record<string, unknown> }) =>
  (data.events as { seq: number }[]).map(({ seq }) => seq)

test.each(GENERATIONS)(
  "with the manual's settings, a %s client runs a process, follows and steers it, reads its result and undoes it",
  async (generation) => {
    const fixture = await createFixture({ processes: { 'notes.yaml': NOTES }, files: { 'a.txt': 'one\n' } })
    const reading = gate()
    const sent = scriptTask(fixture.server, {
      planner: [submitPlan({ id: 'write' })],
      write: [
        { hold: reading.held, calls: [call.read('a.txt')] },
        {
          calls: [
            call.write('notes.md', '# Nötes\n'),
            call.edit('a.txt', 'one', 'two'),
            call.shell('touch b'),
          ],
        },
        { text: `${'Long. '.repeat(200)}The end.` },
      ],
    })
    const { command, args } = JSON.parse(/```json\n(.*?)```/s.exec(DOC)?.[1] ?? '').mcpServers.loom
    expect(command).toBe('loom')
    // The test of a cancel has the newer client start the real command.
    const agent = await connectAgent(
      fixture,
      generation === 'v1' ? { generation, args } : { flags: { mode: 'auto-edit' } },
    )
    for (const { name, inputSchema } of agent.tools) {
      const row = DOC.split('\n').find((line) => line.startsWith('|') && line.includes(`\`${name}\``))
      for (const argument of Object.keys(inputSchema.properties ?? {}))
        expect(row).toContain(`\`${argument}\``)
    }
    expect((await agent.call('list_processes')).text).toContain('- notes: Writes notes.')

    const task = await agent.start({ goal: 'Write the notes. Always use tabs.', process: 'notes' })
    await vi.waitFor(() => expect(sent.of('write')).toHaveLength(1), PATIENT)
    const early = await agent.call('wait_for_task', { ...task, seconds: 0 })
    expect(early.data).toMatchObject({ status: 'running', process: 'notes', permission_mode: 'auto-edit' })
    await agent.call('steer_task', { ...task, message: 'Never use emoji.' })
    const waiting = agent.call('wait_for_task', { ...task, cursor: early.data.cursor })
    await vi.waitFor(() => expect(agent.progress).toContain('You said: Never use emoji.'), PATIENT)
    reading.open()
    const late = await waiting

    expect(JSON.stringify(sent.of('write')[1]?.messages)).toContain('Never use emoji.')
    expect(sent.of('write')[2]?.messages.at(-1)?.text).toContain('Nobody is there to ask')
    expect(late.data).toMatchObject({
      status: 'completed',
      result: {
        report: expect.stringContaining('The task completed'),
        files: [
          { path: 'notes.md', kind: 'create' },
          { path: 'a.txt', kind: 'modify' },
        ],
        deliverables: [{ path: 'notes.md', state: 'written' }],
        denied: [
          {
            call: expect.stringContaining('touch b'),
            to_allow: expect.stringContaining('--permission-mode auto,'),
          },
        ],
      },
    })
    expect(late.text).toContain('Long. The end.')
    expect([...seqs(early), ...seqs(late)]).toEqual(seqs(await agent.call('wait_for_task', task)))
    expect((await agent.call('get_task', task)).data.result).toEqual(late.data.result)
    expect((await agent.call('list_tasks')).data.tasks).toMatchObject([task])
    expect((await agent.call('list_changes', task)).text).toMatch(/create notes\.md \(write_file, write\)/)
    expect((await agent.call('read_deliverable', { ...task, path: 'notes.md' })).text).toContain('# Nötes')
    expect(await agent.refused('read_deliverable', { ...task, path: 'a.txt' })).toContain(
      'These are: notes.md',
    )

    expect((await agent.call('undo_task', { ...task, dry_run: true })).data).toMatchObject({
      status: 'preview',
      files_total: 2,
    })
    fixture.write('a.txt', 'mine\n')
    expect(await agent.refused('undo_task', task)).toMatch(/Nothing was changed.*keep.*- a\.txt/s)
    expect(fixture.read('notes.md')).toBe('# Nötes\n')
    await agent.call('undo_task', { ...task, keep: ['a.txt'] })
    expect([fixture.read('notes.md'), fixture.read('a.txt')]).toEqual([undefined, 'mine\n'])
    await agent.call('redo_task', task)
    expect(fixture.read('notes.md')).toBe('# Nötes\n')

    expect(await agent.refused('start_task', { goal: ' ' })).toContain('It is empty.')
    expect(await agent.refused('start_task', { goal: 'Go.', allow: ['shell_execute'] })).toContain('allow')
    expect(await agent.refused('start_task', { goal: 'Go.', permission_mode: 'auto' })).toContain(
      '--permission-mode auto in',
    )
    expect(await agent.refused('get_task', { task_id: 'nope' })).toContain('nope')
    const { service } = await TaskDriver.open(fixture)
    expect((await service.call('lessons.list', {})).items).toEqual([])
  },
)

test.each(GENERATIONS)(
  'the person behind a %s client decides on the start, each call and a question',
  async (generation) => {
    const fixture = await createFixture()
    const files = ['1', '2', '3', '4'].map((name) => ({ calls: [call.write(name, `text ${name}`)] }))
    const question = { name: 'ask_user', arguments: { question: 'Which tone?', options: ['Dry', 'Warm'] } }
    const sent = scriptTask(fixture.server, {
      planner: [submitPlan({ id: 'a' })],
      a: [{ calls: [question] }, ...files, { calls: [call.write('4', 'again')] }],
    })
    const replies: Reply[] = [
      { action: 'accept', content: { edits: false } },
      { action: 'accept', content: { choice: 'Warm' } },
      { action: 'accept', content: { decision: 'Allow' } },
      { action: 'accept', content: { decision: 'Deny', reason: 'Not that one.' } },
      { action: 'cancel' },
      { action: 'accept', content: { decision: 'Allow for the rest of this task' } },
    ]
    const forms: string[] = []
    const slow = gate()
    const agent = await connectAgent(fixture, {
      generation,
      person: (message) => slow.held.then(() => replies[forms.push(message) - 1] ?? { action: 'decline' }),
    })
    const task = await agent.start()
    // A person who takes longer than a call lasts is not asked twice.
    if (generation === 'v1')
      await vi.waitFor(async () => {
        expect((await agent.call('wait_for_task', { ...task, seconds: 0 })).text).toContain(
          'only the user can give',
        )
      }, PATIENT)
    slow.open()
    let state = await agent.call('wait_for_task', task)
    const seen = seqs(state)
    if (state.data.status === 'waiting') {
      state = await agent.call('wait_for_task', { ...task, cursor: state.data.cursor })
      seen.push(...seqs(state))
    }

    expect(state.data.status).toBe('completed')
    expect(seen).toEqual(seqs(await agent.call('wait_for_task', task)))
    expect(forms).toHaveLength(replies.length)
    expect(forms[2]).toMatch(/Subtask a.*│ \+text 1\n.*approval in ask mode/s)
    expect(['1', '2', '3', '4'].map((name) => fixture.read(name))).toEqual([
      'text 1',
      undefined,
      undefined,
      'again',
    ])
    expect(JSON.stringify(sent.of('a').at(-1)?.messages)).toMatch(
      /Warm.*Not that one\..*closed without an answer/,
    )
  },
)

test('a cancel, the end of the input and a signal each end the command, and leave the task to be resumed', async () => {
  const fixture = await createFixture()
  const endless = { calls: [call.shell('rm -f beat; while :; do echo x >> beat; sleep 0.02; done')] }
  const sent = scriptTask(fixture.server, {
    planner: [submitPlan({ id: 'a' })],
    a: [endless, endless, endless],
  })
  const args = ['mcp-serve', '--permission-mode', 'auto']
  const beating = async (requests: number) => {
    await vi.waitFor(() => expect(sent.of('a')).toHaveLength(requests), PATIENT)
    fixture.write('beat', '')
    await vi.waitFor(() => expect(fixture.read('beat')).toContain('x\nx'), PATIENT)
  }

  const first = await connectAgent(fixture, { generation: 'v2', args })
  const task = await first.start()
  await beating(1)
  expect((await first.call('cancel_task', task)).data.status).toBe('interrupted')
  await first.call('resume_task', task)
  await beating(2)
  await first.close()

  // By hand, to see all that is on stdout.
  const second = new CliRun(fixture, args)
  const send = (id: number, method: string, params: object) =>
    second.child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', id, method, params })}\n`)
  send(1, 'initialize', {
    protocolVersion: '2024-11-05',
    capabilities: {},
    clientInfo: { name: 'hand', version: '1' },
  })
  second.child.stdin.write('not a message\n')
  send(2, 'tools/call', { name: 'get_task', arguments: task })
  await vi.waitFor(() => expect(second.stdout).toContain('Loom was closed.'), PATIENT)
  send(3, 'tools/call', { name: 'resume_task', arguments: task })
  await beating(3)
  send(4, 'tools/call', { name: 'wait_for_task', arguments: task })
  second.child.kill('SIGTERM')
  expect((await second.ended).code).toBe(130)
  expect(second.events.map(({ id }) => id)).toEqual([1, 2, 3])
  const beats = fixture.read('beat')

  // With no flag, the task comes down to the mode of the config.
  const third = await connectAgent(fixture, { generation: 'v1' })
  expect(await third.refused('steer_task', { ...task, message: 'More.' })).toMatch(
    /auto mode.*--permission-mode/,
  )
  expect((await third.call('resume_task', task)).data.permission_mode).toBe('ask')
  expect((await third.call('wait_for_task', task)).data.status).toBe('completed')
  expect(sent.of('planner')).toHaveLength(1)
  expect(fixture.read('beat')).toBe(beats)
})

test('a missing folder, and a Loom that would serve itself without end, exit with the reason', async () => {
  const fixture = await createFixture()
  const [missing, nested] = await Promise.all([
    loom(fixture, ['mcp-serve', '-w', 'gone']),
    new CliRun(fixture, ['mcp-serve'], { LOOM_MCP_DEPTH: '2' }).ended,
  ])
  expect(missing).toMatchObject({ code: 2, stdout: '', stderr: expect.stringContaining('does not exist') })
  expect(nested).toMatchObject({ code: 2, stdout: '', stderr: expect.stringContaining('without end') })
})
