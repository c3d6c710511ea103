import { join } from 'node:path'
import Sqlite from 'better-sqlite3'
import { Webhook } from 'standardwebhooks'
import { expect, test } from 'vitest'
import { SessionView } from '@shared/session-operations'
import { TaskView } from '@shared/tasks'
import { Driver } from './testing/driver'
import { call, createFixture } from './testing/fixture'
import { startReceiver } from './testing/receiver'
import { restoreHome, STORED_FILES, type StoredFormat } from './testing/stored-home'
import { TaskDriver } from './testing/task-driver'
import { scriptTask } from './testing/task-script'

async function openFormat(format: StoredFormat, moreSql = '') {
  const fixture = await createFixture({ format: 'anthropic', files: STORED_FILES[format] })
  return { fixture, loom: await Driver.open(fixture, { id: restoreHome(fixture, format, moreSql) }) }
}

test('a home in format 1 opens whole: its session goes on, and its changes can be undone and redone', async () => {
  const { fixture, loom } = await openFormat(1)
  const view = SessionView.parse(await loom.view())
  expect(view).toMatchObject({
    session: { turns: 2, permission_mode: 'auto-edit' },
    todos: [{ text: 'Edit' }],
  })
  expect(view.messages.items).toHaveLength(13)
  expect(await loom.rules()).toMatchObject([{ level: 'workspace', rule: 'shell_execute(echo hi)' }])
  await loom.turn([call.shell('echo hi')])
  expect(loom.prompts).toBe(0)
  expect(fixture.resultsSent()).toHaveLength(6)

  await loom.redo()
  await loom.undo({ turn: 1 })
  expect([fixture.read('a.txt'), fixture.read('new/b.txt')]).toEqual(['one\ntwo\n', 'b\n'])
})

test('what format 1 stored can be searched, rewound and deleted', async () => {
  const { fixture, loom } = await openFormat(1)
  const session_id = loom.id
  const search = async (text: string) => (await loom.service.call('sessions.search', { text })).items
  expect((await search('new/b.txt'))[0]?.matches.map(({ seq }) => seq)).toEqual([10, 11])
  expect(await search('5cTd4UOAN')).toEqual([])

  await loom.service.call('sessions.rewind', { session_id, message: 9 })
  await loom.turn()
  expect(fixture.resultsSent()).toHaveLength(4)
  expect((await loom.view()).todos).toMatchObject([{ text: 'Edit' }])

  await loom.service.call('sessions.delete', { session_id })
  expect(await search('echo')).toEqual([])
})

test('the first search indexes what earlier Looms stored, also after the upgrade, and holds nothing up', async () => {
  const { fixture, loom } = await openFormat(1)
  const other = await Driver.open(fixture, { id: loom.id })
  const earlier = new Sqlite(join(fixture.home, 'state.db'))
  const insert = earlier.prepare(
    'INSERT INTO messages (session_id, turn, created_at, body) VALUES (?, 1, 1, ?)',
  )
  for (let index = 0; index < 20; index++) {
    insert.run(loom.id, JSON.stringify({ role: 'user', text: `late${index} `.repeat(30_000), images: [] }))
  }
  earlier.close()

  const cutOff = expect(other.service.call('sessions.search', { text: 'late19' })).rejects.toThrow(
    'shutting down',
  )
  await other.service.close()
  await cutOff

  const search = loom.service.call('sessions.search', { text: 'late0 late19 new/b.txt' })
  await loom.service.call('sessions.update', { session_id: loom.id, title: 'Meanwhile' })
  expect((await search).items).toMatchObject([{ title: 'Meanwhile' }])
})

test('a home in format 3 opens whole: its index, its branches, its baseline, and the undo of its command', async () => {
  const { fixture, loom } = await openFormat(3)
  const { service, id: session_id } = loom
  const view = SessionView.parse(await loom.view())
  expect(view).toMatchObject({ session: { turns: 4 }, todos: [{ text: 'Edit' }] })
  expect(view.messages.items).toHaveLength(12)

  const [hit] = (await service.call('sessions.search', { text: 'detour 登录' })).items
  expect(hit?.matches).toMatchObject([{ turn: 3, role: 'user' }])
  await service.call('sessions.switch_branch', { session_id, head: hit?.matches[0]?.branch ?? 0 })

  fixture.write('mine.txt', 'edited since\n')
  await loom.turn([call.shell('rm mine.txt')])
  expect(fixture.resultsSent()).toHaveLength(6)
  expect((await loom.changes()).filter(({ turn }) => turn === 5)).toMatchObject([{ path: 'mine.txt' }])

  await loom.redo()
  expect(fixture.read('new/b.txt')).toBe('b\n')
  await loom.undo()
  const paths = ['a.txt', 'src/old.txt', 'mine.txt', 'made.txt', 'new/b.txt']
  expect(paths.map((path) => fixture.read(path))).toEqual([
    'one\ntwo\n',
    'old\n',
    'edited since\n',
    undefined,
    undefined,
  ])

  await service.call('sessions.delete', { session_id })
  expect(await service.call('snapshots.usage', {})).toMatchObject({ copies: 0 })
})

test('what format 3 allowed always is allowed still, and no more, and its calls are in the audit', async () => {
  const { loom } = await openFormat(
    3,
    `INSERT INTO grants (workspace, kind, target)
     VALUES ('{workspace}', 'command', 'touch *.log && mkdir -p x'), ('{workspace}', 'file', '[id].tsx');
     UPDATE sessions SET permission_mode = 'ask'`,
  )
  expect(await loom.audit()).toContainEqual(
    expect.objectContaining({ tool: 'shell_execute', decided_by: [expect.stringMatching(/^Allowed: /)] }),
  )
  expect((await loom.service.call('grants.list', {})).items).toMatchObject([
    { kind: 'command', target: 'touch *.log && mkdir -p x' },
    { kind: 'file', target: '[id].tsx' },
  ])
  const wider = [call.shell('touch a.log && mkdir -p x'), call.write('i.tsx', '')]
  await loom.begin([call.shell('touch *.log && mkdir -p x'), call.write('[id].tsx', ''), ...wider])
  for (const title of ['Run touch a.log && mkdir -p x', 'Write i.tsx']) {
    const approval = await loom.approval()
    expect(approval.title).toBe(title)
    await loom.answer(approval, { approved: false })
  }
})

test('a home in format 4 opens whole: its rules, its trust, its audit, and the image that a tool gave', async () => {
  const { fixture, loom } = await openFormat(4)
  SessionView.parse(await loom.view())
  expect(await loom.rules()).toMatchObject([
    { level: 'session', rule: 'edit_file(a.txt)' },
    { level: 'workspace', rule: 'shell_execute(touch made.txt)' },
    { source: 'workspace_config', rule: 'delete_file' },
  ])
  expect((await loom.audit()).flatMap(({ decided_by }) => decided_by)).toEqual([
    'Allowed: reading is free',
    'Allowed: the user',
    'Allowed: the user',
    'Denied: rule delete_file',
  ])
  await loom.turn()
  expect(JSON.stringify(fixture.server.requests.at(-1)?.body)).toContain('iVBORw0KGgo')
  await loom.undo()
  expect([fixture.read('a.txt'), fixture.read('made.txt')]).toEqual(['one\ntwo\n', undefined])
})

test('a home in format 5 opens whole: its summary, what that stands in for, its cost and its thinking', async () => {
  const { fixture, loom } = await openFormat(5)
  const { session } = SessionView.parse(await loom.view())
  expect(session).toMatchObject({ thinking: 'high', context: { window: 8192 } })
  expect(session.cost).toBeGreaterThan(0)
  await loom.turn([{ name: 'conversation_recall', arguments: { query: 'loom is blue' } }])
  const heard = fixture.server.requests[0]?.messages.map(({ text }) => text).join('\n')
  expect(heard).toMatch(
    /NOTES: ledgers were read[^]*Never use tabs[^]*Thanks\nDone.\n(.*date is now.*\n)?Go$/,
  )
  expect(heard).not.toContain('blue')
  expect(fixture.resultsSent()[0]).toContain('The loom is blue.')
  await loom.undo()
  expect(fixture.read('a.txt')).toBe('one\ntwo\n')
})

test.for([1, 3, 4, 5] as const)(
  'what format %i stored is a conversation, with changes of its own',
  async (format) => {
    const { loom } = await openFormat(format)
    expect((await loom.service.call('sessions.list', {})).items).toMatchObject([
      { id: loom.id, kind: 'conversation', parent: null },
    ])
    expect((await loom.service.call('tasks.list', {})).items).toEqual([])
    expect(new Set((await loom.changes()).map(({ made_by }) => made_by))).toEqual(new Set([undefined]))
  },
)

test('a home in format 6 opens whole: its sub-agent, its finished task, its lessons, and a task that was killed', async () => {
  // Lessons expire.
  const { fixture, loom } = await openFormat(6, `UPDATE lessons SET used_at = ${Date.now()}`)
  const { service } = loom
  const sent = scriptTask(fixture.server, {})
  expect((await service.call('sessions.list', {})).items).toMatchObject([{ id: loom.id }])
  expect(await loom.changes()).toMatchObject([{ path: 'a.txt', made_by: 'Sub-agent: Number the first line' }])
  await loom.undo({ turn: 1 })
  expect(fixture.read('a.txt')).toBe('one\ntwo\n')
  await (await Driver.open(fixture)).turn()
  expect(sent.of('conversation')[0]?.system).toContain('never use tabs')

  const [killed = '', finished = ''] = (await service.call('tasks.list', {})).items.map(({ id }) => id)
  const { status, subtasks } = TaskView.parse(await service.call('tasks.get', { task_id: finished }))
  expect(status).toBe('completed')
  expect(subtasks[0]?.attempts).toMatchObject([
    { failure: { category: 'criteria' }, verification: { outcome: 'failed' } },
    { failure: null, verification: { outcome: 'passed', tier_completed: 2 } },
  ])
  await service.call('changes.undo', { session_id: finished, subtask: 'draft' })
  expect([fixture.read('draft.txt'), fixture.read('copy.txt')]).toEqual([undefined, 'fair\n'])

  const task = await TaskDriver.open(fixture, false, killed)
  expect(await task.view()).toMatchObject({ status: 'interrupted' })
  await task.service.call('tasks.resume', task.ref)
  expect(await task.ended()).toMatchObject({ status: 'completed', progress: { completed: 2, total: 2 } })
  expect(sent.of('first')).toEqual([])
  const [request] = sent.of('second')
  expect(request?.messages.map(({ text }) => text).join('\n')).toMatch(/Created half.txt[^]*was interrupted/)
  expect((await service.call('tasks.export', task.ref)).yaml).toContain('The port of the server is 4711.')
  await service.call('changes.undo', { session_id: killed })
  expect([fixture.read('first.txt'), fixture.read('half.txt')]).toEqual([undefined, undefined])
})

test('a home in format 7 opens whole: its package, its choices of process, and a task that keeps its own', async () => {
  const { fixture, loom } = await openFormat(7)
  const { workspace } = fixture
  const sent = scriptTask(fixture.server, {
    decision: [{ calls: [{ name: 'quote', arguments: {} }, call.write('decision.txt', 'Take it.\n')] }],
  })
  await loom.turn()
  await (await Driver.open(fixture)).turn()
  expect(
    sent.of('conversation').map(({ system }) => /You are a (poet|careful buyer)/.exec(system)?.[1]),
  ).toEqual(['poet', 'careful buyer'])
  expect(await loom.service.call('processes.get', { name: 'buyer' })).toMatchObject({
    installed: { kind: 'folder', source: join(workspace, 'source') },
  })
  const { notes } = await loom.service.call('packages.remove', { name: 'buyer' })
  expect(notes.join()).not.toContain('kept')

  const [stored] = (await loom.service.call('tasks.list', {})).items
  const task = await TaskDriver.open(fixture, false, stored?.id)
  await task.service.call('tasks.resume', task.ref)
  const { status, process, report } = TaskView.parse(await task.ended())
  expect([status, process, report]).toEqual(['completed', 'buyer', expect.stringContaining('no-guess')])
  expect(sent.of('quotes')).toEqual([])
  expect(
    sent
      .of('decision')
      .at(-1)
      ?.messages.map(({ text }) => text),
  ).toContain('12 euros')
  await task.service.call('changes.undo', { session_id: task.id })
  expect([fixture.read('quotes.txt'), fixture.read('decision.txt')]).toEqual([undefined, undefined])
})

test('a home in format 8 opens whole: its webhook, its skill, its switches, and what a command sent', async () => {
  const receiver = await startReceiver()
  const { fixture, loom } = await openFormat(
    8,
    `UPDATE tasks SET callback_url = '${receiver.url}'; UPDATE webhooks SET next_attempt_at = 1`,
  )
  const { workspace } = fixture
  const { body, headers, said } = await receiver.nth(1)
  const verifier = new Webhook(`whsec_${btoa('only for the stored home tests..')}`)
  expect(verifier.verify(body, headers)).toMatchObject({ type: 'task.completed' })
  await loom.service.call('changes.undo', { session_id: said.task_id })
  expect(fixture.read('bill.txt')).toBeUndefined()

  expect((await loom.service.call('trust.get', { workspace })).state).toBe('trusted')
  expect((await loom.service.call('mcp.list', { workspace })).items).toMatchObject([{ state: 'off' }])
  expect((await loom.service.call('skills.list', {})).items).toMatchObject([
    { name: 'tax', origin: { source: join(workspace, 'source') } },
  ])
  await loom.turn([call.read('api/a.txt')])
  const heard = fixture.server.requests
    .at(-1)
    ?.messages.map(({ text }) => text)
    .join('\n')
  expect(heard).toMatch(/^Write the bill for March.[^]*Add a fifth./)
  expect(heard?.match(/Amounts are in cents/g)).toHaveLength(1)
})

test('a home in format 9 opens whole: its drafts, what is unread, and the files that a message brought', async () => {
  const { fixture, loom } = await openFormat(9)
  const { session } = SessionView.parse(await loom.view())
  expect(session).toMatchObject({ title: 'Counting in digits', unread: 'completed' })
  const { items } = await loom.service.call('drafts.list', {})
  expect(Object.fromEntries(items.map(({ place, ...draft }) => [place, draft]))).toMatchObject({
    [loom.id]: { text: 'Half a thought', parts: [{ content: { name: 'quote.txt' } }] },
    [fixture.workspace]: { text: 'For the next one', parts: [] },
  })

  await loom.turn()
  const heard = fixture.server.requests
    .at(-1)
    ?.messages.map(({ text }) => text)
    .join('\n')
  expect(heard).toMatch(/reply with a plan[^]*Use digits in @a.txt[^]*one[^]*12 euros/)
  expect(heard?.match(/You may now make changes/g)).toHaveLength(1)
  await loom.undo()
  expect(fixture.read('a.txt')).toBe('one\ntwo\n')
})
