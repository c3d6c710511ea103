import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { type Driver, startLoom } from './testing/driver'
import { call } from './testing/fixture'

const mode = 'auto'
const files = { a: 'one\ntwo\nthree\nfour\nfive\n' }

const diffOf = ({ service, id }: Driver, path = 'a') => service.call('changes.diff', { session_id: id, path })
async function revertHunk(loom: Driver, hunk: number, shown?: string) {
  const fingerprint = shown ?? (await diffOf(loom)).fingerprint
  await loom.service.call('changes.revert_hunk', { session_id: loom.id, path: 'a', hunk, fingerprint })
}

async function edited() {
  const started = await startLoom({ mode, files })
  await started.loom.turn([call.edit('a', 'one', 'uno\nextra')])
  await started.loom.turn([call.edit('a', 'uno', '1'), call.edit('a', 'three', '3')])
  return started
}

test("the net diff has the model's work in sum, and none of the user's", async () => {
  const { loom, write } = await edited()
  write('a', '1\nextra\ntwo\n3\nfour\nmine\n')
  expect(await diffOf(loom)).toMatchObject({
    restored: { text: 'one\ntwo\nthree\nfour\nmine\n' },
    conflict: null,
    hunks: [
      { old_start: 1, new_start: 1, lines: ['-one', '+1', '+extra', ' two'] },
      { old_start: 2, new_start: 3, lines: [' two', '-three', '+3', ' four', ' mine'] },
    ],
  })
})

test('one hunk is reverted, the model is told, and the revert can be undone', async () => {
  const { loom, read, server } = await edited()
  await revertHunk(loom, 1)
  expect(read('a')).toBe('1\nextra\ntwo\nthree\nfour\nfive\n')
  expect((await diffOf(loom)).hunks).toHaveLength(1)
  await loom.turn()
  expect(server.requests.at(-1)!.messages.at(-2)?.text).toContain('took back a part of your changes to a')
  await loom.undo({ change: (await loom.changes()).at(-1)!.id })
  expect(read('a')).toBe('1\nextra\ntwo\n3\nfour\nfive\n')
})

test('after a reverted hunk, undo and redo of the session are exact', async () => {
  const { loom, read } = await edited()
  await revertHunk(loom, 0)
  await loom.undo()
  expect(read('a')).toBe(files.a)
  await loom.redo()
  expect(read('a')).toBe('one\ntwo\n3\nfour\nfive\n')
})

test('undoing turn by turn never brings a reverted hunk back', async () => {
  const { loom, read } = await edited()
  await revertHunk(loom, 1)
  for (const scope of [{ turn: 2 }, { turn: 1 }, {}]) await loom.undo(scope)
  expect(read('a')).toBe(files.a)
})

test('a hunk of a file that has changed since, or one that is not there, is refused', async () => {
  const { loom, read, write } = await edited()
  await expect(revertHunk(loom, 2)).rejects.toThrow('no hunk 2')
  const { fingerprint } = await diffOf(loom)
  write('a', `zero\n${read('a')}`)
  await expect(revertHunk(loom, 0, fingerprint)).rejects.toThrow('has changed since')
})

const SAVED_AS = {
  'CRLF with a BOM': (text: string) => Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`),
  'UTF-16': (text: string) => Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`, 'utf16le'),
  'Windows-1252': (text: string) => Buffer.from(text, 'latin1'),
}

test.each(Object.entries(SAVED_AS))('a reverted hunk and an edited conflict keep %s', async (_, saved) => {
  const { loom, workspace } = await startLoom({ mode, files: { a: saved('one\ncafé déjà été\nthree\n') } })
  const path = join(workspace, 'a')
  await loom.turn([call.edit('a', 'one', '1'), call.edit('a', 'three', '3')])
  await revertHunk(loom, 0)
  expect(readFileSync(path)).toEqual(saved('one\ncafé déjà été\n3\n'))

  const mine = saved('one\ncafé déjà été\nmine\n')
  writeFileSync(path, mine)
  const { fingerprint } = (await loom.undo()).conflicts[0]!
  await loom.undo({
    resolutions: [{ path: 'a', choice: 'edit', text: 'one\ncafé déjà été\nboth\n', fingerprint }],
  })
  expect(readFileSync(path)).toEqual(saved('one\ncafé déjà été\nboth\n'))
  await loom.redo()
  expect(readFileSync(path)).toEqual(mine)
})

test('edited text never overwrites what was saved after the conflict was shown', async () => {
  const { loom, read, write } = await startLoom({ mode, files })
  await loom.turn([call.edit('a', 'one', '1')])
  write('a', 'mine\n')
  const { fingerprint } = (await loom.undo()).conflicts[0]!
  const later = '1\ntwo\nthree\nfour\nlater\n'
  write('a', later)
  const result = await loom.undo({
    resolutions: [{ path: 'a', choice: 'edit', text: 'typed\n', fingerprint }],
  })
  expect([result.status, read('a')]).toEqual(['conflict', later])
})

test('since a message means the calls after it, also within a turn', async () => {
  const { loom, read } = await startLoom({ mode })
  await loom.turn([call.write('1', '')], [call.shell('touch 2')])
  await loom.turn([call.write('3', '')])
  const { items } = (await loom.view()).messages
  await loom.undo({ since: items.find(({ body }) => body.role === 'tool')!.seq })
  expect(['1', '2', '3'].map(read)).toEqual(['', undefined, undefined])
  await expect(loom.undo({ since: 999 })).rejects.toThrow('no message 999')
})
