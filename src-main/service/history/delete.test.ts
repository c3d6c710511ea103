import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { Driver } from '../testing/driver'
import { call } from '../testing/fixture'
import { startHistory } from '../testing/history'

function databaseBytes(home: string): Buffer {
  const names = readdirSync(home).filter((name) => name.startsWith('state.db'))
  return Buffer.concat(names.map((name) => readFileSync(join(home, name))))
}

test('a deleted session leaves no trace in the database, and the rest as it was', async () => {
  const { say, rewind, service, session_id, fixture, home, loom, read } = await startHistory()
  const other = await Driver.open(fixture, { mode: 'auto' })
  await other.turn([call.write('theirs.txt', 't')])
  await say('confidential 机密件', [call.write('kept.txt', 'confidential'), call.shell('seq 100000')])
  await say('confidential words '.repeat(20_000), [call.write('undone.txt', 'u')])
  await loom.undo({ turn: 2 })
  await rewind('confidential 机密件')
  const outputs = join(home, 'outputs', session_id)
  const outputBytes = statSync(join(outputs, readdirSync(outputs)[0] ?? '')).size
  const sizeBefore = databaseBytes(home).length

  const { freed_bytes } = await service.call('sessions.delete', { session_id })
  await loom.next('session_deleted')
  expect(freed_bytes).toBeGreaterThanOrEqual(outputBytes)
  expect([existsSync(outputs), read('kept.txt')]).toEqual([false, 'confidential'])
  const bytes = databaseBytes(home)
  expect(['confidential', '密件', session_id].filter((text) => bytes.includes(text))).toEqual([])
  expect(bytes.length).toBeLessThan(sizeBefore - 380_000)

  expect((await service.call('sessions.search', { text: 'theirs' })).items).toMatchObject([{ id: other.id }])
  expect(await other.undo()).toMatchObject({ status: 'done' })
  for (const name of [
    'get',
    'update',
    'messages',
    'retry',
    'timeline',
    'branches',
    'fork',
    'export',
    'delete',
  ]) {
    await expect(service.dispatch(`sessions.${name}`, { session_id })).rejects.toMatchObject({
      code: 'not_found',
    })
  }
  await expect(loom.send('Hello')).rejects.toMatchObject({ code: 'not_found' })
  await expect(loom.undo()).rejects.toMatchObject({ code: 'not_found' })
})

test('a session is kept while another Loom runs its background command', async () => {
  const { say, service, session_id, fixture } = await startHistory()
  await say('serve', [call.background('touch log; sleep 600')])
  const other = await Driver.open(fixture, { id: session_id })
  await expect(other.service.call('sessions.delete', { session_id })).rejects.toThrow('still running')
  await service.call('sessions.delete', { session_id })
  await expect(other.view()).rejects.toMatchObject({ code: 'not_found' })
})

test('if the snapshots cannot be freed, the outputs and the text still go, and the error says what is left', async () => {
  const { say, service, session_id, home } = await startHistory()
  await say('confidential', [call.shell('seq 100000')])
  mkdirSync(join(home, 'snapshots'), { recursive: true })
  writeFileSync(join(home, 'snapshots/00'), 'not a folder')
  await expect(service.call('sessions.delete', { session_id })).rejects.toThrow('The session is gone, but')
  expect(existsSync(join(home, 'outputs', session_id))).toBe(false)
  expect(databaseBytes(home).includes('confidential')).toBe(false)
})
