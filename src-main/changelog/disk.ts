import { MAX_FILE_MB } from '../config/schema'
import type { StoredState } from '../store/changes'
import { type FileState, MB, readState, statIfPresent } from '../workspace/file-state'
import { foldersAbove, NOTHING, storedStateOf } from './states'

const MAX_BYTES = MAX_FILE_MB * MB

/** Undefined for what the changelog cannot hold: a pipe, a socket, a device or a huge file. */
export async function readDisk(path: string): Promise<FileState | undefined> {
  const stats = await statIfPresent(path)
  if (!stats) return { type: 'absent' }
  const fits = stats.isFile() ? stats.size <= MAX_BYTES : stats.isDirectory() || stats.isSymbolicLink()
  return fits ? readState(path, MAX_BYTES) : undefined
}

export async function stateOnDisk(path: string): Promise<StoredState | undefined> {
  const state = await readDisk(path)
  return state && storedStateOf(state)
}

/** Behind a link is another path's content, so this counts as absent. */
export async function ownStateOnDisk(path: string): Promise<StoredState | undefined> {
  for (const folder of [...foldersAbove(path)].reverse()) {
    if (!(await statIfPresent(folder))?.isDirectory()) return NOTHING
  }
  return stateOnDisk(path)
}
