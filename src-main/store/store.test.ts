import { randomUUID } from 'node:crypto'
import { copyFileSync, readdirSync, readFileSync, statSync, utimesSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import Sqlite from 'better-sqlite3'
import { expect, onTestFinished, test } from 'vitest'
import { allPages } from '@shared/page'
import { tempFolder } from '../testing/temp'
import { Database } from './database'
import { MIGRATIONS } from './migrations'
import { openStore } from './store'

const choices = { model: 'm', permission_mode: 'ask' } as const

async function open(home = tempFolder()) {
  const store = await openStore(home)
  onTestFinished(() => store.close())
  return store
}

function pragma(file: string, name: string): unknown {
  const db = new Sqlite(file)
  const value = db.pragma(name, { simple: true })
  db.close()
  return value
}

test('a new database is private, in WAL mode, and at the latest version', async () => {
  const home = tempFolder()
  await open(home)
  const file = join(home, 'state.db')
  expect([pragma(file, 'journal_mode'), pragma(file, 'user_version')]).toEqual(['wal', MIGRATIONS.length])
  expect(statSync(file).mode & 0o777).toBe(process.platform === 'win32' ? 0o666 : 0o600)
})

test.each(['wal', 'delete'])('a database from a newer Loom is refused untouched (%s)', async (journal) => {
  const home = tempFolder()
  const file = join(home, 'state.db')
  const db = new Sqlite(file)
  db.exec(`PRAGMA journal_mode = ${journal}; CREATE TABLE future (x); PRAGMA user_version = 999`)
  db.close()
  const before = readFileSync(file)
  await expect(openStore(home)).rejects.toMatchObject({
    code: 'newer_database',
    message: expect.stringMatching(/format 999/),
  })
  expect(readFileSync(file).equals(before)).toBe(true)
})

test('a damaged database is named and left as it is', async () => {
  const home = tempFolder()
  const garbage = 'not a database '.repeat(100)
  writeFileSync(join(home, 'state.db'), garbage)
  await expect(openStore(home)).rejects.toThrow(/state\.db.*damaged/)
  expect(readFileSync(join(home, 'state.db'), 'utf8')).toBe(garbage)
})

test('a database whose making was cut off is made anew', async () => {
  const [live, home] = [tempFolder(), tempFolder()]
  const db = new Sqlite(join(live, 'state.db')).exec('BEGIN; PRAGMA user_version = 1')
  copyFileSync(join(live, 'state.db-journal'), join(home, 'state.db-journal'))
  db.exec('COMMIT').close()
  copyFileSync(join(live, 'state.db'), join(home, 'state.db'))
  await (await open(home)).sessions.create('/w', choices)
  expect(readdirSync(home)).not.toContain('state.db-journal')
})

test('migrations keep the data, and one that fails leaves the earlier version', () => {
  const file = join(tempFolder(), 'state.db')
  const first = `CREATE TABLE t (a); INSERT INTO t VALUES ('kept')`
  const second = `ALTER TABLE t ADD b DEFAULT 'added'`
  new Database(file, [first]).close()
  expect(() => new Database(file, [first, second, 'NOT SQL'])).toThrow('syntax error')
  expect(pragma(file, 'user_version')).toBe(1)
  const db = new Database(file, [first, second])
  expect(db.all('SELECT * FROM t')).toEqual([{ a: 'kept', b: 'added' }])
  db.close()
})

test('pages of messages and of sessions have no gap and no repeat', async () => {
  const store = await open()
  const sessions = await Promise.all(Array.from({ length: 7 }, () => store.sessions.create('/w', choices)))
  const texts = Array.from({ length: 9 }, (_, index) => `${index}`)
  for (const text of texts) {
    for (const { id } of sessions.slice(0, 2)) await store.messages.append(id, { role: 'notice', text })
  }
  const pages = await allPages((query) => store.messages.page(sessions[0]!.id, query), 3)
  expect(pages).toHaveLength(3)
  expect(pages.reverse().flat()).toMatchObject(texts.map((text) => ({ body: { text } })))
  const listed = (await allPages((query) => store.sessions.list(query, '/w'), 2)).flat()
  expect(listed.map(({ id }) => id).sort()).toEqual(sessions.map(({ id }) => id).sort())
  await expect(store.sessions.list({ limit: 1, cursor: "' OR 1" })).rejects.toThrow('next_cursor')
})

test('a lease is held while its owner lives, and is taken over after', async () => {
  const home = tempFolder()
  const [first, second] = [await open(home), await open(home)]
  const { id } = await first.sessions.create('/w', choices)
  expect(await first.leases.acquire(id)).toBe('free')
  expect(await second.leases.acquire(id)).toBe('held_elsewhere')
  expect(await second.leases.abandoned()).toEqual([])
  await first.close()
  expect(await second.leases.abandoned()).toEqual([id])
  expect(await second.leases.acquire(id)).toBe('abandoned')
})

test('the lock of a process that was killed while idle is cleared away, and a living one stays', async () => {
  const home = tempFolder()
  const [first, second] = [await open(home), await open(home)]
  const { id } = await first.sessions.create('/w', choices)
  await first.leases.acquire(id)
  const locks = join(home, 'locks')
  const dead = randomUUID()
  writeFileSync(join(locks, dead), '')
  for (const name of readdirSync(locks)) utimesSync(join(locks, name), 0, 0)
  await second.leases.acquire((await second.sessions.create('/w', choices)).id)
  expect(readdirSync(locks)).not.toContain(dead)
  expect(await second.leases.acquire(id)).toBe('held_elsewhere')
})
