import type { LeftOutReason } from '../../store/baselines'
import type { StoredState, StoredStep } from '../../store/changes'
import { ABSENT } from '../../workspace/file-state'
import { foldersAbove, sameState } from '../states'
import { type Known, sameStamp } from './walk'

/** Two looks at a workspace. */
export interface Comparison {
  known: ReadonlyMap<string, Known>
  updates: ReadonlyMap<string, Known | undefined>
  /** What Loom itself left at a path between the two. That is on record already. */
  ownWrites: ReadonlyMap<string, StoredState>
  /** The state of a file that has grown too large to be copied. What it held before can still come back. */
  outgrown(path: string): StoredState | undefined
  /** What was made before this time is not the call's work. */
  startedAt: number
}

export interface Difference extends StoredStep {
  path: string
}

export interface Differences {
  /** In an order in which they could have happened: removals from the leaves up, then the rest from the root. */
  steps: Difference[]
  /** Such as "node_modules (deleted)". */
  leftOut: Map<LeftOutReason, string[]>
}

export function entryNow({ known, updates }: Comparison, path: string): Known | undefined {
  return updates.has(path) ? updates.get(path) : known.get(path)
}

export function differencesOf(comparison: Comparison): Differences {
  const { known, updates, ownWrites } = comparison
  const arrivals = movedIntoView(comparison)
  const isUnseen = (path: string): boolean =>
    arrivals.has(path) || isLeftOut(known.get(path)) || isLeftOut(entryNow(comparison, path))
  const steps: Difference[] = []
  const leftOut = new Map<LeftOutReason, string[]>()

  for (const path of [...new Set([...updates.keys(), ...ownWrites.keys()])].sort(rootFirst)) {
    if (arrivals.has(path) || [...foldersAbove(path)].some(isUnseen)) continue
    const [then, now] = [known.get(path), entryNow(comparison, path)]
    const before = ownWrites.get(path) ?? then?.state ?? ABSENT
    const hasOutgrown =
      before.type === 'file' && now?.state.type === 'left_out' && now.state.reason === 'large'
    const after = (hasOutgrown ? comparison.outgrown(path) : undefined) ?? now?.state ?? ABSENT
    if (before.type !== 'left_out' && after.type !== 'left_out') {
      if (!sameState(before, after)) steps.push({ path, before, after })
    } else if (!ownWrites.has(path) && !(then && now && sameStamp(then, now))) {
      const [reason = 'unreadable'] = [after, before].flatMap((state) =>
        'reason' in state ? state.reason : [],
      )
      const paths = leftOut.get(reason) ?? []
      paths.push(`${path} (${then ? (now ? 'changed' : 'deleted') : 'created'})`)
      leftOut.set(reason, paths)
    }
  }
  const removals = steps.filter(({ after }) => after.type === 'absent').reverse()
  return { steps: [...removals, ...steps.filter(({ after }) => after.type !== 'absent')], leftOut }
}

/** After `mv .git old`, the files in `old` are not new, and an undo must not remove the only copy. */
function movedIntoView(comparison: Comparison): Set<string> {
  const { known, updates } = comparison
  const vanished = new Map<number, Known>()
  for (const [path, now] of updates) {
    const then = known.get(path)
    if (then && isLeftOut(then) && then.inode !== now?.inode) vanished.set(then.inode, then)
  }
  const arrivals = new Set<string>()
  for (const [path, now] of updates) {
    const then = now?.state.type === 'directory' && !known.has(path) ? vanished.get(now.inode) : undefined
    // An inode is soon used again, so it takes a second sign.
    if (then && (then.mtime === now?.mtime || (now?.born ?? Infinity) < comparison.startedAt))
      arrivals.add(path)
  }
  return arrivals
}

function isLeftOut(entry: Known | undefined): boolean {
  return entry?.state.type === 'left_out'
}

function rootFirst(a: string, b: string): number {
  return a === '.' || (b !== '.' && a < b) ? -1 : 1
}
