import { symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import type { Approval } from '@shared/prompts'
import { openService } from './service'
import { type Driver, startLoom as startUnattended } from './testing/driver'
import { call, createFixture } from './testing/fixture'

const TEXT = 'one\ntwo\nthree\nfour\nfive\n'
const files = { a: TEXT, b: TEXT }
const YES = { approved: true }

async function startLoom(...options: Parameters<typeof startUnattended>) {
  const started = await startUnattended(...options)
  started.loom.service.attend()
  return started
}

const hold = (loom: Driver, { id }: Approval) =>
  loom.service.call('sessions.hold', { session_id: loom.id, id })
const open = async (loom: Driver) => (await loom.view()).live.prompts.map((prompt) => prompt.id)
const pair = async (loom: Driver): Promise<[Approval, Approval]> => [
  await loom.approval(),
  await loom.approval(),
]

test('the edits of a step ask at once, and are applied and answered in the order of the model', async () => {
  const { loom, read, resultsSent } = await startLoom({ files })
  await loom.begin([call.edit('a', 'two', '2'), call.write('new/c', 'c\nd\n'), call.edit('b', 'one', '1')])
  const asked = [...(await pair(loom)), await loom.approval()] as const
  expect(asked).toMatchObject([
    { title: 'Edit a', count: { added: 1, removed: 1 }, divisible: true },
    { title: 'Write new/c', count: { added: 2, removed: 0 } },
    { title: 'Edit b' },
  ])
  await loom.answer(asked[2], { approved: false, reason: 'Not b' })
  await loom.answer(asked[1], YES)
  expect([await open(loom), read('new/c')]).toEqual([[asked[0].id], undefined])

  await loom.answer(asked[0], YES)
  await loom.next('turn_ended')
  expect(resultsSent()).toEqual([
    'Edited a (+1 -1).',
    'Created new/c (+2 -0).',
    'The user denied this call. Their reason: Not b',
  ])
  expect((await loom.changes()).map(({ path }) => path)).toEqual(['a', 'new/c'])
  expect([read('b'), loom.prompts]).toEqual([TEXT, 3])
})

test('an edit after a command or a move waits for it', async () => {
  const { loom, read } = await startLoom({ files })
  await loom.begin([
    call.edit('a', 'one', '1'),
    call.shell('echo six >> b'),
    call.edit('b', 'two', '2'),
    call.move('b', 'c'),
    call.edit('c', 'six', '6'),
  ])
  for (let left = 5; left > 0; left--) {
    const approval = await loom.approval()
    expect(await open(loom)).toEqual([approval.id])
    await loom.answer(approval, YES)
  }
  await loom.next('turn_ended')
  expect([read('c'), loom.prompts]).toEqual(['one\n2\nthree\nfour\nfive\n6\n', 5])
})

test('each edit of one file shows on top of those before it, also of a new file or through a link', async () => {
  const { loom, read, workspace } = await startLoom({ files })
  symlinkSync('a', join(workspace, 'link'))
  await loom.begin([
    call.edit('a', 'one', 'uno'),
    call.edit('link', 'uno', '1'),
    call.write('c', 'x\n'),
    call.edit('c', 'x', 'y'),
  ])
  const asked = [...(await pair(loom)), ...(await pair(loom))]
  expect(asked[1]?.preview).toMatchObject({ before: TEXT.replace('one', 'uno') })
  expect(asked[3]?.preview).toMatchObject({ before: 'x\n', after: 'y\n' })
  for (const approval of asked) await loom.answer(approval, YES)
  await loom.next('turn_ended')
  expect([read('a'), read('c'), loom.prompts]).toEqual([TEXT.replace('one', '1'), 'y\n', 4])
})

test('once an edit is denied, the later ones of its file show the real text, or fail as they would alone', async () => {
  const { loom, read, resultsSent } = await startLoom({ files })
  await loom.begin([call.edit('a', 'one', 'uno'), call.edit('a', 'uno', '1'), call.edit('a', 'five', '5')])
  const [first] = await pair(loom)
  const stale = await loom.approval()
  await loom.answer(first, { approved: false })
  await expect(loom.answer(stale, YES)).rejects.toThrow('no longer open')
  const last = await loom.approval()
  expect(last.preview).toMatchObject({ before: TEXT, after: TEXT.replace('five', '5') })
  await loom.answer(last, YES)
  await loom.next('turn_ended')
  expect(read('a')).toBe(TEXT.replace('five', '5'))
  expect(resultsSent()[1]).toContain('a was not changed')
})

test('an approval outlasts the denial of other lines of its file, but not of the lines that it builds on', async () => {
  const { loom, read } = await startLoom({ files })
  await loom.begin([call.edit('a', 'one', 'one!'), call.edit('a', 'five', '5'), call.edit('a', 'one', '1')])
  const [first, apart] = await pair(loom)
  await loom.answer(await loom.approval(), YES)
  await loom.answer(apart, YES)
  await loom.answer(first, { approved: false })
  const again = await loom.approval()
  expect(read('a')).toBe(TEXT.replace('five', '5'))
  expect(again.preview).toMatchObject({ after: '1\ntwo\nthree\nfour\n5\n' })
  await loom.answer(again, { approved: false })
  await loom.next('turn_ended')
  expect(read('a')).toBe(TEXT.replace('five', '5'))
})

test('a file that is saved after its early approval is asked about again', async () => {
  const { loom, read, write } = await startLoom({ files })
  await loom.begin([call.edit('a', 'one', '1'), call.edit('b', 'one', '1')])
  const [a, b] = await pair(loom)
  await loom.answer(b, YES)
  write('b', `${TEXT}mine\n`)
  await loom.answer(a, YES)
  const again = await loom.approval()
  expect([again.reason, read('b')]).toEqual([expect.stringContaining('changed while'), `${TEXT}mine\n`])
  await loom.answer(again, YES)
  await loom.next('turn_ended')
  expect(read('b')).toBe(`${TEXT.replace('one', '1')}mine\n`)
})

test('what a hook writes after one edit is in the diff of the next', async () => {
  const hooks = { after_tool: [{ match: 'edit_file', command: 'echo tidy >> b' }] }
  const { loom, read } = await startLoom({ files, hooks })
  await loom.begin([call.edit('a', 'one', '1'), call.edit('b', 'one', '1')])
  for (const approval of (await pair(loom)).toReversed()) await loom.answer(approval, YES)
  const again = await loom.approval()
  expect(again.preview).toMatchObject({ path: 'b', before: `${TEXT}tidy\n` })
  await loom.answer(again, YES)
  await loom.next('turn_ended')
  expect(read('b')).toBe(`${TEXT.replace('one', '1')}tidy\ntidy\n`)
})

test('nobody is asked about an edit before its hook has had its say', async () => {
  const hooks = { before_tool: [{ match: 'write_file', command: 'echo No >&2; exit 2' }] }
  const { loom, resultsSent } = await startLoom({ files, hooks })
  await loom.begin([call.edit('a', 'one', '1'), call.write('c', 'c')])
  await loom.answer(await loom.approval(), YES)
  await loom.next('turn_ended')
  expect([resultsSent()[1], loom.prompts]).toEqual(['A hook blocked this call: No', 1])
})

test('"always" settles the other open edits of its file, and leaves a denial and other files alone', async () => {
  const { loom, read } = await startLoom({ files })
  const edits = [call.edit('a', 'one', '1'), call.edit('a', 'two', '2'), call.edit('b', 'one', '1')]
  await loom.begin([...edits, call.edit('a', 'five', '5')])
  const [first] = await pair(loom)
  const [other, denied] = await pair(loom)
  await loom.answer(denied, { approved: false })
  await loom.answer(first, { approved: true, always: true })
  expect(await open(loom)).toEqual([other.id])
  await loom.answer(other, YES)
  await loom.next('turn_ended')
  expect([read('a'), loom.prompts]).toEqual(['1\n2\nthree\nfour\nfive\n', 4])
})

test('a switch to auto-edit frees the edits that wait behind the open one', async () => {
  const { loom, read } = await startLoom({ files })
  await loom.begin([call.edit('a', 'one', '1'), call.write('c', 'c')])
  const [first, second] = await pair(loom)
  await loom.service.call('sessions.update', { session_id: loom.id, permission_mode: 'auto-edit' })
  expect(await loom.next('prompt_closed')).toMatchObject({ id: second.id })
  await loom.answer(first, YES)
  await loom.next('turn_ended')
  expect([read('c'), loom.prompts]).toEqual(['c', 2])
})

test.each(['auto-edit', 'always'])('an edit that the user is changing still waits after %s', async (what) => {
  const { loom, read } = await startLoom({ files })
  await loom.begin([call.edit('a', 'one', '1'), call.edit('a', 'two', '2'), call.edit('a', 'five', '5')])
  const [first] = await pair(loom)
  const held = await loom.approval()
  await hold(loom, held)
  if (what === 'auto-edit') {
    await loom.service.call('sessions.update', { session_id: loom.id, permission_mode: what })
    await loom.next('prompt_closed')
  }
  await loom.answer(first, { approved: true, always: what === 'always' })
  await expect.poll(() => read('a')).toContain('2')
  await loom.answer(held, { approved: true, edited: '1\n2\nthree\nfour\nmine\n' })
  await loom.next('turn_ended')
  expect([read('a'), loom.prompts]).toEqual(['1\n2\nthree\nfour\nmine\n', 3])
})

test('where the text under such an edit changes, it asks again and says so, in any mode', async () => {
  const { loom, read } = await startLoom({ files })
  await loom.begin([call.edit('a', 'one', '1'), call.edit('a', 'five', '5')])
  const [first, held] = await pair(loom)
  await hold(loom, held)
  await loom.service.call('sessions.update', { session_id: loom.id, permission_mode: 'auto-edit' })
  await loom.answer(first, { approved: false })
  const again = await loom.approval()
  expect(again).toMatchObject({ reason: expect.stringContaining('were cleared'), always: null })
  expect([again.preview, read('a')]).toMatchObject([{ before: TEXT }, TEXT])
})

test('with no window, edits ask one at a time and in order', async () => {
  const { loom, read } = await startUnattended({ files })
  await loom.begin([call.edit('a', 'one', '1'), call.edit('a', 'two', '2'), call.edit('b', 'one', '1')])
  for (const approved of [false, true, false]) {
    const approval = await loom.approval()
    expect(await open(loom)).toEqual([approval.id])
    await loom.answer(approval, { approved })
  }
  await loom.next('turn_ended')
  expect([read('a'), read('b')]).toEqual([TEXT.replace('two', '2'), TEXT])
})

test.each([
  ['a switch to read-only', 'read-only mode'],
  ['Stop', 'never ran'],
])('%s also keeps an edit that was approved early from running', async (what, heard) => {
  const { loom, resultsSent } = await startLoom()
  await loom.begin([call.write('a', 'a'), call.write('b', 'b'), call.write('c', 'c')])
  const [, second] = await pair(loom)
  await loom.answer(second, YES)
  if (what === 'Stop') await loom.stop()
  else await loom.service.call('sessions.update', { session_id: loom.id, permission_mode: 'read-only' })
  await loom.next('turn_ended')
  if (what === 'Stop') await loom.send('Never mind').then(() => loom.next('turn_ended'))
  expect([await loom.changes(), await open(loom)]).toEqual([[], []])
  expect(resultsSent()).toEqual([1, 2, 3].map(() => expect.stringContaining(heard)))
})

test('with nobody to ask, each edit is denied or fails as it would alone', async () => {
  const { home, workspace, server, resultsSent } = await createFixture()
  const service = await openService({ home, interactive: false })
  onTestFinished(() => service.close())
  const ended = new Promise((resolve) =>
    service.subscribe(({ type }) => type === 'turn_ended' && resolve(type)),
  )
  server.script({ calls: [call.write('a', 'x'), call.edit('a', 'x', 'y')] }, { text: 'Done.' })
  const { id } = await service.call('sessions.create', { workspace })
  await service.call('sessions.send', { session_id: id, text: 'Go' })
  await ended
  expect(resultsSent()).toEqual([
    expect.stringContaining('Nobody is there'),
    expect.stringContaining('not exist'),
  ])
})
