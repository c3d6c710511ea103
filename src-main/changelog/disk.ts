import { LoomError } from '../errors'
import type { StoredState } from '../store/changes'
import { ABSENT, type FileState, MAX_FILE_MB, MB, stateOf, statIfPresent } from '../workspace/file-state'
import { foldersAbove, storedStateOf } from './states'

const MAX_BYTES = MAX_FILE_MB * MB

/** Undefined for what the changelog cannot hold: a pipe, a socket, a device or a huge file. */
export async function readDisk(path: string): Promise<FileState | undefined> {
  const stats = await statIfPresent(path)
  if (!stats) return ABSENT
  const fits = stats.isFile() ? stats.size <= MAX_BYTES : stats.isDirectory() || stats.isSymbolicLink()
  return fits ? stateOf(path, stats) : undefined
}

export async function stateOnDisk(path: string): Promise<StoredState | undefined> {
  const state = await readDisk(path)
  return state && storedStateOf(state)
}

/** Behind a link is another path's content, so this counts as absent. */
export async function ownStateOnDisk(path: string): Promise<StoredState | undefined> {
  for (const folder of [...foldersAbove(path)].reverse()) {
    if (!(await statIfPresent(folder))?.isDirectory()) return ABSENT
  }
  return stateOnDisk(path)
}

export function changedMeanwhile(path: string): LoomError {
  return new LoomError('stale_file', `${path} was changed by something else at the same moment. Try again.`)
}
