import { createHash } from 'node:crypto'
import { resolve } from 'node:path'
import type { StoredChange, StoredState, UndoStep } from '../store/changes'
import type { StoredWrite } from '../store/journal'
import { ABSENT } from '../workspace/file-state'
import { mapPaced, Pacer } from '../workspace/pacer'
import type { Contents } from './contents'
import { deferredUndos, tidiness } from './leftovers'
import { Overlay } from './overlay'
import { revert, type Reverted } from './revert'
import { stepToReverse } from './select'
import { foldersAbove, sameContent, sameState } from './states'

const EMPTY_HASH = createHash('sha256').digest('hex')

export interface Plan {
  /** Conflicts are settled here in favour of the restored side, so apply this only with the user's consent. */
  writes: StoredWrite[]
  /** What taking back each change does to its path. */
  steps: Map<number, UndoStep>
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
  /** Changes in the same scope that stay, without the user having said so. */
  leftOut?: StoredChange[]
  /** The user's choices by path. A folder that they keep is not tidied away. */
  choices?: ReadonlyMap<string, unknown>
  /** What the user wants at a path in the end, by the path of the change. */
  outcomes?: ReadonlyMap<string, StoredState>
}

/** Takes the changes back on the files as they are now. Nothing is written. */
export async function planReversal({
  workspace,
  changes,
  all,
  contents,
  choices,
  leftOut = [],
  outcomes,
}: PlanRequest): Promise<Plan> {
  const absolute = (path: string): string => resolve(workspace, path)
  const disk = new Overlay(new Set(await mapPaced(changes, ({ path }) => absolute(path))), contents)
  await disk.readAhead()
  const goesWith = tidiness(changes, all)
  const furtherBack = deferredUndos(all)
  const lastAt = new Map(changes.map(({ path, id }) => [path, id]))
  const plan: Plan = {
    writes: [],
    steps: new Map(),
    conflicts: new Map(),
    merged: new Set(),
    occupied: new Set(),
    untouchable: new Set(),
  }

  const pacer = new Pacer()
  for (const change of changes) {
    if (pacer.due) await pacer.rest()
    const path = absolute(change.path)
    const step = stepToReverse(change)
    for (const folder of change.undo?.step.emptied ?? [])
      await disk.ensureFolder(absolute(folder.path), folder.state)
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
    const typed = lastAt.get(change.path) === change.id ? outcomes?.get(change.path) : undefined
    const state =
      typed ??
      (change.undo || sameState(current, reverted.state)
        ? reverted.state
        : furtherBack(change, reverted.state, current))
    if (reverted.conflict) plan.conflicts.set(path, reverted.conflict)
    if (reverted.merged) plan.merged.add(path)
    await disk.set(path, state)

    const emptied: UndoStep['emptied'] = []
    for (const folder of state.type === 'absent' && !change.undo ? foldersAbove(change.path) : []) {
      if (!goesWith(folder, change) || choices?.has(folder) || !(await disk.isEmptyFolder(absolute(folder))))
        break
      emptied.unshift({ path: folder, state: (await disk.read(absolute(folder))) ?? ABSENT })
      await disk.set(absolute(folder), ABSENT)
    }
    plan.steps.set(change.id, { before: current, after: state, ...(emptied.length > 0 && { emptied }) })
  }
  await pacer.rest()
  plan.writes = disk.writes()
  await pacer.rest()
  const staying = [...changes.filter(({ id }) => !plan.steps.has(id)), ...leftOut]
  for (const [path, reason] of halfMoves(plan.writes, staying)) plan.conflicts.set(path, reason)
  return plan
}

/** The writes that remove a content whose old place cannot be restored, so that it would be in neither. */
function halfMoves(writes: StoredWrite[], staying: StoredChange[]): [path: string, reason: string][] {
  const origins = new Map<string, string>()
  for (const change of staying) {
    const { before } = stepToReverse(change)
    if (before.type === 'file' && before.hash !== EMPTY_HASH) origins.set(before.hash, change.path)
  }
  return writes.flatMap(({ path, before, after }) => {
    const origin = before.type === 'file' && !sameContent(before, after) && origins.get(before.hash)
    return origin ? [[path, `It holds what ${origin} held, which this does not bring back.`]] : []
  })
}
