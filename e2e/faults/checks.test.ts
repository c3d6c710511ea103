import { join } from 'node:path'
import Sqlite from 'better-sqlite3'
import { expect, test } from 'vitest'
import { tempFolder } from '../../src-main/testing/temp'
import { expectSoundDatabase } from './checks'

/** No kill has ever damaged a database, so nothing else shows that the check would notice. */
test('the check of a database fails where an index and its table disagree', () => {
  const home = tempFolder()
  const db = new Sqlite(join(home, 'state.db')).unsafeMode()
  db.exec('CREATE TABLE t (a, b); CREATE INDEX i ON t (a); INSERT INTO t VALUES (1, 2)')
  expectSoundDatabase(home)
  db.exec(`PRAGMA writable_schema = ON; UPDATE sqlite_schema SET sql = replace(sql, '(a)', '(b)')`).close()
  expect(() => expectSoundDatabase(home)).toThrow(/^integrity/)
})
