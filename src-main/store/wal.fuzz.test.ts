import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import Sqlite from 'better-sqlite3'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { seeded } from '../testing/seeded'
import { tempFolder } from '../testing/temp'
import { damageInLog } from './wal'

const FRAME_BYTES = 24 + 512

/** A real log, with frames of an earlier round and of a rollback behind it. `ends` has the end of each transaction. */
function writeLog(): { log: Buffer; ends: number[] } {
  const file = join(tempFolder(), 'a.db')
  const db = new Sqlite(file)
  db.exec(
    `PRAGMA page_size = 512; PRAGMA journal_mode = WAL; PRAGMA synchronous = OFF; PRAGMA cache_size = 5`,
  )
  const insert = (bytes: number): string => `INSERT INTO t VALUES (randomblob(${bytes}))`
  db.exec(`CREATE TABLE t (a); ${insert(60_000)}; ${insert(9)}; ${insert(9)}; PRAGMA wal_checkpoint(RESTART)`)
  db.exec(`BEGIN; ${insert(30_000)}; ROLLBACK`)
  const reader = new Sqlite(file)
  const ends = [9, 2000, 9, 700, 2000, 3000].map((bytes) => {
    db.exec(insert(bytes))
    // Keeps the checkpoint below, which counts the frames, from restarting the log.
    if (!reader.inTransaction) reader.exec('BEGIN; SELECT count(*) FROM t')
    const [{ log: frames }] = db.pragma('wal_checkpoint(PASSIVE)') as [{ log: number }]
    return 32 + frames * FRAME_BYTES
  })
  const log = readFileSync(`${file}-wal`)
  for (const each of [reader, db]) each.close()
  return { log, ends }
}

const flipped = (log: Buffer, at: number): Buffer => Buffer.from(log).fill((log[at] ?? 0) ^ 0x55, at, at + 1)

test('what a power cut can leave of a log is no damage, and a changed byte before three saved transactions is', () => {
  const { log, ends } = writeLog()
  const [beforeLastThree = 0, beforeLastTwo = 0] = ends.slice(-4)
  const within = (min: number, max: number) => fc.integer({ min, max: max - 1 })
  expect(damageInLog(log)).toBeUndefined()
  fc.assert(
    fc.property(
      within(0, log.length),
      within(beforeLastTwo, log.length),
      within(0, beforeLastThree),
      (cut, torn, hit) => {
        expect(damageInLog(log.subarray(0, cut))).toBeUndefined()
        expect(damageInLog(flipped(log, torn))).toBeUndefined()
        expect(damageInLog(flipped(log, hit))).toBe(hit < 32 ? 0 : hit - ((hit - 32) % FRAME_BYTES))
      },
    ),
    seeded(60, 20_000),
  )
})
