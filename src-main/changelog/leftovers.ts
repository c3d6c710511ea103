import type { StoredChange, StoredState } from '../store/changes'
import { sameState } from './states'

/**
 * An undo has nothing to do where a later change had taken its work back already. Undoing that later change would
 * bring the work back, so it goes on to the state before.
 */
export function deferredUndos(
  all: StoredChange[],
): (change: StoredChange, state: StoredState, current: StoredState) => StoredState {
  const idle = all.filter(({ undo }) => undo && sameState(undo.step.before, undo.step.after)).reverse()
  const byPath = new Map<string, StoredChange[]>()
  for (const change of idle) byPath.set(change.path, [...(byPath.get(change.path) ?? []), change])
  return (change, state, current) =>
    (byPath.get(change.path) ?? []).reduce((now, { id, step }) => {
      // A folder that is there may hold files.
      const wouldRemoveFolder =
        current.type === 'directory' && now.type === 'directory' && step.before.type !== 'directory'
      return id < change.id && sameState(now, step.after) && !wouldRemoveFolder ? step.before : now
    }, state)
}

/**
 * Whether a folder goes once an undo leaves it empty. It does where its latest maker before that change is undone
 * too, and could not take it along then: a file tool that needed it, or a command whose folder was still in use.
 */
export function tidiness(
  changes: StoredChange[],
  all: StoredChange[],
): (folder: string, change: StoredChange) => boolean {
  const selected = new Set(changes)
  const history = new Map<string, { id: number; goes: boolean }[]>()
  const note = (folder: string, id: number, goes: boolean): void =>
    void history.set(folder, [...(history.get(folder) ?? []), { id, goes }])
  for (const change of all) {
    const { id, step, undo } = change
    for (const folder of change.made_folders) note(folder, id, undo !== null || selected.has(change))
    if (step.before.type === 'absent' && step.after.type === 'directory') {
      note(change.path, id, undo?.step.after.type === 'directory')
    }
  }
  return (folder, change) => history.get(folder)?.findLast(({ id }) => id <= change.id)?.goes ?? false
}
