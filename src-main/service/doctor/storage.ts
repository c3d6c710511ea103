import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { rm, stat, statfs, writeFile } from 'node:fs/promises'
import { createRequire } from 'node:module'
import { join } from 'node:path'
import { Worker } from 'node:worker_threads'
import { z } from 'zod'
import type { Diagnosis } from '@shared/doctor'
import { sizeInWords } from '@shared/words'
import type { Keys } from '../../config/keys'
import { messageOf } from '../../errors'
import { databaseFile } from '../../store/database'
import { DatabaseFile } from '../../store/database-file'
import { damagedDatabase } from '../../store/failures'
import { brief, failed, inTime, ok, warning } from './diagnosis'

const LITTLE_SPACE = 1024 ** 3
export const KEYCHAIN_S = 20
export const KEYCHAIN_IS_SILENT = 'The keychain does not answer. Unlock it, or set LOOM_KEY_STORAGE=file.'

/** It reads every page, so it runs in a thread. */
const CHECK_PAGES = `
const { parentPort, workerData: { library, file } } = require('node:worker_threads')
const database = new (require(library))(file, { readonly: true })
let said
try {
  said = database.pragma('integrity_check(1)', { simple: true })
} catch (error) {
  if (!/CORRUPT|NOTADB/.test(error.code)) throw new Error(error.message)
  said = error.message
} finally {
  database.close()
}
parentPort.postMessage(said)`

export async function checkHome(home: string): Promise<Diagnosis> {
  const trial = join(home, `doctor-${randomUUID()}`)
  try {
    await writeFile(trial, 'Loom can write here.')
  } catch (error) {
    return failed(
      `Loom cannot write in ${home}: ${messageOf(error)}. Make room, or set LOOM_HOME to a folder that you can write to.`,
    )
  } finally {
    await rm(trial, { force: true })
  }
  const { bavail, bsize } = await statfs(home)
  const room = `${home}, with ${sizeInWords(bavail * bsize)} free`
  return bavail * bsize < LITTLE_SPACE
    ? warning(`${room}. Undo needs room for its copies. Free some space on that disk.`)
    : ok(room)
}

/** For a database that has opened. Damage further in shows only when it is read. */
export async function checkDatabase(home: string, signal: AbortSignal): Promise<Diagnosis> {
  const file = databaseFile(home)
  const known = new DatabaseFile(file).knownDamage()
  if (known) return failed(damagedDatabase(file, known))
  const library = createRequire(import.meta.url).resolve('better-sqlite3')
  const worker = new Worker(CHECK_PAGES, { eval: true, workerData: { library, file } })
  try {
    const [said] = z.tuple([z.string()]).parse(await once(worker, 'message', { signal }))
    if (said === 'ok') return ok(`${file}, ${sizeInWords((await stat(file)).size)}, is intact`)
    return failed(damagedDatabase(file, brief(said)))
  } finally {
    await worker.terminate()
  }
}

export async function checkKeys(keys: Keys): Promise<Diagnosis> {
  // This reads the key file, and fails if that is damaged.
  await keys.where('', '')
  const { storage, location } = await inTime(KEYCHAIN_S, keys.storage(), KEYCHAIN_IS_SILENT)
  if (storage === 'keychain') return ok(`Keys are saved in ${location}`)
  const why = process.env.LOOM_KEY_STORAGE === 'file' ? 'LOOM_KEY_STORAGE says so' : 'no keychain answers'
  return ok(`Keys are saved unencrypted in ${location}, as ${why}`)
}
