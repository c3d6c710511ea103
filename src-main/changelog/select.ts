import { setImmediate as nextTurn } from 'node:timers/promises'
import { isFromCall, REVIEW } from '@shared/change-origin'
import { LoomError } from '../errors'
import type { CallOrigin, Moment, StoredChange } from '../store/changes'
import { mapPaced } from '../workspace/pacer'
import { holds, type Share } from './share'
import { foldersAbove } from './states'

export type Direction = 'undo' | 'redo'

export interface Scope {
  share: Share
  subtask?: string
  change?: number
  turn?: number
  call?: string
  since?: Moment
  path?: string
  /** True for all. */
  uncertain?: boolean | ReadonlySet<string>
}

export interface Selection {
  /** In the order in which to take them. */
  changes: StoredChange[]
  /** The uncertain and the contested changes that were not chosen. */
  leftOut: StoredChange[]
}

/** The changes that a request means. With a large undo, each stretch between two pauses is long enough by itself. */
export async function selectChanges(
  all: StoredChange[],
  direction: Direction,
  scope: Scope,
): Promise<Selection> {
  const { share, change, path, uncertain = false } = scope
  if (change !== undefined && scope.turn !== undefined) {
    throw new LoomError('invalid_input', 'Name a change or a turn, not both.')
  }
  if (change !== undefined && !all.some((each) => each.id === change && mayBeOf(share, each)))
    throw noSuchChange(change)

  await nextTurn()
  const open = all.filter(({ undo }) => (undo === null) === (direction === 'undo'))
  const ordered =
    direction === 'undo' ? open.reverse() : open.sort((a, b) => undoOf(b) - undoOf(a) || a.id - b.id)
  const isNarrowed = [change, scope.subtask, scope.turn, scope.call, scope.since].some(
    (field) => field !== undefined,
  )
  const matching = ordered.filter(
    (each) =>
      callsBehind(each).some((call) => isInScope(call, scope)) &&
      each.id === (change ?? each.id) &&
      (path === undefined || covers(path, each.path)),
  )
  const inScope = isNarrowed ? matching : matching.filter((each) => undoOf(each) === undoOf(matching[0]))

  await nextTurn()
  const isWanted = (each: StoredChange): boolean =>
    (each.certainty !== 'uncertain' && !isContested(each, scope)) ||
    uncertain === true ||
    (uncertain !== false && uncertain.has(each.path))
  const isPlain = direction === 'redo' || change !== undefined
  const chosen = new Set(isPlain ? inScope : inScope.filter((each) => each.tool !== REVIEW && isWanted(each)))
  await nextTurn()
  for (const each of [...reviewsOf(chosen, all), ...(await foldersOf(chosen, ordered))]) chosen.add(each)
  await nextTurn()
  const leftOut = inScope.filter((each) => !chosen.has(each) && each.tool !== REVIEW)
  return {
    changes: ordered.filter((each) => chosen.has(each)),
    leftOut,
  }
}

/** Whether it may be the work of a call in the scope, and as well that of one outside. */
export function isContested(change: StoredChange, scope: Scope): boolean {
  return change.step.rivals !== undefined && !callsBehind(change).every((call) => isInScope(call, scope))
}

export function mayBeOf(share: Share, change: StoredChange): boolean {
  return callsBehind(change).some((call) => holds(share, call))
}

/** A path that ends in `/` stands for all that is in that folder, too. */
export function covers(given: string, path: string): boolean {
  return given === path || (given.endsWith('/') && (given === './' || `${path}/`.startsWith(given)))
}

export function isInScope(recorded: CallOrigin, { share, turn, call, since }: Scope): boolean {
  if (!holds(share, recorded)) return false
  const origin = share.originOf(recorded)
  const isFrom = (each: string): boolean => isFromCall(origin.call_id, each)
  if (origin.turn !== (turn ?? origin.turn) || (call !== undefined && !isFrom(call))) return false
  if (!since) return true
  return origin.turn === since.turn ? !since.earlierCalls.some(isFrom) : origin.turn > since.turn
}

/** A redo is the undo of an undo. */
export function stepToReverse(change: StoredChange): StoredChange['step'] {
  return change.undo?.step ?? change.step
}

export function noSuchChange(id: number): LoomError {
  return new LoomError('not_found', `This session has no change ${id}. "loom changes" lists them.`)
}

function callsBehind(change: StoredChange): CallOrigin[] {
  return [change, ...(change.step.rivals ?? [])]
}

function undoOf(change: StoredChange | undefined): number {
  return change?.undo?.operation ?? 0
}

/**
 * A reverted hunk is undone along with all that the model did to its file before, and redone along with that.
 * Any other undo treats it as the user's own edit, since undoing it alone would bring the model's lines back.
 */
function reviewsOf(chosen: ReadonlySet<StoredChange>, all: StoredChange[]): StoredChange[] {
  return all.filter((review) => {
    if (review.tool !== REVIEW) return false
    const earlier = all.filter(
      ({ id, path, tool }) => path === review.path && id < review.id && tool !== REVIEW,
    )
    return earlier.every((each) => chosen.has(each) && undoOf(each) === undoOf(review))
  })
}

/** A path that comes back needs its folders, so the changes that took those away are reversed too. */
async function foldersOf(
  chosen: ReadonlySet<StoredChange>,
  ordered: StoredChange[],
): Promise<StoredChange[]> {
  const latest = new Map(await mapPaced(ordered.toReversed(), (change) => [change.path, change] as const))
  const returning = [...chosen].filter((change) => stepToReverse(change).before.type !== 'absent')
  const parents = new Set(await mapPaced(returning, ({ path }) => foldersAbove(path).next().value))
  return [...new Set([...parents].flatMap((folder) => (folder ? [folder, ...foldersAbove(folder)] : [])))]
    .flatMap((folder) => latest.get(folder) ?? [])
    .filter(
      (change) =>
        stepToReverse(change).before.type === 'directory' && stepToReverse(change).after.type !== 'directory',
    )
}
