import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import Sqlite from 'better-sqlite3'
import { expect, test, vi } from 'vitest'
import type { Input } from '@shared/contract'
import type { Step } from '../../../e2e/model-server'
import { FOREVER, gate } from '../../../e2e/model-server/gate'
import type { Service } from '../service'
import { Driver } from '../testing/driver'
import { call, createFixture, signalFile } from '../testing/fixture'
import { startTask, TaskDriver } from '../testing/task-driver'
import { scriptTask, submitPlan } from '../testing/task-script'
import { PATIENCE } from '../testing/waiting'

type Call = NonNullable<Step['calls']>[number]
type Request = Omit<Input<'changes.undo'>, 'session_id'>

const spawn = (prompt: string): Call => ({ name: 'spawn_agent', arguments: { prompt, read_only: false } })
const delegate: Call = { name: 'delegate_task', arguments: { goal: 'Weave it.' } }

function on(service: Service, session_id: string) {
  return {
    undo: (request: Request = {}) => service.call('changes.undo', { session_id, ...request }),
    redo: (request: Request = {}) => service.call('changes.redo', { session_id, ...request }),
    changes: async (subtask?: string) => (await service.call('changes.list', { session_id, subtask })).items,
    calls: async (subtask?: string) => (await service.call('changes.calls', { session_id, subtask })).items,
    children: async () => (await service.call('sessions.children', { session_id })).items,
  }
}

function filesIn(workspace: string): string[] {
  return readdirSync(workspace).sort()
}

/** One turn that writes a file, has a sub-agent write one, and delegates a task whose subtasks write one each. */
async function startFamily(more: Parameters<typeof scriptTask>[1] = {}) {
  const fixture = await createFixture()
  const sent = scriptTask(fixture.server, {
    conversation: [call.write('own.txt', 'o'), spawn('Help out'), delegate].map((each) => ({
      calls: [each],
    })),
    agent: [{ calls: [call.write('agent.txt', 'kumquat')] }],
    planner: [submitPlan({ id: 'a' }, { id: 'b', depends_on: ['a'] })],
    a: [{ calls: [call.shell('echo persimmon > a.txt')] }],
    b: [{ calls: [call.write('b.txt', 'b')] }],
    ...more,
  })
  const { service } = await TaskDriver.open(fixture)
  const { id } = await service.call('sessions.create', {
    workspace: fixture.workspace,
    permission_mode: 'auto',
  })
  const events: { type: string; session_id: string }[] = []
  service.subscribe((event) => events.push(event))
  const ids = (type: string): string[] =>
    events.flatMap((event) => (event.type === type ? event.session_id : []))
  await service.call('sessions.send', { session_id: id, text: 'Go' })
  const [agent, task] = await vi.waitFor(async () => {
    const [first, second] = await on(service, id).children()
    if (!first || !second) throw new Error('The task has not started')
    return [first, second] as const
  }, PATIENCE)
  const ended = (): Promise<void> => vi.waitFor(() => expect(ids('turn_ended')).toContain(id), PATIENCE)
  return { ...fixture, fixture, sent, service, id, agent, task, events, ids, ended }
}

test('a subtask is undone with all its attempts and sub-agents, and nothing of another', async () => {
  const { task, workspace } = await startTask({
    planner: [submitPlan({ id: 'a', expected_files: ['second.txt'] }, { id: 'a/b', depends_on: ['a'] })],
    a: [
      { calls: [call.write('first.txt', '1'), spawn('Help out')] },
      { text: 'Done, I think.' },
      { calls: [call.shell('echo 2 > second.txt; mkdir node_modules')] },
    ],
    agent: [{ calls: [call.write('helped.txt', 'h')] }],
    'a/b': [{ calls: [call.write('other.txt', 'o')] }],
  })
  await task.ended()
  const whole = on(task.service, task.id)
  expect(await whole.changes()).toMatchObject([
    { turn: 1, path: 'first.txt', subtask: 'a', made_by: 'Subtask a' },
    { turn: 1, path: 'helped.txt', subtask: 'a', made_by: 'Subtask a, sub-agent: Help out' },
    { turn: 1, path: 'second.txt', subtask: 'a' },
    { turn: 1, path: 'other.txt', subtask: 'a/b' },
  ])
  expect(await whole.changes('a/b')).toHaveLength(1)
  expect(await whole.calls('a')).toMatchObject([{ subtask: 'a', made_by: 'Subtask a' }])
  await expect(whole.undo({ subtask: 'c' })).rejects.toThrow('no subtask "c". The subtasks are: a, a/b.')

  expect((await whole.undo({ subtask: 'a/b', dry_run: true })).not_covered).toEqual([])
  expect((await whole.undo({ subtask: 'a' })).not_covered[0]).toContain('node_modules (created)')
  expect(filesIn(workspace)).toEqual(['node_modules', 'other.txt'])
  await whole.undo()
  await whole.redo({ subtask: 'a' })
  expect(filesIn(workspace)).toEqual(['first.txt', 'helped.txt', 'node_modules', 'second.txt'])

  const [first] = (await whole.children()).filter(({ kind }) => kind === 'subtask')
  const attempt = on(task.service, first?.id ?? '')
  const [own, helped] = await attempt.changes()
  expect([own?.made_by, helped?.made_by]).toEqual([undefined, 'Sub-agent: Help out'])
  await expect(attempt.undo({ change: (await whole.changes())[2]?.id })).rejects.toThrow('no change')
  await attempt.undo({ call: own?.call_id })
  await whole.undo({ path: 'second.txt' })
  await attempt.redo()
  expect(filesIn(workspace)).toEqual(['first.txt', 'helped.txt', 'node_modules'])
})

test('a call, a turn and a rewind take what they started, and each session that shows it hears', async () => {
  const { service, id, agent, task, workspace, events, ids, ended } = await startFamily()
  await ended()
  const [top, delegated] = [on(service, id), on(service, task.id)]
  const all = filesIn(workspace)
  expect(all).toEqual(['a.txt', 'agent.txt', 'b.txt', 'own.txt'])
  expect(ids('changes')).toEqual(expect.arrayContaining([id, agent.id, task.id]))
  expect(await delegated.changes()).toMatchObject([
    { session_id: task.id, turn: 1, path: 'a.txt' },
    { session_id: task.id, turn: 1, path: 'b.txt' },
  ])

  events.length = 0
  await top.undo({ call: agent.parent?.call_id ?? '' })
  expect(ids('changes')).toEqual([id, agent.id])
  await delegated.undo()
  expect(filesIn(workspace)).toEqual(['own.txt'])
  await top.redo({ subtask: 'b' })
  await top.redo({ call: task.parent?.call_id ?? '' })
  await top.redo()
  expect(filesIn(workspace)).toEqual(all)

  const { items } = await service.call('sessions.messages', { session_id: id })
  const report = items.find(({ body }) => body.role === 'tool' && body.name === 'spawn_agent')
  await top.undo({ since: report?.seq })
  expect(filesIn(workspace)).toEqual(['agent.txt', 'own.txt'])
  await top.undo({ turn: 1 })
  expect(filesIn(workspace)).toEqual([])
})

test('a running subtask of a delegated task hears of an undo', async () => {
  const { held, open } = gate()
  const { service, task, sent, read, ended } = await startFamily({
    b: [{ hold: held, calls: [call.read('a.txt')] }],
  })
  await vi.waitFor(() => expect(sent.of('b')).toHaveLength(1), PATIENCE)
  await on(service, task.id).undo({ subtask: 'a' })
  expect(read('a.txt')).toBeUndefined()
  await vi.waitFor(async () => {
    const attempt = (await on(service, task.id).children()).at(-1)
    expect((await service.call('sessions.get', { session_id: attempt?.id ?? '' })).inbox).toHaveLength(1)
  }, PATIENCE)
  open()
  await ended()
  for (const asker of ['b', 'conversation'])
    expect(sent.of(asker).at(-1)?.messages.at(-1)?.text).toMatch(/The user undid a change[^]*a.txt is gone/)
})

test('commands that overlap are told apart by what they name, and what stays in doubt is left out aloud', async () => {
  const [write, finish] = [signalFile(), signalFile()]
  const overlapping = (command: string): Step[] => [
    { calls: [call.shell(`${write.wait}; ${command}; ${finish.wait}`)] },
  ]
  const { task, workspace, read } = await startTask(
    {
      planner: [submitPlan({ id: 'a' }, { id: 'b' })],
      a: overlapping('mkdir -p out; echo a > out/a.txt; sh make.sh'),
      b: overlapping(`mkdir -p out; cat list.txt > out/b.txt; awk 'BEGIN { print 1 > "awk.txt" }'`),
    },
    { files: { 'make.sh': 'echo more >> list.txt', 'list.txt': '' } },
  )
  const whole = on(task.service, task.id)
  await vi.waitFor(async () => expect(await whole.calls()).toHaveLength(2), PATIENCE)
  write.go()
  await vi.waitFor(() => expect([read('awk.txt'), read('list.txt')]).toEqual(['1\n', 'more\n']), PATIENCE)
  finish.go()
  await task.ended()

  const doubtful = (await whole.changes()).filter(({ or_by }) => or_by)
  expect(doubtful.map(({ path }) => path)).toEqual(['list.txt'])
  expect(new Set([doubtful[0]?.subtask, doubtful[0]?.or_by?.[0]?.subtask])).toEqual(new Set(['a', 'b']))

  for (const [subtask, paths] of [
    ['b', ['awk.txt', 'out/b.txt']],
    ['a', ['out/a.txt']],
  ] as const) {
    const { files, uncertain, not_covered } = await whole.undo({ subtask })
    expect(files.flatMap(({ path, entry }) => (entry === 'file' ? path : [])).sort()).toEqual(paths)
    expect(uncertain).toEqual(['list.txt'])
    expect(not_covered).toContainEqual(expect.stringMatching(/left out, since a command outside.*list.txt/))
    expect(not_covered).toContainEqual(expect.stringContaining('is a guess'))
    expect((await whole.undo({ subtask, include_uncertain: true, dry_run: true })).files).toMatchObject([
      { path: 'list.txt' },
    ])
  }
  expect(await whole.undo()).toMatchObject({
    status: 'done',
    uncertain: [],
    not_covered: [expect.stringContaining('outside the workspace')],
  })
  expect([filesIn(workspace), read('list.txt')]).toEqual([['list.txt', 'make.sh'], ''])
})

test("an undo asks before it removes the only copy of a file that a subtask's command moved in", async () => {
  const { held, open } = gate()
  const { task, workspace } = await startTask(
    {
      planner: [submitPlan({ id: 'a' })],
      a: [
        { hold: held, calls: [call.watched('sleep 0.05')] },
        { calls: [call.shell('mv .cache/only.txt only.txt')] },
      ],
    },
    { files: { '.cache/other.txt': '' } },
  )
  writeFileSync(join(workspace, '.cache/only.txt'), 'precious')
  open()
  await task.ended()
  expect((await on(task.service, task.id).undo({ subtask: 'a' })).conflicts).toMatchObject([
    { path: 'only.txt', reason: expect.stringContaining('only copy') },
  ])
})

test('the audit, the export and the rules cover the whole family, and a search lists only its top', async () => {
  const { service, id, agent, task, ended } = await startFamily()
  await ended()
  const audit = async (session_id: string) =>
    (await service.call('audit.list', { session_id })).items
      .reverse()
      .map(({ made_by, tool, changes }) => [made_by, tool, changes])
  const ofTask = [
    ['Planner', 'submit_plan', 0],
    ['Subtask a', 'shell_execute', 1],
    ['Subtask b', 'write_file', 1],
  ]
  const unverified = (rows: unknown[][]) => rows.filter(([, tool]) => tool !== 'submit_verdict')
  expect(unverified(await audit(task.id))).toEqual(ofTask)
  expect(unverified(await audit(id))).toEqual([
    [undefined, 'write_file', 1],
    ['Sub-agent: Help out', 'write_file', 1],
    [undefined, 'spawn_agent', 0],
    ...ofTask,
    [undefined, 'delegate_task', 0],
  ])

  const { text } = await service.call('sessions.export', { session_id: id })
  expect(text).toMatch(
    /Turn 1, Subtask a: create `a.txt`[^]*# Sub-agent: Help out[^]*kumquat[^]*# Task: Weave[^]*# Subtask a[^]*persimmon/,
  )
  const json = await service.call('sessions.export', { session_id: task.id, format: 'json' })
  expect(JSON.parse(json.text).children).toContainEqual({
    session: expect.objectContaining({
      kind: 'subtask',
      parent: { id: task.id, call_id: null, subtask: 'a' },
    }),
    messages: expect.arrayContaining([
      expect.objectContaining({ body: expect.objectContaining({ name: 'shell_execute' }) }),
    ]),
  })

  await service.call('rules.add', {
    session_id: task.id,
    level: 'session',
    verdict: 'deny',
    rule: 'delete_file',
  })
  for (const session_id of [id, agent.id])
    expect((await service.call('rules.list', { session_id })).items).toMatchObject([{ rule: 'delete_file' }])
  expect((await service.call('sessions.search', { text: 'weave' })).items).toMatchObject([{ id }])
})

test("a subtask's background command is listed and stopped through its task or its attempt", async () => {
  const { task, sent } = await startTask({
    planner: [submitPlan({ id: 'a' })],
    a: [{ calls: [call.background('sleep 600')] }, { hold: FOREVER }],
  })
  await vi.waitFor(() => expect(sent.of('a')).toHaveLength(2), PATIENCE)
  const [job] = (await task.service.call('jobs.list', { session_id: task.id })).items
  const attempt = (await on(task.service, task.id).children()).at(-1)
  const stopped = await task.service.call('jobs.stop', { session_id: attempt?.id ?? '', id: job?.id ?? '' })
  expect(stopped).toMatchObject({ command: 'sleep 600', state: 'stopped' })
})

test('a family is deleted whole or not at all, and a fork outlives it', async () => {
  const { service, id, agent, task, fixture, home, sent, ids, ended } = await startFamily({
    b: () => ({ hold: FOREVER }),
  })
  const remove = (session_id: string, through = service) => through.call('sessions.delete', { session_id })
  await vi.waitFor(() => expect(sent.of('b')).toHaveLength(1), PATIENCE)
  await service.call('sessions.stop', { session_id: id })
  await ended()

  await service.call('tasks.resume', { task_id: task.id })
  const other = await Driver.open(fixture, { id })
  for (const through of [service, other.service])
    await expect(remove(id, through)).rejects.toThrow(`task ${task.id} is running`)
  await service.call('tasks.cancel', { task_id: task.id })

  for (const { id: session_id } of [agent, task]) {
    await expect(remove(session_id)).rejects.toThrow(`${id}, and cannot be deleted alone`)
    for (const name of ['fork', 'rewind', 'switch_branch'])
      await expect(
        service.dispatch(`sessions.${name}`, {
          session_id,
          ...(name === 'switch_branch' ? { head: 1 } : { message: 1 }),
        }),
      ).rejects.toThrow('only a conversation can be')
  }

  const fork = await service.call('sessions.fork', { session_id: id })
  const below = [agent, task, ...(await on(service, task.id).children())].map((each) => each.id)
  await service.call('sessions.search', { text: 'persimmon' })
  await remove(id)
  expect(ids('session_deleted').sort()).toEqual([id, ...below].sort())
  expect((await service.call('tasks.list', {})).items).toEqual([])
  expect((await service.call('sessions.export', { session_id: fork.id })).text).toContain('Help out')

  await remove(fork.id)
  const db = new Sqlite(join(home, 'state.db'), { readonly: true })
  const tables = db
    .prepare(`SELECT name FROM pragma_table_list WHERE type = 'table' AND name NOT LIKE 'sqlite%'`)
    .pluck()
    .all()
  expect(tables.filter((table) => db.prepare(`SELECT 1 FROM ${String(table)}`).get())).toEqual(['workspaces'])
  db.close()
  const stored = ['state.db', 'state.db-wal'].map((name) => join(home, name)).filter(existsSync)
  const bytes = Buffer.concat(stored.map((path) => readFileSync(path)))
  expect(['persimmon', 'kumquat', 'Weave', ...below].filter((text) => bytes.includes(text))).toEqual([])
})
