import { closeSync, fchmodSync, fsync, lstatSync, openSync, renameSync, rmSync } from 'node:fs'
import { promisify } from 'node:util'
import { systemCode } from '../../errors'
import { inParallel } from '../../in-parallel'
import { copyPath } from '../snapshots'
import { hashFile } from './copier'

const flush = promisify(fsync)

/** A saved copy, and the free name that it is to get. */
export interface Restore {
  path: string
  hash: string
  mode: number | undefined
  temporary: string
}

/**
 * Brings many files back. Each is checked against its hash and flushed before it gets its name, and only the flush
 * is waited for, beside those of others. Gives the paths that it left as they were: the usual way of writing meets
 * the same trouble there, and deals with it.
 */
export async function restoreAll(folder: string, restores: Restore[]): Promise<string[]> {
  const left: string[] = []
  await inParallel(restores, async (each) => {
    const isRestored = await restore(folder, each).catch((error: unknown) => {
      if (systemCode(error) === undefined) throw error
      return false
    })
    if (!isRestored) left.push(each.path)
  })
  return left
}

async function restore(folder: string, { path, hash, mode, temporary }: Restore): Promise<boolean> {
  const file = openSync(temporary, 'wx', mode)
  let isRestored = false
  try {
    try {
      if (hashFile(copyPath(folder, hash), file) !== hash) return false
      if (mode !== undefined) fchmodSync(file, mode)
      await flush(file)
    } finally {
      closeSync(file)
    }
    if (lstatSync(path, { throwIfNoEntry: false })) return false
    renameSync(temporary, path)
    isRestored = true
    return true
  } finally {
    if (!isRestored) rmSync(temporary, { force: true })
  }
}
