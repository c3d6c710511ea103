import type { StoredState, StoredStep } from '../store/changes'
import type { Contents } from './contents'
import { modeOf, sameContent } from './states'

const ONLY_COPY = 'This may be its only copy: it seems to come from a place that undo does not cover.'

export interface Reverted {
  /** In a conflict, the restored side wins here. */
  state: StoredState
  conflict?: string
  merged?: boolean
}

/** Takes one step back on what its path holds now. */
export async function revert(step: StoredStep, current: StoredState, contents: Contents): Promise<Reverted> {
  const { before, after } = step
  const withMode = (state: StoredState): StoredState =>
    state.type === current.type && (state.type === 'file' || state.type === 'directory')
      ? { ...state, mode: revertMode(step, current) }
      : state
  if (sameContent(before, after) || sameContent(current, before)) return { state: withMode(current) }
  const restored = withMode(before)
  if (sameContent(current, after)) return { state: restored, conflict: step.only_copy && ONLY_COPY }

  if (restored.type === 'file' && after.type === 'file' && current.type === 'file') {
    const [base, mine, theirs] = await Promise.all(
      [after, current, restored].map(({ hash }) => contents.read(hash)),
    )
    // The damaged copy is reported for what it is, once the plan is whole.
    if (!theirs) return { state: restored }
    if (!base)
      return { state: restored, conflict: 'It was changed later, and the copy to merge against is missing.' }
    const merge = mine && (await contents.merge(base, mine, theirs))
    if (merge) {
      const state = await contents.draft(merge.value, restored.mode)
      return merge.conflict
        ? { state, conflict: 'The same lines were edited later.' }
        : { state, merged: true }
    }
  }
  return { state: restored, conflict: reasonFor(step, current) }
}

/** Only the bits that the step changed go back. The others are the user's. */
function revertMode({ before, after }: StoredStep, current: StoredState): number | undefined {
  const [from, to, now] = [before, after, current].map(modeOf)
  const isComparable = before.type === after.type && after.type === current.type
  if (!isComparable || from === undefined || to === undefined || now === undefined) return now
  return (now & ~(from ^ to)) | (from & (from ^ to))
}

function reasonFor({ before, after }: StoredStep, current: StoredState): string {
  if (current.type === 'absent') return 'It was deleted or moved later.'
  if (after.type === 'absent') return 'Something else has this name now.'
  if (before.type === 'absent') return 'It was edited after it was created, and restoring deletes it.'
  return 'It was changed later, and is not text that can be merged.'
}
