import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import Sqlite from 'better-sqlite3'
import { expect, onTestFinished, test } from 'vitest'
import { openStore } from '../../store/store'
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

test('a session is kept while another Loom writes its files or runs its command', async () => {
  const { service, session_id, home, workspace } = await startHistory()
  const store = await openStore(home)
  const db = new Sqlite(join(home, 'state.db'))
  onTestFinished(() => store.close().then(() => void db.close()))
  const remove = () => service.call('sessions.delete', { session_id })

  await store.journal.begin({
    sessionId: session_id,
    workspace,
    writes: [],
    effect: { type: 'call', changes: [] },
  })
  await expect(remove()).rejects.toThrow('Files are being written')
  db.exec(
    `INSERT INTO watches (session_id, workspace, turn, call_id, tool, title, state, owner)
     SELECT session_id, workspace, 1, 'c', 'shell_execute', 'Run', 'background', owner FROM operations`,
  )
  await expect(remove()).rejects.toThrow('still running')
  await store.close()
  await remove()
  expect(db.prepare('SELECT * FROM watches').all()).toEqual([])
})
