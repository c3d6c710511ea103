import { cpSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import Sqlite from 'better-sqlite3'
import { expect, test } from 'vitest'
import { SessionView } from '@shared/contract'
import { Driver } from './testing/driver'
import { call, createFixture } from './testing/fixture'

test('a home in format 1 opens whole: its session goes on, and its changes can be undone and redone', async () => {
  const fixture = await createFixture({ format: 'anthropic', files: { 'a.txt': '1\ntwo\n' } })
  const stored = join(import.meta.dirname, 'testing/format-1')
  cpSync(join(stored, 'snapshots'), join(fixture.home, 'snapshots'), { recursive: true })
  const dump = readFileSync(join(stored, 'state.sql'), 'utf8').replaceAll('{workspace}', fixture.workspace)
  const db = new Sqlite(join(fixture.home, 'state.db')).exec(dump)
  const id = String(db.prepare('SELECT id FROM sessions').pluck().get())
  db.close()

  const loom = await Driver.open(fixture, { id })
  const view = SessionView.parse(await loom.view())
  expect(view).toMatchObject({
    session: { turns: 2, permission_mode: 'auto-edit' },
    todos: [{ text: 'Edit' }],
  })
  expect(view.messages.items).toHaveLength(13)
  await loom.turn([call.shell('echo hi')])
  expect(loom.prompts).toBe(0)
  expect(fixture.resultsSent()).toHaveLength(6)

  await loom.redo()
  await loom.undo({ turn: 1 })
  expect([fixture.read('a.txt'), fixture.read('new/b.txt')]).toEqual(['one\ntwo\n', 'b\n'])
})
