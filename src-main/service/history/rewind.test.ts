import fc from 'fast-check'
import { expect, onTestFinished, test, vi } from 'vitest'
import { FOREVER, gate } from '../../../e2e/model-server/gate'
import { FORMATS } from '../../../e2e/model-server/types'
import { Driver } from '../testing/driver'
import { call } from '../testing/fixture'
import { startHistory } from '../testing/history'

const files = { 'a.txt': 'one\n' }
const todo = (text: string) => ({ name: 'task_tracker', arguments: { action: 'add', items: [text] } })

test.each(FORMATS)('the model is sent only the branch that the user is on (%s)', async (format) => {
  const { say, rewind, branches, switchTo, sent, loom } = await startHistory({ format, files })
  await say('first', [call.read('a.txt')])
  await say('second', [call.read('a.txt')])
  const before = loom.events.length
  expect(await rewind('second')).toEqual({ role: 'user', text: 'second', images: [] })
  expect(loom.events.slice(before).map(({ type }) => type)).toEqual(['rewound', 'session'])
  await say('other')
  expect(sent()).toBe('first\n1\tone\nRe first\nother')

  const [old] = await branches()
  expect(old).toMatchObject({ title: 'second', messages: 4, parts_after: 4 })
  await switchTo(old?.head)
  await say('third')
  expect(sent()).toBe('first\n1\tone\nRe first\nsecond\n1\tone\nRe second\nthird')
  expect(await branches()).toMatchObject([{ title: 'other', messages: 2 }])

  await rewind('first')
  await say('anew')
  expect(sent()).toBe('anew')
  expect((await branches()).map(({ title }) => title)).toEqual(['first', 'other'])
})

test('turn numbers are never used twice, and a retry or a notice stays in the turn that it follows', async () => {
  const { say, rewind, messages, timeline, service, session_id, server, loom } = await startHistory()
  await say('first', [call.write('a.txt', 'a')])
  await say('second', [call.write('dir/b.txt', 'b')], [call.edit('dir/b.txt', 'b', 'c')])
  await rewind('second')
  server.script({ calls: [call.write('c.txt', 'c')] }, { text: 'Again' })
  await service.call('sessions.retry', { session_id })
  await loom.next('turn_ended')
  await loom.undo({ change: 1 })
  expect(new Set((await messages()).map(({ turn }) => turn))).toEqual(new Set([1]))

  await say('third', [call.delete('c.txt')])
  expect(await timeline()).toMatchObject([
    { turn: 1, text: 'first', branch: null, files: [{ undone: true }, { path: 'c.txt', undone: false }] },
    { turn: 2, branch: expect.any(Number), files: [{ path: 'dir/b.txt', kind: 'create' }], file_count: 1 },
    { turn: 3, branch: null, files: [{ path: 'c.txt', kind: 'delete' }] },
  ])
  await rewind('first')
  await expect(service.call('sessions.retry', { session_id })).rejects.toThrow('no turn to retry')
})

test('the timeline has what became of each file over the whole turn', async () => {
  const { say, timeline } = await startHistory({ files })
  const replace = (path: string) => [call.delete(path), call.write(path, 'anew')]
  await say('first', [call.write('new.txt', 'n')], replace('new.txt'), replace('a.txt'))
  expect((await timeline())[0]?.files).toMatchObject([
    { path: 'new.txt', kind: 'create' },
    { path: 'a.txt', kind: 'modify' },
  ])
})

test('a message that was typed during a turn can be taken back too', async () => {
  const { rewind, say, sent, server, loom } = await startHistory({ format: 'anthropic', files })
  const { held, open } = gate()
  server.script({ text: 'Reading', calls: [call.read('a.txt')], hold: held }, { text: 'Dropped' })
  await loom.send('first')
  await loom.next('text')
  await loom.send('meanwhile')
  open()
  await loom.next('turn_ended')
  await rewind('meanwhile')
  await say('instead')
  expect(sent()).toBe('first\nReading\n1\tone\ninstead')
})

test('nothing moves while a turn runs, here or in another Loom', async () => {
  const { fixture, service, session_id, server, loom } = await startHistory()
  const other = await Driver.open(fixture, { id: session_id })
  server.script({ text: 'Working', hold: FOREVER })
  await loom.send('first')
  for (const [each, start] of [
    [service, 'This session is working'],
    [other.service, 'Another Loom'],
  ] as const) {
    const busy = { code: 'busy', message: expect.stringContaining(start) }
    await expect(each.call('sessions.rewind', { session_id, message: 1 })).rejects.toMatchObject(busy)
    await expect(each.call('sessions.switch_branch', { session_id, head: 1 })).rejects.toMatchObject(busy)
    await expect(each.call('sessions.delete', { session_id })).rejects.toMatchObject(busy)
  }
})

test('the head cannot be put between a call and its result, or into another session', async () => {
  const { say, rewind, switchTo, service, session_id, workspace } = await startHistory({ files })
  await say('first', [call.read('a.txt')])
  await expect(service.call('sessions.rewind', { session_id, message: 3 })).rejects.toThrow(
    'not one of yours',
  )
  await rewind('first')
  await expect(switchTo(2)).rejects.toThrow('No branch')
  const { id } = await service.call('sessions.create', { workspace })
  await expect(service.call('sessions.rewind', { session_id: id, message: 1 })).rejects.toThrow(
    'no message 1',
  )
  await expect(service.call('sessions.switch_branch', { session_id: id, head: 4 })).rejects.toThrow(
    'No branch',
  )
})

test('to-dos, and the files that the model has read, are those of the branch', async () => {
  const history = await startHistory({ files: { ...files, 'b.txt': 'unseen\n' } })
  const { say, rewind, branches, switchTo, loom, resultsSent } = history
  await say('first', [todo('early'), call.read('a.txt')])
  await say('second', [todo('late'), call.read('a.txt'), call.read('b.txt')])
  await rewind('second')
  expect((await loom.view()).todos).toMatchObject([{ text: 'early' }])
  await say('other', [call.write('a.txt', 'new'), call.write('b.txt', 'blind')])
  expect(
    resultsSent()
      .slice(-2)
      .map((text) => text.includes('had not read it')),
  ).toEqual([false, true])

  await switchTo((await branches())[0]?.head)
  expect((await loom.view()).todos).toHaveLength(2)
  await say('third', [call.write('b.txt', 'stale')])
  expect(resultsSent().at(-1)).toContain('has changed since you last read')
})

test('a new date and new instructions are told again if they were heard only on the other branch', async () => {
  const { say, rewind, sent, write } = await startHistory()
  await say('first')
  await say('second')
  write('AGENTS.md', 'Use tabs.')
  vi.setSystemTime(new Date(2099, 0, 2))
  onTestFinished(() => void vi.useRealTimers())
  await say('third')
  for (const [target, next] of [
    ['third', 'third again'],
    ['second', 'second again'],
  ] as const) {
    await rewind(target)
    await say(next)
    expect(sent().match(/2099-01-02|Use tabs/g)).toEqual(['2099-01-02', 'Use tabs'])
  }
})

test('the model is told of changes from the other branch that still stand, and of no others', async () => {
  const { say, rewind, branches, switchTo, sent, loom } = await startHistory({ files })
  await say('first', [call.write('known.txt', 'k')])
  await say('second', [call.delete('a.txt'), call.write('gone.txt', 'g')])
  await loom.undo({ change: 3 })
  await rewind('second')
  await say('other')
  expect(sent().match(/^- .*/gm)).toEqual(['- a.txt was deleted'])

  await loom.undo({ turn: 2 })
  await rewind('other')
  await say('again')
  expect(sent().match(/^- .*/gm)?.at(-1)).toBe('- a.txt had a change undone by the user')

  await switchTo((await branches()).find(({ title }) => title === 'second')?.head)
  await rewind('second')
  await say('clean')
  expect(sent()).not.toContain('[Loom]')
  expect((await branches()).map(({ title }) => title).sort()).toEqual(['again', 'other', 'second'])
})

test('when the files are rewound too, the model hears nothing of what a command did to them', async () => {
  const { say, rewind, seqOf, sent, loom, read } = await startHistory({ files })
  await say('first', [call.shell('echo kept > kept.txt')])
  await say('second', [call.shell('rm a.txt; mkdir dir; echo b > dir/b.txt')])
  await loom.undo({ since: await seqOf('second') })
  await rewind('second')
  await say('other')
  expect([read('kept.txt'), read('a.txt'), read('dir/b.txt')]).toEqual(['kept\n', 'one\n', undefined])
  expect(sent()).toMatch(/Re first\nother$/)
})

test('an undo or a redo that the model heard of only in the dropped part is told again', async () => {
  const { say, rewind, sent, loom } = await startHistory()
  await say('first', [call.write('a.txt', 'a'), call.write('b.txt', 'b'), call.write('c.txt', 'c')])
  await loom.undo({ change: 1 })
  await loom.undo({ change: 2 })
  await say('second')
  await loom.redo({ change: 2 })
  await loom.undo({ change: 3 })
  await rewind('second')
  await say('other')
  expect(sent().match(/^- .*/gm)).toEqual([
    '- a.txt is gone',
    '- b.txt is gone',
    '- b.txt had an undone change brought back by the user',
    '- c.txt had a change undone by the user',
  ])
})

test('a call id that the server uses again on a new branch is replaced', async () => {
  const { say, rewind, loom } = await startHistory()
  await say('first', [{ ...call.write('a.txt', 'a'), id: 'call_0' }])
  await rewind('first')
  await say('other', [{ ...call.write('b.txt', 'b'), id: 'call_0' }])
  const [first, second] = await loom.changes()
  expect([first?.call_id, second?.path]).toEqual(['call_0', 'b.txt'])
  expect(second?.call_id).not.toBe('call_0')
})

test('after any rewinds and switches, each message is found on a branch that leads back to it', async () => {
  const moves = fc.array(fc.tuple(fc.constantFrom('say', 'say', 'rewind', 'switch'), fc.nat()), {
    minLength: 6,
    maxLength: 10,
  })
  const property = fc.asyncProperty(moves, async (steps) => {
    const { say, branches, switchTo, timeline, messages, service, session_id } = await startHistory()
    const said: string[] = []
    for (const [move, pick] of steps) {
      const turn = (await timeline())[pick % said.length]
      const others = await branches()
      if (move === 'rewind' && turn) await service.call('sessions.rewind', { session_id, message: turn.seq })
      else if (move === 'switch' && others.length > 0) await switchTo(others[pick % others.length]?.head)
      else {
        said.push(`word${said.length}`)
        await say(`word${said.length - 1}`, [call.write(`${said.length}.txt`, '')])
      }
    }
    for (const [index, text] of said.entries()) {
      const [hit] = (await service.call('sessions.search', { text })).items
      const { seq, branch = null } = hit?.matches.find(({ role }) => role === 'user') ?? {}
      expect((await timeline())[index]).toMatchObject({ turn: index + 1, seq, branch })
      if (branch !== null) {
        expect((await branches()).map(({ head }) => head)).toContain(branch)
        await switchTo(branch)
      }
      expect((await messages()).map((message) => message.seq)).toContain(seq)
    }
  })
  await fc.assert(property, { seed: 3, numRuns: 5 })
})
