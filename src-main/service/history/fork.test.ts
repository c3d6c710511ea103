import { expect, test } from 'vitest'
import { NO_USAGE } from '@shared/messages'
import { Driver } from '../testing/driver'
import { call } from '../testing/fixture'
import { startHistory } from '../testing/history'

test('a fork has the conversation and its outputs, and outlives the original', async () => {
  const history = await startHistory({ format: 'anthropic', files: { 'a.txt': 'one\n' } })
  const { say, rewind, service, session_id, fixture, sent, read } = history
  await say('dropped')
  await rewind('dropped')
  const todo = { name: 'task_tracker', arguments: { action: 'add', items: ['Count'] } }
  await say('first', [call.shell('seq 100000'), call.read('a.txt'), call.write('b.txt', 'b'), todo])
  const session = await service.call('sessions.fork', { session_id })
  expect(session).toMatchObject({
    title: 'dropped (fork)',
    turns: 1,
    usage: NO_USAGE,
    permission_mode: 'auto',
  })
  await service.call('sessions.delete', { session_id })

  const fork = await Driver.open(fixture, { id: session.id })
  expect(await fork.changes()).toEqual([])
  expect((await fork.view()).todos).toMatchObject([{ text: 'Count' }])
  await fork.turn([call.write('a.txt', 'two\n')])
  expect(read('a.txt')).toBe('two\n')
  expect(sent()).toMatch(/^first\n.*Re first\nGo\n/s)
  await fork.turn([call.read(/is in (\S+\.log)/.exec(sent())?.[1] ?? '')])
  expect(fixture.resultsSent().at(-1)).toContain('1\t1\n')
  expect((await service.call('sessions.search', { text: 'Re first' })).items).toMatchObject([{ id: fork.id }])
})

test('a fork from an earlier message is told which files have changed since', async () => {
  const { say, seqOf, messages, service, session_id, fixture, sent } = await startHistory()
  await say('first')
  await say('second', [call.write('later.txt', 'l')])
  const before = await messages()
  const { id } = await service.call('sessions.fork', { session_id, message: await seqOf('second') })
  await (await Driver.open(fixture, { id })).turn()
  expect(sent()).toMatch(/^first\nRe first\n\[Loom\].*\n- later\.txt was written\s+Go$/)
  expect(await messages()).toEqual(before)
})

test('a fork of a running turn leaves out the step whose calls are still open', async () => {
  const { service, session_id, loom } = await startHistory({ mode: 'ask' })
  await loom.begin([call.write('a.txt', 'a')])
  await loom.approval()
  const { id } = await service.call('sessions.fork', { session_id })
  const { session, messages } = await service.call('sessions.get', { session_id: id })
  expect([session.status, messages.items]).toMatchObject(['idle', [{ body: { text: 'Go' } }]])
})
