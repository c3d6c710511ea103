import { dirname } from 'node:path'
import type { StoredState } from '../store/changes'
import { type FileState, hashBytes } from '../workspace/file-state'

export async function storedStateOf(state: FileState): Promise<StoredState> {
  return state.type === 'file'
    ? { type: 'file', hash: await hashBytes(state.bytes), mode: state.mode }
    : state
}

export function sameContent(a: StoredState, b: StoredState): boolean {
  if (a.type === 'file' && b.type === 'file') return a.hash === b.hash
  if (a.type === 'symlink' && b.type === 'symlink') return a.target === b.target
  return a.type === b.type
}

export function modeOf(state: StoredState): number | undefined {
  return 'mode' in state ? state.mode : undefined
}

/** A state without a mode stands for any. */
export function sameState(a: StoredState, b: StoredState): boolean {
  return sameContent(a, b) && (modeOf(a) ?? modeOf(b)) === (modeOf(b) ?? modeOf(a))
}

/** The folders above a path of the changelog, nearest first. The workspace itself is `.`. */
export function* foldersAbove(path: string): Generator<string, undefined> {
  for (let inner = path, up = dirname(path); up !== inner; inner = up, up = dirname(up)) yield up
}
