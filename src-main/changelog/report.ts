import { type Certainty, GUESSED, type UndoResult } from '@shared/changes'
import { allItems } from '@shared/page'
import { counted, someOf } from '@shared/words'
import type { StoredChange } from '../store/changes'
import type { Store } from '../store/store'
import type { Watch } from '../store/watches'
import { mapPaced } from '../workspace/pacer'
import { displayPath } from '../workspace/paths'
import { entryOf, kindOf } from './describe'
import { notCoveredBy } from './gaps'
import type { Plan } from './plan'
import type { Selected } from './scope'
import { isContested, isInScope } from './select'

/** What the commands within an undo's scope did that it cannot take back. */
export async function gapsIn(store: Store, { changes, scope }: Selected): Promise<string[]> {
  const watches = await allItems((query) => store.watches.list(scope.share.top.id, query))
  const isWide = scope.change === undefined && scope.path === undefined
  const isTaken = (watch: Watch): boolean =>
    isWide
      ? isInScope(watch, scope)
      : changes.some((change) => change.turn === watch.turn && change.call_id === watch.call_id)
  // Whose change it was does not matter to an undo of them all.
  const splitsGuess = watches.some((watch) => watch.gaps.includes(GUESSED) && !isTaken(watch))
  return notCoveredBy(watches.filter(isTaken)).filter((gap) => splitsGuess || gap !== GUESSED)
}

export function pathsOf(changes: StoredChange[]): string[] {
  return [...new Set(changes.map(({ path }) => path))].sort()
}

export function describeDamage(paths: string[]): string {
  return `The saved copy of ${someOf(paths)} is missing or damaged.`
}

export function filesOf(
  workspace: string,
  plan: Plan,
  changes: StoredChange[],
): Promise<UndoResult['files']> {
  const certainties = new Map<string, Certainty>()
  for (const { path, certainty } of changes) {
    if (certainty !== 'exact' && certainties.get(path) !== 'uncertain') certainties.set(path, certainty)
  }
  return mapPaced(plan.writes, (write) => {
    const path = displayPath(workspace, write.path)
    const certainty = certainties.get(path) ?? 'exact'
    return {
      path,
      kind: kindOf(write),
      entry: entryOf(write),
      merged: plan.merged.has(write.path),
      certainty,
    }
  })
}

export function limitsOf(
  workspace: string,
  plan: Plan,
  { leftOut, scope }: Selected,
  damaged: string[],
): string[] {
  const uncertain = pathsOf(leftOut.filter(({ certainty }) => certainty === 'uncertain'))
  const contested = pathsOf(leftOut.filter((change) => isContested(change, scope)))
  const shown = (paths: Set<string>): string => someOf([...paths].map((path) => displayPath(workspace, path)))
  const { occupied, untouchable } = plan
  return [
    occupied.size === 1 && `The folder ${shown(occupied)} stays, because other files are in it now.`,
    occupied.size > 1 && `The folders ${shown(occupied)} stay, because other files are in them now.`,
    untouchable.size > 0 &&
      `Left alone, since no copy can be kept of what is there now: ${shown(untouchable)}.`,
    uncertain.length > 0 &&
      `Uncertain changes to ${counted(uncertain.length, 'path')} are left out, since they may be yours: ${someOf(uncertain)}.`,
    contested.length > 0 &&
      `Changes to ${counted(contested.length, 'path')} are left out, since a command outside this undo ran at the same time and may have made them: ${someOf(contested)}.`,
    damaged.length > 0 && describeDamage(damaged),
  ].filter((line) => line !== false)
}
