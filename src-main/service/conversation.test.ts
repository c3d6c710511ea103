import { rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import Sqlite from 'better-sqlite3'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { LoomEvent } from '@shared/events'
import { SessionView } from '@shared/session-operations'
import { FOREVER, gate } from '../../e2e/model-server/gate'
import { FORMATS } from '../../e2e/model-server'
import { tempFolder } from '../testing/temp'
import { Driver, startLoom } from './testing/driver'
import { call } from './testing/fixture'

describe.each(FORMATS)('over %s', (format) => {
  test('a turn streams, runs its calls, and goes on after a restart with the same prefix', async () => {
    const { loom, server, fixture, read } = await startLoom({
      format,
      mode: 'auto',
      files: { 'a.txt': 'one\n' },
    })
    server.script(
      { thinking: 'Look first.', text: 'Reading.', calls: [call.read('a.txt')] },
      { calls: [call.edit('a.txt', 'one', 'two')] },
      { text: 'Changed.' },
      { text: 'Still here.' },
    )
    await loom.send('Change it')
    expect(await loom.next('turn_ended')).toMatchObject({ status: 'completed', text: 'Changed.' })
    expect(read('a.txt')).toBe('two\n')
    expect(loom.events.flatMap((event) => (event.type === 'thinking' ? event.delta : [])).join('')).toBe(
      'Look first.',
    )
    expect(fixture.resultsSent()[0]).toContain('one')
    expect(loom.events.map((event) => LoomEvent.parse(event).seq - 1)).toEqual(
      loom.events.map((_, index) => loom.events[0]!.seq - 1 + index),
    )

    await loom.service.close()
    const again = await Driver.open(fixture, { id: loom.id })
    await again.send('And now?')
    await again.next('turn_ended')
    const [before, after] = server.requests.slice(-2)
    expect(after!.system).toBe(before!.system)
    expect(after!.body.tools).toEqual(before!.body.tools)
    expect(after!.messages).toMatchObject([...before!.messages, { text: 'Changed.' }, { text: 'And now?' }])
    expect(SessionView.parse(await again.view()).session).toMatchObject({ title: 'Change it', turns: 2 })
  })

  test('Stop ends the stream, keeps what was said, and the conversation goes on', async () => {
    const { loom, server } = await startLoom({ format })
    server.script({ thinking: 'Hm.', text: 'Half a thought', hold: FOREVER }, { text: 'Fine.' })
    await loom.send('Talk')
    await vi.waitFor(async () => expect((await loom.view()).live.draft.at(-1)?.text).toBe('Half a thought'))
    await loom.stop()
    expect(await loom.next('turn_ended')).toMatchObject({ status: 'interrupted', text: 'Half a thought' })
    // At once, not after the two seconds of grace that a whole reply gets.
    await vi.waitFor(() => expect(server.requests[0]!.aborted).toBe(true), 1000)

    await loom.send('Go on')
    await loom.next('turn_ended')
    expect(server.requests[1]!.messages.map(({ text }) => text)).toEqual(['Talk', 'Half a thought', 'Go on'])
  })
})

test('a message typed during a step is stored at once, and reaches the model in the same turn', async () => {
  const { loom, server } = await startLoom({ files: { 'a.txt': 'x' } })
  const { held, open } = gate()
  server.script({ text: 'Reading.', hold: held, calls: [call.read('a.txt')] }, { text: 'Noted.' })
  await loom.send('Start')
  await loom.next('text')
  await loom.send('Use tabs')
  expect((await loom.view()).inbox).toMatchObject([{ body: { text: 'Use tabs' } }])
  open()
  await loom.next('turn_ended')
  expect(server.requests[1]!.messages.map(({ role }) => role)).toEqual(['user', 'assistant', 'tool', 'user'])
  expect(server.requests[1]!.messages.at(-1)?.text).toBe('Use tabs')
  expect(await loom.view()).toMatchObject({ session: { turns: 1 }, inbox: [] })
})

test('a message typed during the last reply gets its answer', async () => {
  const { loom, server } = await startLoom()
  const { held, open } = gate()
  server.script({ text: 'All done.', hold: held }, { text: 'That too.' })
  await loom.send('Start')
  await loom.next('text')
  await loom.send('One more thing')
  open()
  expect(await loom.next('turn_ended')).toMatchObject({ text: 'That too.' })
})

test('messages sent in a burst each reach the model once, in order', async () => {
  const { loom, server } = await startLoom()
  const texts = Array.from({ length: 30 }, (_, index) => `Message ${index}`)
  server.script(...texts.map(() => ({ text: 'Yes.' })))
  await Promise.all(texts.slice(0, 10).map((text) => loom.send(text)))
  for (const text of texts.slice(10)) {
    await loom.send(text)
    await new Promise((resolve) => setTimeout(resolve, 3))
  }
  await vi.waitFor(async () => expect((await loom.view()).live.running).toBe(false))
  const heard = server.requests.at(-1)!.messages.filter(({ role }) => role === 'user')
  expect(heard.map(({ text }) => text)).toEqual(texts)
})

test('Stop ends a running command, and the model hears which calls ran', async () => {
  const { loom, read, resultsSent } = await startLoom({ mode: 'auto' })
  await loom.begin([call.shell('echo begun; sleep 600'), call.write('late.txt', 'x')])
  await loom.next('tool_output')
  await loom.send('Typed meanwhile')
  const stopping = loom.stop()
  await loom.send('Typed right after')
  await stopping
  expect((await loom.next('turn_ended')).status).toBe('interrupted')
  expect((await loom.next('turn_ended')).status).toBe('completed')
  expect(read('late.txt')).toBeUndefined()
  expect(resultsSent()).toEqual([expect.stringContaining('begun'), expect.stringContaining('never ran')])
  const said = loom.fixture.server.requests[1]!.messages.slice(-2)
  expect(said.map(({ text }) => text)).toEqual(['Typed meanwhile', 'Typed right after'])
})

test('reads in one step run side by side, and writes keep their place', async () => {
  const outside = tempFolder({ 'x.txt': 'outside' })
  const { loom, resultsSent } = await startLoom({ mode: 'auto', files: { 'a.txt': 'old' } })
  await loom.begin([
    call.read(join(outside, 'x.txt')),
    call.read('a.txt'),
    call.edit('a.txt', 'old', 'newer'),
    call.edit('a.txt', 'newer', 'newest'),
    call.read('a.txt'),
  ])
  // The first read waits for the user. The second finishes meanwhile, and the edits do not start.
  const approval = await loom.approval()
  await vi.waitFor(async () => expect((await loom.view()).live.calls).toHaveLength(4))
  expect(loom.fixture.read('a.txt')).toBe('old')
  await loom.answer(approval, { approved: true })
  await loom.next('turn_ended')
  const [first, second, , , last] = resultsSent()
  expect([first, second, last]).toEqual(
    ['outside', 'old', 'newest'].map((text) => expect.stringContaining(text)),
  )
})

test('each malformed call goes back as an error that says what to fix', async () => {
  const { loom, resultsSent } = await startLoom({ mode: 'auto', files: { 'a.txt': 'x' } })
  await loom.turn([
    { name: 'read_files', arguments: {} },
    { name: 'read_file', arguments: '{"path": "a.txt"' },
    { name: 'write_file', arguments: { path: 'b.txt' } },
    { name: 'list_directory', arguments: '' },
    { name: 'read_file', arguments: { path: 'a.txt', offset: null } },
  ])
  expect(resultsSent()).toEqual([
    expect.stringMatching(/no tool named "read_files".*read_file/),
    expect.stringContaining('not valid JSON'),
    expect.stringMatching(/do not fit write_file.*content/),
    expect.stringContaining('a.txt'),
    expect.stringMatching(/1\s+x/),
  ])
})

test('a call cut off by the token limit never runs', async () => {
  const { loom, server, read, resultsSent } = await startLoom({ mode: 'auto' })
  const cut = { name: 'write_file', arguments: '{"path": "a.txt", "content": "half' }
  server.script({ calls: [cut], stop: 'length' })
  await loom.turn()
  expect(read('a.txt')).toBeUndefined()
  expect(resultsSent()).toEqual([expect.stringContaining('token limit')])
})

test('the same failing call again and again ends the turn, and the user is told', async () => {
  const { loom, server } = await startLoom()
  server.script(...Array.from({ length: 9 }, () => ({ calls: [call.read('missing.txt')] })))
  await loom.send('Read it')
  expect((await loom.next('turn_ended')).error?.message).toContain('same failing call (read_file) 4 times')
  expect(server.requests).toHaveLength(4)
})

test('a test that keeps failing between different edits is not taken for a loop', async () => {
  const { loom, read } = await startLoom({ mode: 'auto' })
  await loom.turn(...[1, 2, 3, 4, 5].flatMap((n) => [[call.write('a.txt', `${n}`)], [call.shell('exit 1')]]))
  expect(read('a.txt')).toBe('5')
})

test('a failed turn is recorded, and Retry goes on without a new message', async () => {
  const { loom, server } = await startLoom()
  server.script({ error: { status: 401 } }, { text: 'Back.' })
  await loom.send('Hello')
  expect(await loom.next('turn_ended')).toMatchObject({ status: 'failed', error: { code: 'auth' } })
  expect((await loom.view()).messages.items.at(-1)?.body).toMatchObject({
    role: 'notice',
    error: { code: 'auth' },
  })
  await loom.service.call('sessions.retry', { session_id: loom.id })
  expect((await loom.next('turn_ended')).text).toBe('Back.')
  expect(server.requests[1]!.messages).toMatchObject([{ text: 'Hello' }])
})

test('the model can be switched in the middle of a turn', async () => {
  const { loom, server } = await startLoom()
  await loom.begin([call.watched()])
  const approval = await loom.approval()
  await loom.service.call('sessions.update', { session_id: loom.id, model: 'other' })
  await loom.answer(approval, { approved: true })
  await loom.next('turn_ended')
  expect(server.requests.map(({ format }) => format)).toEqual(['chat', 'anthropic'])
})

describe('instructions', () => {
  const systemFor = async (files: Record<string, string | Buffer>) => {
    const { loom, server } = await startLoom({ files })
    await loom.turn()
    return server.requests[0]!.system
  }

  test('AGENTS.md comes before CLAUDE.md, in any usual encoding', async () => {
    const both = await systemFor({ 'AGENTS.md': 'Use $& tabs {date}', 'CLAUDE.md': 'Use spaces' })
    expect(both).toContain('Use $& tabs {date}')
    expect(both).not.toContain('Use spaces')
    expect(await systemFor({ 'CLAUDE.md': Buffer.from('\ufeffUse\r\nspaces', 'utf16le') })).toContain(
      'Use\nspaces',
    )
  })

  test('a link out of the workspace is not sent, and the user is told once', async () => {
    const { loom, server, workspace } = await startLoom()
    symlinkSync(join(tempFolder({ secret: 'private words' }), 'secret'), join(workspace, 'AGENTS.md'))
    await loom.turn()
    await loom.turn()
    expect(JSON.stringify(server.requests.map(({ body }) => body))).not.toContain('private words')
    const notices = (await loom.view()).messages.items.filter(({ body }) => body.role === 'notice')
    expect(notices).toMatchObject([{ body: { text: expect.stringContaining('leads out of the workspace') } }])
  })

  test('a new day and new instructions come as messages, so the prefix stays', async () => {
    const { loom, server, write, workspace } = await startLoom({ files: { 'AGENTS.md': 'Old rule' } })
    await loom.turn()
    write('AGENTS.md', 'New rule')
    vi.useFakeTimers({ toFake: ['Date'], now: new Date(2099, 0, 2) })
    onTestFinished(() => void vi.useRealTimers())
    await loom.turn()
    const [first, second] = server.requests
    expect(first!.system).toContain(workspace)
    expect(second!.system).toBe(first!.system)
    expect(second!.messages.map(({ text }) => text).join('\n')).toMatch(/2099-01-02.*New rule/s)
  })
})

test('to-dos are stored, and are there after a restart', async () => {
  const { loom, fixture, resultsSent } = await startLoom({ mode: 'read-only' })
  const track = (action: string, items: unknown[]) => [{ name: 'task_tracker', arguments: { action, items } }]
  await loom.turn(
    track('add', ['Read', { content: 'Write' }]),
    track('update', [{ id: '1', status: 'completed' }]),
    track('update', [{ id: 2, status: 'completed' }, { id: 7 }]),
  )
  expect(resultsSent().slice(1)).toEqual([
    '1. [x] Read\n2. [ ] Write',
    expect.stringContaining('The ids are: 1, 2'),
  ])
  await loom.service.close()
  expect((await (await Driver.open(fixture, { id: loom.id })).view()).todos).toEqual([
    { id: 1, text: 'Read', status: 'completed' },
    { id: 2, text: 'Write', status: 'pending' },
  ])
})

test('a question waits for the user, and the model hears the answer', async () => {
  const { loom, resultsSent } = await startLoom()
  await loom.begin([{ name: 'ask_user', arguments: { question: 'Which?', options: ['Red', 'Blue'] } }])
  const { prompt } = await loom.next('prompt')
  expect(await loom.view()).toMatchObject({
    session: { status: 'waiting' },
    live: { prompts: [{ question: 'Which?', options: ['Red', 'Blue'] }] },
  })
  await loom.service.call('sessions.answer', { session_id: loom.id, id: prompt.id, answer: 'Green' })
  await loom.next('turn_ended')
  expect(resultsSent()).toEqual(['The user answered: Green'])
})

test('a second Loom cannot drive a running session, but can stop it', async () => {
  const { loom, server, fixture } = await startLoom()
  server.script({ text: 'Working', hold: FOREVER })
  await loom.send('Start')
  await loom.next('text')
  const second = await Driver.open(fixture, { id: loom.id })
  expect((await second.view()).session.status).toBe('elsewhere')
  await expect(second.send('Me too')).rejects.toMatchObject({ code: 'busy' })
  await second.stop()
  expect((await loom.next('turn_ended')).status).toBe('interrupted')
  await second.turn()
  expect(server.requests[1]!.messages.map(({ text }) => text)).toEqual(['Start', 'Working', 'Go'])
})

test('a message is refused, not half taken, when the config is broken or the folder is gone', async () => {
  const { loom, home, workspace } = await startLoom()
  writeFileSync(join(home, 'config.yaml'), 'permissions:\n  mode: sometimes\n')
  await expect(loom.send('Hello')).rejects.toThrow(/config\.yaml:2.*permissions\.mode/s)
  rmSync(workspace, { recursive: true })
  await expect(loom.send('Hello')).rejects.toThrow(/does not exist/)
  await expect(loom.send(' \n')).rejects.toThrow('The message is empty.')
  expect((await loom.view()).messages.items).toEqual([])
})

test('a write that the database refuses stops the turn visibly, and the session recovers', async () => {
  const { loom, home, resultsSent } = await startLoom({ mode: 'auto' })
  const db = new Sqlite(join(home, 'state.db'))
  onTestFinished(() => void db.close())
  db.exec(`CREATE TRIGGER refuse BEFORE INSERT ON messages WHEN json_extract(new.body, '$.role') = 'tool'
           BEGIN SELECT raise(FAIL, 'database or disk is full'); END`)
  await loom.begin([call.watched('echo ran'), call.write('a.txt', 'x')])
  expect((await loom.next('turn_ended')).error).toMatchObject({
    code: 'storage',
    message: expect.stringMatching(/disk is full/),
  })
  db.exec('DROP TRIGGER refuse')
  await loom.send('Again')
  await loom.next('turn_ended')
  expect(resultsSent()).toEqual([
    expect.stringContaining('may have had effects'),
    expect.stringContaining('never ran'),
  ])
})

test("one step's results leave room in a small model's context", async () => {
  const long = 'A line of an ordinary file.\n'.repeat(3000)
  const { loom, server, resultsSent } = await startLoom({ format: 'ollama', files: { a: long, b: long } })
  const settings = { ...server.config('ollama'), context_window: 8192 }
  await loom.service.call('models.save', { name: 'main', settings })
  await loom.turn([call.read('a'), call.read('b')])
  expect(resultsSent()).toEqual([1, 2].map(() => expect.stringContaining('offset=')))
})

test('the user is told once that the model did not see an image', async () => {
  const { loom, server } = await startLoom({ model: { vision: false }, files: { a: 'a' } })
  const data =
    'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=='
  server.script({ calls: [call.read('a')] }, { text: 'Done.' })
  await loom.service.call('sessions.send', {
    session_id: loom.id,
    text: 'Look',
    images: [{ media_type: 'image/png', data }],
  })
  await loom.next('turn_ended')
  await loom.turn()
  expect(server.requests[0]?.messages[0]?.text).toContain('You cannot see it')
  expect(loom.notices).toMatchObject([
    { warning: true, text: expect.stringContaining('did not see 1 image') },
  ])
})
