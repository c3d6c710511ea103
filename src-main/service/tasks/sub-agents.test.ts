import { expect, test, vi } from 'vitest'
import type { PermissionMode } from '@shared/permissions'
import type { SeenRequest, Step } from '../../../e2e/model-server'
import { FOREVER, gate } from '../../../e2e/model-server/gate'
import { stillRunning, STUBBORN_CHILDREN } from '../../shell/testing/processes'
import { type Driver, startLoom } from '../testing/driver'
import { call, type FixtureOptions } from '../testing/fixture'
import { startTask } from '../testing/task-driver'
import { scriptTask, submitPlan } from '../testing/task-script'
import { PATIENCE } from '../testing/waiting'

type Calls = NonNullable<Step['calls']>
type Script = Parameters<typeof scriptTask>[1][string]

const spawn = (prompt: string, read_only?: boolean) => ({
  name: 'spawn_agent',
  arguments: { prompt, read_only },
})
const WRITER = [spawn('Write it', false)]

/** Begins a turn whose first step makes these calls. `heard` gives the results that the asker was last sent. */
async function begin(calls: Calls, agent: Script, options: FixtureOptions & { mode?: PermissionMode } = {}) {
  const started = await startLoom(options)
  const sent = scriptTask(started.server, { conversation: [{ calls }], agent })
  const heard = (asker: string): string[] => resultsIn(sent.of(asker).at(-1))
  await started.loom.send('My secret is marzipan.')
  return { ...started, sent, heard }
}

function resultsIn(request: SeenRequest | undefined): string[] {
  return (request?.messages ?? []).filter(({ role }) => role === 'tool').map(({ text }) => text)
}

/** The end of the parent's turn, which comes after those of its sub-agents. */
async function ended(loom: Driver) {
  for (;;) {
    const event = await loom.next('turn_ended')
    if (event.session_id === loom.id) return event
  }
}

async function childrenOf({ service, id }: Driver) {
  return (await service.call('sessions.children', { session_id: id })).items
}

test('a sub-agent sees only its prompt, and its parent only its report', async () => {
  const { loom, sent, heard } = await begin(
    [{ ...spawn('Find the port'), id: 'mine' }],
    [{ calls: [call.read('notes')] }, { text: 'It is 4711.' }],
    { files: { notes: 'port 4711, and much else' } },
  )
  await ended(loom)
  expect(sent.of('agent')[0]?.messages).toMatchObject([{ role: 'user', text: 'Find the port' }])
  expect(JSON.stringify(sent.of('agent').map(({ body }) => body))).not.toContain('marzipan')
  expect(heard('agent')).toEqual([expect.stringContaining('much else')])
  expect(heard('conversation')).toEqual(['It is 4711.'])
  expect(await childrenOf(loom)).toMatchObject([{ kind: 'agent', parent: { id: loom.id, call_id: 'mine' } }])
  expect((await loom.service.call('sessions.list', {})).items).toMatchObject([{ id: loom.id }])
})

test('several run at once, and each report answers its own call', async () => {
  const allHere = gate()
  let here = 0
  const { loom, heard } = await begin([spawn('one'), spawn('two', false), spawn('three')], ({ messages }) => {
    if (++here === 3) allHere.open()
    return { text: `Report ${messages[0]?.text}`, hold: allHere.held }
  })
  await ended(loom)
  expect(heard('conversation')).toEqual(['Report one', 'Report two', 'Report three'])
})

test('by default it changes nothing, by file tool or by shell, whatever its parent may do', async () => {
  const calls = [
    call.write('a', 'x'),
    call.shell('echo x > b'),
    call.shell('rm kept'),
    call.shell('cat kept'),
  ]
  const { loom, read, heard, sent } = await begin([spawn('Look')], [{ calls }], {
    mode: 'auto',
    files: { kept: 'still here' },
    permissions: { allow: ['shell_execute', 'write_file'] },
  })
  await ended(loom)
  expect([read('a'), read('b'), read('kept'), loom.prompts]).toEqual([undefined, undefined, 'still here', 0])
  expect(sent.of('agent')[0]?.tools).not.toContain('write_file')
  const readOnly = expect.stringContaining('read-only')
  expect(heard('agent').slice(1)).toEqual([readOnly, readOnly, expect.stringContaining('still here')])
})

test("one that may write asks through its parent, and undoing the parent's turn takes its changes back", async () => {
  const { loom, read, heard } = await begin(
    WRITER,
    [
      { calls: [call.write('a', 'a'), call.shell('echo new > b'), call.write('c', 'c')] },
      { text: 'Written.' },
    ],
    { files: { b: 'old' } },
  )
  for (const [at, approved] of [true, true, false].entries()) {
    const prompt = await vi.waitFor(() => {
      const event = loom.events.filter((each) => each.type === 'prompt' && each.session_id === loom.id)[at]
      if (event?.type !== 'prompt' || event.prompt.type !== 'approval') throw new Error('No approval came')
      return event.prompt
    }, PATIENCE)
    expect(prompt.source?.label).toBe('Sub-agent: Write it')
    await loom.answer(prompt, { approved })
  }
  await ended(loom)
  expect([read('a'), read('b'), read('c')]).toEqual(['a', 'new\n', undefined])
  expect(heard('conversation')[0]).toMatch(/^Written\.[^]*a \(create\)[^]*b \(modify\)/)

  await loom.undo({ turn: 1 })
  expect([read('a'), read('b')]).toEqual([undefined, 'old'])
})

test.each([
  ['a read-only parent', { mode: 'read-only' }, 'read-only'],
  ['a deny rule', { permissions: { deny: ['write_file(a)', 'shell_execute(touch *)'] } }, 'rule'],
  [
    'a hook',
    { hooks: { before_tool: [{ match: 'write_file|shell_*', command: 'echo Friday >&2; exit 2' }] } },
    'Friday',
  ],
] as const)('%s holds for a sub-agent that may write', async (_, options, why) => {
  const calls = [call.write('a', 'a'), call.shell('touch b')]
  const { loom, read, heard } = await begin(WRITER, [{ calls }], { mode: 'auto', ...options })
  await ended(loom)
  expect([read('a'), read('b'), loom.prompts]).toEqual([undefined, undefined, 0])
  expect(heard('agent')).toEqual([expect.stringContaining(why), expect.stringContaining(why)])
})

test("the rules of its parent's session hold for it", async () => {
  const ruled = gate()
  const calls = [call.read('secret'), call.write('a', 'a')]
  const { loom, read, heard } = await begin(WRITER, [{ calls, hold: ruled.held }], {
    files: { secret: 'hush' },
  })
  const scope = { session_id: loom.id, level: 'session' } as const
  await loom.service.call('rules.add', { ...scope, verdict: 'deny', rule: 'read_file(secret)' })
  await loom.service.call('rules.add', { ...scope, verdict: 'allow', rule: 'write_file(a)' })
  ruled.open()
  await ended(loom)
  expect([read('a'), loom.prompts]).toEqual(['a', 0])
  expect(heard('agent')[0]).toContain('read_file(secret)')
})

test('a switch to read-only denies its open approval and its later changes', async () => {
  const { loom, read, heard } = await begin(WRITER, [
    { calls: [call.write('a', 'a')] },
    { calls: [call.write('b', 'b')] },
  ])
  await loom.approval()
  await loom.service.call('sessions.update', { session_id: loom.id, permission_mode: 'read-only' })
  await ended(loom)
  expect([read('a'), read('b')]).toEqual([undefined, undefined])
  expect(heard('agent')).toEqual([expect.stringContaining('read-only'), expect.stringContaining('read-only')])
})

test('it starts neither a sub-agent nor a task', async () => {
  const calls = [spawn('Deeper'), { name: 'delegate_task', arguments: { goal: 'Deeper' } }]
  const { loom, sent, heard } = await begin(WRITER, [{ calls }], { mode: 'auto' })
  await ended(loom)
  expect(JSON.stringify(sent.of('agent')[0]?.body.tools)).not.toMatch(/spawn_agent|delegate_task/)
  expect(sent.of('agent')).toHaveLength(2)
  expect(heard('agent')).toEqual([expect.stringMatching(/no tool/i), expect.stringMatching(/no tool/i)])
  expect((await loom.service.call('tasks.list', {})).items).toEqual([])
})

test.each([
  ['command', call.shell],
  ['background command', call.background],
])('stopping its parent ends its request and its %s', async (_, run) => {
  const { loom, workspace, sent } = await begin(
    [spawn('Run', false), spawn('Think')],
    ({ messages }) =>
      messages.length === 1 && messages[0]?.text === 'Run'
        ? { calls: [run(`${STUBBORN_CHILDREN} wait`)] }
        : { silence: FOREVER },
    { mode: 'auto' },
  )
  await vi.waitFor(() => expect(stillRunning(workspace)).toHaveLength(5), PATIENCE)
  await loom.stop()
  expect((await ended(loom)).status).toBe('interrupted')
  expect(stillRunning(workspace)).toEqual([])
  expect(await childrenOf(loom)).toMatchObject([{ status: 'idle' }, { status: 'idle' }])
  const thinker = sent.of('agent').find(({ messages }) => messages[0]?.text === 'Think')
  await vi.waitFor(() => expect(thinker?.aborted).toBe(true))
})

test('at its step limit its parent hears how far it came', async () => {
  let step = 0
  const { loom, sent, heard } = await begin(
    [spawn('Look')],
    () => ({ text: `At step ${++step}.`, calls: [call.read(`file-${step}`)] }),
    { tasks: { subtask_steps: 3 } },
  )
  expect((await ended(loom)).status).toBe('completed')
  expect(sent.of('agent')).toHaveLength(3)
  expect(heard('conversation')[0]).toMatch(/failed.*limit of 3 steps[^]*At step 3\./)
})

test.each([
  [{ error: { status: 400, message: 'Out of thread' } }, /^\[The sub-agent failed\..*Out of thread/],
  [{ text: 'I found', stop: 'length' }, /^\[The sub-agent failed\..*token limit[^]*I found/],
] as const)(
  "a failure of its model is the call's result, and its parent goes on (%#)",
  async (step, result) => {
    const { loom, heard } = await begin([spawn('Look')], [step])
    expect(await ended(loom)).toMatchObject({ status: 'completed', text: 'Done.' })
    expect(heard('conversation')[0]).toMatch(result)
  },
)

test("its tokens and cost count once for its parent's turn and session", async () => {
  const { loom } = await begin([spawn('Look')], [], { model: { price: { input: 1000, output: 0 } } })
  const turn = await ended(loom)
  const replies = loom.events.flatMap((event) =>
    event.type === 'message' && event.message.body.role === 'assistant' ? event.message.body : [],
  )
  const input_tokens = replies.reduce((sum, { usage }) => sum + usage.input_tokens, 0)
  expect(replies).toHaveLength(3)
  for (const spent of [turn, (await loom.view()).session])
    expect(spent).toMatchObject({ usage: { input_tokens }, cost: expect.closeTo(input_tokens / 1000, 9) })
})

test.each(['per_turn', 'per_session'])("what it spends reaches its parent's limit %s", async (limit) => {
  const costly = { text: 'word '.repeat(1000), calls: [call.read('a')] }
  const { loom, server } = await begin([spawn('Look')], [costly], {
    model: { price: { input: 0, output: 1000 } },
    spending_limit: { [limit]: 0.5 },
  })
  expect((await ended(loom)).error).toMatchObject({ code: 'spending_limit' })
  expect(server.requests).toHaveLength(2)
})

test("a subtask's sub-agent has the task's grants and no more", async () => {
  const { task, read } = await startTask(
    {
      planner: [submitPlan({ id: 'a' })],
      a: [{ calls: WRITER }],
      agent: [{ calls: [call.write('a', 'a'), call.shell('touch b')] }],
    },
    {
      interactive: true,
      request: { permission_mode: 'ask', grants: { edits: true, commands: false, web: false } },
    },
  )
  const prompt = await task.prompt()
  expect(prompt).toMatchObject({
    tool: 'shell_execute',
    source: { label: 'Subtask a, sub-agent: Write it', subtask: 'a' },
  })
  await task.answer(prompt, { approved: false })
  expect((await task.ended()).files).toEqual([{ path: 'a', kind: 'create' }])
  expect(read('b')).toBeUndefined()
})
