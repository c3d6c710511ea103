import { LoomError } from '../errors'
import type { StoredChange } from '../store/changes'

export type Direction = 'undo' | 'redo'

export interface Scope {
  change?: number
  turn?: number
}

/** The changes that a request means, in the order in which to take them. */
export function selectChanges(all: StoredChange[], direction: Direction, scope: Scope): StoredChange[] {
  const { change, turn } = scope
  if (change !== undefined && turn !== undefined) {
    throw new LoomError('invalid_input', 'Name a change or a turn, not both.')
  }
  if (change !== undefined && !all.some(({ id }) => id === change)) throw noSuchChange(change)

  const inScope = all.filter((each) => each.id === (change ?? each.id) && each.turn === (turn ?? each.turn))
  if (direction === 'undo') return inScope.filter(({ undo }) => undo === null).reverse()

  const undoOf = (each: StoredChange): number => each.undo?.operation ?? 0
  const undone = inScope
    .filter(({ undo }) => undo !== null)
    .sort((a, b) => undoOf(b) - undoOf(a) || a.id - b.id)
  const [latest] = undone
  if (!latest || change !== undefined || turn !== undefined) return undone
  return undone.filter((each) => undoOf(each) === undoOf(latest))
}

export function noSuchChange(id: number): LoomError {
  return new LoomError('not_found', `This session has no change ${id}. "loom changes" lists them.`)
}
