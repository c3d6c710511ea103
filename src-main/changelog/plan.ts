import { dirname, resolve } from 'node:path'
import type { StoredChange, StoredState, StoredStep } from '../store/changes'
import type { StoredWrite } from '../store/journal'
import type { Contents } from './contents'
import { Overlay } from './overlay'
import { revert, type Reverted } from './revert'
import { NOTHING } from './states'

export interface Plan {
  /** Conflicts are settled here in favour of the restored side, so apply this only with the user's consent. */
  writes: StoredWrite[]
  /** What taking back each change does to its path. */
  steps: Map<number, StoredStep>
  /** The reason for each path in conflict. */
  conflicts: Map<string, string>
  /** Paths whose later edits are kept. */
  merged: Set<string>
  /** Folders that stay, because other files are in them now. */
  occupied: Set<string>
  /** Paths that stay, because no copy can be kept of what is there now. */
  untouchable: Set<string>
}

export interface PlanRequest {
  workspace: string
  /** In the order in which to take them. One that is undone is redone. */
  changes: StoredChange[]
  /** All of the session's. */
  all: StoredChange[]
  contents: Contents
  /** What the user wants at a path in the end, by the path of the change. */
  outcomes?: ReadonlyMap<string, StoredState>
}

/** Takes the changes back on the files as they are now. Nothing is written. */
export async function planReversal({
  workspace,
  changes,
  all,
  contents,
  outcomes,
}: PlanRequest): Promise<Plan> {
  const absolute = (path: string): string => resolve(workspace, path)
  const disk = new Overlay(new Set(changes.map(({ path }) => absolute(path))), contents)
  const madeFolders = new Set(foldersToTidy(changes, all).map(absolute))
  const lastAt = new Map(changes.map(({ path, id }) => [path, id]))
  const plan: Plan = {
    writes: [],
    steps: new Map(),
    conflicts: new Map(),
    merged: new Set(),
    occupied: new Set(),
    untouchable: new Set(),
  }

  for (const change of changes) {
    const path = absolute(change.path)
    // A redo is the undo of an undo.
    const step = change.undo?.step ?? change.step
    if (change.undo) for (const folder of change.made_folders) await disk.ensureFolder(absolute(folder))
    const current = await disk.read(path)
    if (!current) {
      plan.untouchable.add(path)
      continue
    }
    const occupied =
      current.type === 'directory' && step.before.type !== 'directory' && !(await disk.isEmptyFolder(path))
    if (occupied) plan.occupied.add(path)
    // Its folder was all that the change made. Anything else cannot come back while the folder is in the way.
    if (occupied && step.before.type !== 'absent') continue

    const reverted: Reverted = occupied ? { state: current } : await revert(step, current, contents)
    const state = (lastAt.get(change.path) === change.id && outcomes?.get(change.path)) || reverted.state
    if (reverted.conflict) plan.conflicts.set(path, reverted.conflict)
    if (reverted.merged) plan.merged.add(path)
    plan.steps.set(change.id, { before: current, after: state })
    await disk.set(path, state)

    if (state.type !== 'absent') continue
    for (let up = dirname(path); madeFolders.has(up) && (await disk.isEmptyFolder(up)); up = dirname(up)) {
      await disk.set(up, NOTHING)
    }
  }
  return { ...plan, writes: disk.writes() }
}

/** Folders that undone changes made, and that go as soon as an undo leaves them empty. */
function foldersToTidy(changes: StoredChange[], all: StoredChange[]): string[] {
  if (changes.some(({ undo }) => undo)) return []
  const undone = all.filter(({ undo }) => undo)
  const stayed = undone.filter(
    ({ step, undo }) => step.before.type === 'absent' && undo?.step.after.type === 'directory',
  )
  return [
    ...[...changes, ...undone].flatMap(({ made_folders }) => made_folders),
    ...stayed.map(({ path }) => path),
  ]
}
