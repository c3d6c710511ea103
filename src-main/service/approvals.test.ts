import { readFileSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { gate } from '../../e2e/model-server/gate'
import { tempFolder } from '../testing/temp'
import { Driver, startLoom } from './testing/driver'
import { call } from './testing/fixture'

const files = { 'a.txt': 'one\ntwo\nthree\n' }

test('nothing is written until the diff is approved, and then exactly that', async () => {
  const { loom, read } = await startLoom({ files })
  await loom.begin([call.edit('a.txt', 'two', '2')])
  const approval = await loom.approval()
  expect(approval.preview).toEqual({
    type: 'edit',
    path: 'a.txt',
    before: files['a.txt'],
    after: 'one\n2\nthree\n',
  })
  expect(read('a.txt')).toBe(files['a.txt'])
  await loom.answer(approval, { approved: true })
  await expect(loom.answer(approval, { approved: false })).rejects.toThrow('no longer open')
  await loom.next('turn_ended')
  expect(read('a.txt')).toBe('one\n2\nthree\n')
})

test('the model hears why a call was denied', async () => {
  const { loom, read, resultsSent } = await startLoom()
  await loom.begin([call.shell('touch made')])
  await loom.answer(await loom.approval(), { approved: false, reason: 'Use write_file' })
  await loom.next('turn_ended')
  expect(read('made')).toBeUndefined()
  expect(resultsSent()).toEqual(['The user denied this call. Their reason: Use write_file'])
})

test("the user's own content or command is what runs, and the model is told", async () => {
  const { loom, read, resultsSent } = await startLoom({ files: { 'a.txt': 'one\r\ntwo\r\n' } })
  await loom.begin([call.edit('a.txt', 'two', '2'), call.shell('touch theirs')])
  await loom.answer(await loom.approval(), { approved: true, edited: 'one\nmine\n' })
  await loom.answer(await loom.approval(), { approved: true, edited: 'touch mine' })
  await loom.next('turn_ended')
  expect([read('a.txt'), read('mine'), read('theirs')]).toEqual(['one\r\nmine\r\n', '', undefined])
  expect(resultsSent()).toEqual([expect.stringContaining('mine'), expect.stringContaining('touch mine')])
})

test('a file that is saved while the dialog is open is asked about again, even after "always"', async () => {
  const { loom, read, write } = await startLoom({ files })
  await loom.begin([call.edit('a.txt', 'two', '2')])
  const first = await loom.approval()
  write('a.txt', 'one\ntwo\nthree\nmine\n')
  await loom.answer(first, { approved: true, always: true })
  const second = await loom.approval()
  expect(second).toMatchObject({
    reason: expect.stringMatching(/changed while/),
    preview: { after: 'one\n2\nthree\nmine\n' },
  })
  await loom.answer(second, { approved: true })
  await loom.next('turn_ended')
  expect(read('a.txt')).toBe('one\n2\nthree\nmine\n')
  expect(await loom.changes()).toHaveLength(1)
})

test("a save in the meantime and the user's own version of the proposal are both kept", async () => {
  const { loom, read, write } = await startLoom({ files })
  await loom.begin([call.edit('a.txt', 'one', '1')])
  const first = await loom.approval()
  write('a.txt', 'one\ntwo\nthree\nsaved\n')
  await loom.answer(first, { approved: true, edited: 'uno\ntwo\nthree\n' })
  await loom.answer(await loom.approval(), { approved: true })
  await loom.next('turn_ended')
  expect(read('a.txt')).toBe('uno\ntwo\nthree\nsaved\n')
})

test("an overwrite is refused after the user's save, also across a restart, until the file is read again", async () => {
  const { loom, fixture, read, write, resultsSent } = await startLoom({ files, mode: 'auto' })
  await loom.turn([call.read('a.txt')])
  await loom.service.close()
  write('a.txt', 'mine\n')
  const again = await Driver.open(fixture, { id: loom.id })
  await again.turn([call.write('a.txt', 'theirs\n')])
  expect(read('a.txt')).toBe('mine\n')
  expect(resultsSent().at(-1)).toMatch(/read/i)
  await again.turn([call.read('a.txt')], [call.write('a.txt', 'mine and theirs\n')])
  expect(read('a.txt')).toBe('mine and theirs\n')
})

test('"always" covers that exact command in that workspace, in later sessions too, until it is removed', async () => {
  const { loom, fixture } = await startLoom()
  await loom.begin([call.shell('touch *')], [call.shell('touch *')], [call.shell('touch other')])
  await loom.answer(await loom.approval(), { approved: true, always: true })
  const other = await loom.approval()
  expect(other.preview).toMatchObject({ command: 'touch other' })
  await loom.answer(other, { approved: false })
  await loom.next('turn_ended')

  const later = await Driver.open(fixture)
  await later.turn([call.shell('touch *')])
  expect(later.prompts).toBe(0)

  const elsewhere = await Driver.open({ ...fixture, workspace: tempFolder() })
  await elsewhere.begin([call.shell('touch *')])
  await elsewhere.answer(await elsewhere.approval(), { approved: false })
  await elsewhere.next('turn_ended')

  const { items } = await later.service.call('grants.list', {})
  expect(items).toMatchObject([{ kind: 'command', target: 'touch *', workspace: fixture.workspace }])
  await later.service.call('grants.remove', { id: items[0]!.id })
  await later.begin([call.shell('touch *')])
  expect((await later.approval()).preview).toMatchObject({ command: 'touch *' })
})

test('"always" on an edit covers edits to that file, but not its deletion', async () => {
  const { loom } = await startLoom({ files })
  await loom.begin([call.edit('a.txt', 'one', '1'), call.edit('a.txt', 'two', '2'), call.delete('a.txt')])
  await loom.answer(await loom.approval(), { approved: true, always: true })
  expect(await loom.approval()).toMatchObject({ tool: 'delete_file', always: null })
})

test('even in auto mode, nothing outside the workspace is touched or quoted without approval', async () => {
  const outside = tempFolder({ 'secret.txt': 'the secret line\n' })
  const { loom, workspace, server } = await startLoom({ mode: 'auto' })
  symlinkSync(outside, join(workspace, 'link'))
  const calls = [
    call.read(join(outside, 'secret.txt')),
    call.write('link/secret.txt', 'gone'),
    call.edit('link/secret.txt', 'the secret lime', 'x'),
    call.delete('link/secret.txt'),
    call.move('link/secret.txt', 'here.txt'),
    { name: 'ripgrep_search', arguments: { pattern: 'line', path: '..' } },
  ]
  await loom.begin(calls)
  for (const _ of calls) {
    const approval = await loom.approval()
    expect(approval).toMatchObject({ reason: expect.stringMatching(/outside the workspace/), always: null })
    await loom.answer(approval, { approved: false })
  }
  await loom.next('turn_ended')
  expect(readFileSync(join(outside, 'secret.txt'), 'utf8')).toBe('the secret line\n')
  expect(JSON.stringify(server.requests.at(-1)!.body)).not.toContain('secret line')
})

test('a deny rule also catches a protected file inside a folder that is deleted', async () => {
  const permissions = { deny: ['delete_file(**/*.key)'] }
  const { loom, read, resultsSent } = await startLoom({
    mode: 'auto',
    permissions,
    files: { 'd/a.key': 'k' },
  })
  await loom.turn([call.delete('d')])
  expect(read('d/a.key')).toBe('k')
  expect(resultsSent()).toEqual([expect.stringContaining('delete_file(**/*.key)')])
})

test('switching to read-only withdraws an open approval, and holds for the rest of the turn', async () => {
  const { loom, read, resultsSent } = await startLoom()
  await loom.begin([call.write('a.txt', 'a'), call.write('b.txt', 'b')])
  await loom.approval()
  await loom.service.call('sessions.update', { session_id: loom.id, permission_mode: 'read-only' })
  await loom.next('turn_ended')
  expect([read('a.txt'), read('b.txt')]).toEqual([undefined, undefined])
  expect(resultsSent()).toEqual([1, 2].map(() => expect.stringContaining('read-only mode')))
})

test('a mode that another Loom sets holds from the next call', async () => {
  const { loom, fixture, server, read } = await startLoom({ mode: 'auto' })
  const { held, open } = gate()
  server.script({ text: 'Writing.', hold: held, calls: [call.write('a.txt', 'a')] }, { text: 'Done.' })
  await loom.send('Go')
  await loom.next('text')
  const { service } = await Driver.open(fixture, { id: loom.id })
  await service.call('sessions.update', { session_id: loom.id, permission_mode: 'read-only' })
  open()
  await loom.next('turn_ended')
  expect(read('a.txt')).toBeUndefined()
})

test("a rule against a link's name holds, and one for no tool gets a warning", async () => {
  const permissions = { deny: ['read_file(.env)', 'shell_exec'] }
  const { loom, workspace, resultsSent } = await startLoom({ permissions, files: { real: 'secret' } })
  symlinkSync('real', join(workspace, '.env'))
  await loom.turn([call.read('.env')])
  expect(resultsSent()).toEqual([expect.stringContaining('forbids')])
  expect((await loom.service.call('settings.get', {})).warnings).toEqual([
    expect.stringMatching(/shell_exec has no effect.*Did you mean shell_execute/),
  ])
})

test('Stop withdraws an open approval, and the model hears that the call never ran', async () => {
  const { loom, read, resultsSent } = await startLoom()
  await loom.begin([call.write('a.txt', 'a')])
  await loom.approval()
  await loom.stop()
  expect(await loom.view()).toMatchObject({ session: { status: 'idle' }, live: { prompts: [] } })
  await loom.next('turn_ended')
  await loom.send('Never mind')
  await loom.next('turn_ended')
  expect(read('a.txt')).toBeUndefined()
  expect(resultsSent()).toEqual([expect.stringContaining('never ran')])
})

test('a rule against reading a file also keeps it out of searches, edits and moves', async () => {
  const permissions = { deny: ['read_file(secrets/**)'], ask: ['read_file(*.env)'] }
  const secrets = { 'secrets/a.txt': 'word hidden', 'x.env': 'word hidden', 'open.txt': 'word open' }
  const { loom, server, resultsSent } = await startLoom({ mode: 'auto', permissions, files: secrets })
  await loom.turn([
    { name: 'ripgrep_search', arguments: { pattern: 'word' } },
    call.edit('secrets/a.txt', 'word hiden', 'x'),
    call.move('secrets', 'public'),
    call.read('public/a.txt'),
  ])
  expect(resultsSent()[0]).toContain('word open')
  expect(JSON.stringify(server.requests.at(-1)!.body)).not.toContain('word hidden')
})

test("the user's version comes back to them when the file's encoding cannot hold it", async () => {
  const { loom, read } = await startLoom({ files: { 'a.txt': Buffer.from('caf\xe9 cr\xe8me\n', 'latin1') } })
  await loom.begin([call.edit('a.txt', 'caf', 'Caf')])
  await loom.answer(await loom.approval(), { approved: true, edited: 'tea 🍵\n' })
  const again = await loom.approval()
  expect(again).toMatchObject({
    reason: expect.stringContaining('cannot be used'),
    preview: { after: 'tea 🍵\n' },
  })
  await loom.answer(again, { approved: true, edited: 'tea\n' })
  await loom.next('turn_ended')
  expect(read('a.txt')).toBe('tea\n')
})
