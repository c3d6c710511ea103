import {
  cpSync,
  existsSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  truncateSync,
  writeFileSync,
} from 'node:fs'
import { join } from 'node:path'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { checkDatabase } from '../../src-main/service/doctor/storage'
import { openService } from '../../src-main/service/service'
import { startLoom } from '../../src-main/service/testing/driver'
import { call } from '../../src-main/service/testing/fixture'
import { Database } from '../../src-main/store/database'
import { IS_LONG, seeded } from '../../src-main/testing/seeded'
import { tempFolder } from '../../src-main/testing/temp'
import { treeOf } from '../../src-main/testing/tree'
import { RAW_ERROR } from './built'
import { expectSoundHome, historyOf, pageOf } from './checks'
import { overwrite, PAGE } from './damage'
import { builtLoom, expectRefusal } from './start-built'

const DAMAGED = /state\.db is damaged \(.+\), so Loom does not write to it\. .*move state\.db.* backup/

/** A home with a session that has changed a file. With `asKilled`, its latest is still in the log. */
async function usedHome({ asKilled = false } = {}) {
  const { loom, home: live, fixture } = await startLoom({ mode: 'auto', files: { 'a.txt': 'one\n' } })
  await loom.turn([call.edit('a.txt', 'one', '1')])
  const copy = tempFolder()
  cpSync(live, copy, { recursive: true })
  await loom.service.close()
  const home = asKilled ? copy : live
  return { ...fixture, home, id: loom.id, file: join(home, 'state.db') }
}

/** All that is of value in a home. */
function bytesIn(home: string): object {
  const kept = Object.entries(treeOf(home)).filter(
    ([path]) => !/^(code-cache|locks|logs|state\.db-shm)/.test(path),
  )
  return Object.fromEntries(kept.filter(([path, content]) => !(path.endsWith('-wal') && content.length <= 4)))
}

test('a damaged database is named and keeps every byte, and all is back with a backup', async () => {
  const { home, file, id, server, read } = await usedHome()
  const loom = builtLoom(home)
  const inMessages = pageOf(home, 'messages')
  const backup = readFileSync(file)
  const damages = {
    'a header of garbage': () => overwrite(file, 0, 100),
    emptied: () => truncateSync(file),
    'a page in the middle': () => overwrite(file, inMessages, PAGE),
    ...(IS_LONG && {
      'cut in half': () => truncateSync(file, backup.length / 2),
      'cut within its last page': () => truncateSync(file, backup.length - 100),
    }),
  }
  for (const [name, damage] of Object.entries(damages)) {
    damage()
    const before = bytesIn(home)
    expectRefusal(await loom.run('cowork', '--resume', id, '-p', 'More'), DAMAGED)
    expect(bytesIn(home), name).toEqual(before)
    writeFileSync(file, backup)
  }
  expect(server.requests).toHaveLength(2)
  expect(await loom.run('undo', id)).toMatchObject({ code: 0, stderr: '' })
  expect(read('a.txt')).toBe('one\n')
  expectSoundHome(home)
})

test('damage that is met while Loom runs ends its writing, also after a restart, and the rest can be read', async () => {
  const { home, file, id: session_id, workspace } = await usedHome()
  const inChanges = pageOf(home, 'changes')
  const first = await builtLoom(home).serve()
  overwrite(file, inChanges, PAGE)
  const before = bytesIn(home)
  const refusal = { code: 'damaged_database', status: 500, message: expect.stringMatching(DAMAGED) }
  await expect(first.call('changes.list', { session_id })).rejects.toMatchObject(refusal)
  await expect(first.call('sessions.create', { workspace })).rejects.toMatchObject(refusal)

  const second = await openService({ home, interactive: true })
  await expect(second.call('sessions.send', { session_id, text: 'More' })).rejects.toThrow(DAMAGED)
  expect(JSON.stringify(await second.call('sessions.messages', { session_id }))).toContain('Done.')
  await second.close()
  expect((await first.stop()).stderr).not.toMatch(RAW_ERROR)
  expect(bytesIn(home)).toEqual(before)
})

test('the doctor reports a cut that SQLite overlooks', async () => {
  const { home, file } = await usedHome()
  truncateSync(file, readFileSync(file).length - 1)
  new Database(file).close()
  expect(await checkDatabase(home, new AbortController().signal)).toMatchObject({
    status: 'failed',
    detail: expect.stringContaining('it is cut short'),
  })
})

test('a damaged log is not taken for a short one, and Loom goes on once it is mended', async () => {
  const { home, file, id } = await usedHome({ asKilled: true })
  const log = `${file}-wal`
  const whole = readFileSync(log)
  const loom = builtLoom(home)
  for (const from of [0, whole.length >> 1]) {
    overwrite(log, from, 20, 0x55)
    const before = bytesIn(home)
    expectRefusal(await loom.run('sessions'), /state\.db-wal is damaged.* not been changed.* move that file/)
    expect(bytesIn(home)).toEqual(before)
    writeFileSync(log, whole)
  }
  await (await openService({ home, interactive: false })).close()
  expect(historyOf(home, id).map(({ role }) => role)).toEqual(['user', 'assistant', 'tool', 'assistant'])
})

test('a fresh start after the database was moved aside neither uses nor deletes the log that was left', async () => {
  const { home, file } = await usedHome({ asKilled: true })
  const log = readFileSync(`${file}-wal`)
  renameSync(file, `${file}.aside`)
  const service = await openService({ home, interactive: false })
  expect((await service.call('sessions.list', {})).items).toEqual([])
  await service.close()
  const [kept = ''] = readdirSync(home).filter((name) => name.startsWith('state.db-wal'))
  expect(readFileSync(join(home, kept)).equals(log)).toBe(true)
  expectSoundHome(home)
})

test('with any stretch of the database overwritten, Loom either works or says that it is damaged', async () => {
  const { home, file, id: session_id, workspace } = await usedHome()
  const backup = readFileSync(file)
  const place = fc.noBias(fc.nat(backup.length / 512 - 1))
  await fc.assert(
    fc.asyncProperty(
      place,
      fc.constantFrom(512, PAGE),
      fc.constantFrom(0, 0xff),
      async (sector, length, filler) => {
        for (const stale of [`${file}-wal`, `${file}-shm`].filter(existsSync)) rmSync(stale)
        writeFileSync(file, backup)
        overwrite(file, sector * 512, Math.min(length, backup.length - sector * 512), filler)
        const before = bytesIn(home)
        try {
          const service = await openService({ home, interactive: false })
          await Promise.all([
            service.call('sessions.get', { session_id }),
            service.call('changes.list', { session_id }),
            service.call('sessions.search', { text: 'Done' }),
          ])
            .then(() => service.call('sessions.create', { workspace }))
            .finally(() => service.close())
        } catch (error) {
          expect(String(error)).toMatch(DAMAGED)
          expect(bytesIn(home)).toEqual(before)
        }
      },
    ),
    { ...seeded(6, 600), endOnFailure: true },
  )
})
