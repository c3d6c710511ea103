import { dirname } from 'node:path'
import { ABSENT, type FileState, type FileWrite, sameContent } from '../workspace/file-state'
import { mergeBytes } from './merge'
import { Overlay } from './overlay'
import type { Step } from './snapshots'

/** A step that happened, and is to be taken back. */
export interface Reversal extends Step {
  changeId: number
  path: string
  /** Folders to make first. */
  folders: string[]
}

export interface Plan {
  /** Conflicts are settled here in favour of the restored side, so apply this only with the user's consent. */
  writes: FileWrite[]
  /** What taking back each change does to its path. */
  steps: Map<number, Step>
  /** The reason for each path in conflict. */
  conflicts: Map<string, string>
  /** Paths whose later edits are kept. */
  merged: Set<string>
  /** Folders that stay, because other files are in them now. */
  occupied: string[]
}

interface Reverted {
  state: FileState
  conflict?: string
  merged?: boolean
}

/**
 * Takes the steps back, in the given order, on the files as they are now, and removes each of `madeFolders` that
 * this leaves empty. Nothing is written.
 */
export async function planReversal(reversals: Reversal[], madeFolders: ReadonlySet<string>): Promise<Plan> {
  const disk = new Overlay(new Set(reversals.map(({ path }) => path)))
  const plan: Plan = { writes: [], steps: new Map(), conflicts: new Map(), merged: new Set(), occupied: [] }

  for (const { changeId, path, folders, ...step } of reversals) {
    for (const folder of folders) await disk.ensureFolder(folder)
    const current = await disk.read(path)
    const occupied =
      current.type === 'directory' && step.before.type !== 'directory' && !(await disk.isEmptyFolder(path))
    if (occupied) plan.occupied.push(path)
    // Its folder was all that the change made. Anything else cannot come back while the folder is in the way.
    if (occupied && step.before.type !== 'absent') continue

    const { state, conflict, merged }: Reverted = occupied ? { state: current } : await revert(step, current)
    if (conflict) plan.conflicts.set(path, conflict)
    if (merged) plan.merged.add(path)
    plan.steps.set(changeId, { before: current, after: state })
    await disk.set(path, state)

    if (state.type !== 'absent') continue
    for (let up = dirname(path); madeFolders.has(up) && (await disk.isEmptyFolder(up)); up = dirname(up)) {
      await disk.set(up, ABSENT)
    }
  }
  return { ...plan, writes: disk.writes() }
}

async function revert({ before, after }: Step, current: FileState): Promise<Reverted> {
  if (sameContent(before, after) || sameContent(current, before)) return { state: current }
  // No file tool changes a mode, so whatever mode the file has now is the user's.
  const restored =
    before.type === 'file' && current.type === 'file' ? { ...before, mode: current.mode } : before
  if (sameContent(current, after)) return { state: restored }

  if (restored.type === 'file' && after.type === 'file' && current.type === 'file') {
    const merge = await mergeBytes(after.bytes, current.bytes, restored.bytes)
    if (merge) {
      const state = { ...restored, bytes: merge.value }
      return merge.conflict
        ? { state, conflict: 'The same lines were edited later.' }
        : { state, merged: true }
    }
  }
  return { state: restored, conflict: reasonFor({ before, after }, current) }
}

function reasonFor({ before, after }: Step, current: FileState): string {
  if (current.type === 'absent') return 'It was deleted or moved later.'
  if (after.type === 'absent') return 'Something else has this name now.'
  if (before.type === 'absent') return 'It was edited after it was created, and restoring deletes it.'
  return 'It was changed later, and is not text that can be merged.'
}
