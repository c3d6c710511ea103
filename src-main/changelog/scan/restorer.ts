import {
  closeSync,
  fchmodSync,
  fchownSync,
  fsync,
  lstatSync,
  openSync,
  renameSync,
  rmSync,
  unlinkSync,
} from 'node:fs'
import { setImmediate as nextTurn } from 'node:timers/promises'
import { promisify } from 'node:util'
import { systemCode } from '../../errors'
import type { StoredWrite } from '../../store/journal'
import { copyPath } from '../snapshots'
import { sameContent, sameState } from '../states'
import { hashFile } from './copier'

/** Files that are flushed together share the writes of their folder and their inodes. */
const BATCH = 64

const flush = promisify(fsync)

export interface Restore extends StoredWrite {
  temporary: string
}

/**
 * Makes, replaces and removes many plain files, by the rules of `applyWrite`. Only a file's flush is waited for,
 * beside those of others. Gives the paths that it left as they were: the usual way of writing meets the same trouble
 * there, and deals with it.
 */
export async function restoreAll(folder: string, restores: Restore[]): Promise<string[]> {
  const left: string[] = []
  for (let start = 0; start < restores.length; start += BATCH) {
    const batch = restores.slice(start, start + BATCH)
    const outcomes = await Promise.allSettled(batch.map((each) => restore(folder, each)))
    for (const [index, { path }] of batch.entries()) {
      const outcome = outcomes[index]
      if (outcome?.status === 'rejected' && systemCode(outcome.reason) === undefined) throw outcome.reason
      if (outcome?.status !== 'fulfilled' || !outcome.value) left.push(path)
    }
    await nextTurn()
  }
  return left
}

async function restore(folder: string, write: Restore): Promise<boolean> {
  const { path, before, after, temporary } = write
  if (after.type === 'absent' && isAsExpected(write)) {
    unlinkSync(path)
    return true
  }
  if (after.type !== 'file' || sameContent(before, after)) return false

  const file = openSync(temporary, 'wx', after.mode)
  let isRestored = false
  try {
    try {
      if (hashFile(copyPath(folder, after.hash), file) !== after.hash) return false
      if (before.type === 'file' && process.platform !== 'win32') {
        const { uid, gid } = lstatSync(path)
        fchownSync(file, uid, gid)
      }
      if (after.mode !== undefined) fchmodSync(file, after.mode)
      // Until the rest of its batch is written.
      await nextTurn()
      await flush(file)
    } finally {
      closeSync(file)
    }
    if (!isAsExpected(write)) return false
    renameSync(temporary, path)
    isRestored = true
    return true
  } finally {
    if (!isRestored) rmSync(temporary, { force: true })
  }
}

function isAsExpected({ path, before }: Restore): boolean {
  const stats = lstatSync(path, { throwIfNoEntry: false })
  if (!stats) return before.type === 'absent'
  return (
    before.type === 'file' &&
    stats.isFile() &&
    sameState(before, { type: 'file', hash: hashFile(path), mode: stats.mode & 0o7777 })
  )
}
