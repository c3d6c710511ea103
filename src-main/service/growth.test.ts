import { expect, onTestFinished, test } from 'vitest'
import { Database, databaseFile } from '../store/database'
import { startLoom } from './testing/driver'
import { call } from './testing/fixture'

const ROUNDS = 8
const GROWING = 'sessions|messages|changes|operations|watches|started_calls|seen_files|sightings'
/** These indexes hold only what is still open. */
const OPEN = 'operations_pending|watches_open|sessions_by_owner'
const WHOLE_SCAN = new RegExp(`^SCAN (${GROWING})\\b(?!.*(${OPEN}))`)

type Statement = Parameters<Database['run']>

/** Hears of each statement of any store in this thread, and counts the rows that they give. */
function watchStatements() {
  const seen = { statements: new Map<string, Statement[1]>(), rows: 0 }
  for (const name of ['get', 'all', 'column', 'run'] as const) {
    const real = Reflect.get(Database.prototype, name) as (...args: Statement) => unknown
    Reflect.set(Database.prototype, name, function (this: Database, ...[sql, parameters]: Statement) {
      const result = real.call(this, sql, parameters)
      seen.statements.set(sql, parameters)
      seen.rows += Array.isArray(result) ? Math.max(1, result.length) : 1
      return result
    })
    onTestFinished(() => void Reflect.set(Database.prototype, name, real))
  }
  return seen
}

test('a late step reads no more rows than an early one, and no statement of a turn goes through a whole table', async () => {
  const { home, server, loom } = await startLoom({ files: { 'a.txt': 'a' }, mode: 'auto' })
  const seen = watchStatements()
  const marks: number[] = []
  for (let round = 0; round < ROUNDS; round++) {
    server.script(() => {
      marks.push(seen.rows)
      return { calls: [call.read('a.txt'), call.write(`${round}.txt`, 'new')] }
    })
  }
  await loom.turn([call.watched('echo more >> a.txt')])

  // The least of three, since a timer may add a statement to any step.
  const rows = marks.slice(1).map((mark, at) => mark - (marks[at] ?? 0))
  expect(Math.min(...rows.slice(-3))).toBeLessThanOrEqual(Math.min(...rows.slice(0, 3)) + 2)

  const db = new Database(databaseFile(home))
  onTestFinished(() => db.close())
  const ofHistory = [...seen.statements].filter(([sql]) => new RegExp(`\\b(${GROWING})\\b`).test(sql))
  expect(ofHistory.length).toBeGreaterThan(20)
  const scans = ofHistory.flatMap(([sql, parameters]) =>
    db
      .all<{ detail: string }>(`EXPLAIN QUERY PLAN ${sql}`, parameters)
      .flatMap(({ detail }) => (WHOLE_SCAN.test(detail) ? `${detail}: ${sql}` : [])),
  )
  expect(scans).toEqual([])
})
