import { cpSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import Sqlite from 'better-sqlite3'
import type { Fixture } from './fixture'

/** Each workspace as it was when its home was stored. */
export const STORED_FILES = {
  1: { 'a.txt': '1\ntwo\n' },
  3: { 'a.txt': '1\ntwo\n', 'made.txt': 'made\n', 'mine.txt': 'mine\n' },
  4: { 'a.txt': '1\ntwo\n', 'made.txt': '', '.loom/config.yaml': 'permissions:\n  deny: [delete_file]\n' },
  5: { 'a.txt': '1\ntwo\n' },
  6: {
    'a.txt': '1\ntwo\n',
    'draft.txt': 'fair\n',
    'copy.txt': 'fair\n',
    'first.txt': 'first\n',
    'half.txt': 'half\n',
  },
  7: { 'quotes.txt': '12\n' },
  8: {
    'bill.txt': '12\n',
    'api/a.txt': 'a\n',
    'api/AGENTS.md': 'Amounts are in cents.\n',
    '.mcp.json': '{"mcpServers": {"notes": {"command": "notes-server"}}}\n',
  },
  9: { 'a.txt': '1\ntwo\n' },
}

export type StoredFormat = keyof typeof STORED_FILES

/** Fills the fixture's home as a Loom of that format left it. Gives the id of its first session. */
export function restoreHome(
  fixture: Pick<Fixture, 'home' | 'workspace'>,
  format: StoredFormat,
  moreSql = '',
): string {
  const stored = join(import.meta.dirname, `format-${format}`)
  cpSync(join(stored, 'snapshots'), join(fixture.home, 'snapshots'), { recursive: true })
  const read = (name: string) =>
    readFileSync(join(stored, name), 'utf8')
      .replaceAll('{workspace}', fixture.workspace)
      .replaceAll('{home}', fixture.home)
  // In one file, so that no formatter changes them.
  const files = existsSync(join(stored, 'files.json')) ? JSON.parse(read('files.json')) : {}
  for (const [path, text] of Object.entries<string>(files)) {
    mkdirSync(dirname(join(fixture.home, path)), { recursive: true })
    writeFileSync(join(fixture.home, path), text)
  }
  const dump = read('state.sql')
  // Only the unsafe mode lets a dump write the search index's own tables.
  const db = new Sqlite(join(fixture.home, 'state.db')).unsafeMode().exec(dump)
  db.exec(moreSql.replaceAll('{workspace}', fixture.workspace))
  const id = String(db.prepare('SELECT id FROM sessions ORDER BY rowid').pluck().get())
  db.close()
  return id
}
