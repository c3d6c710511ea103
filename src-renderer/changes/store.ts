import type { Change, Conflict, Resolution, UndoResult } from '@shared/changes'
import { allItems } from '@shared/page'
import { create } from 'zustand'
import { messageOf } from '@shared/words'
import { call } from '../client/call'
import { showError } from '../ui/errors'

export interface Reversal {
  action: 'undo' | 'redo'
  scope: { change: number } | { turn: number }
}

export interface PendingConflict {
  reversal: Reversal
  conflicts: Conflict[]
  /** What the user has chosen for the conflicts of earlier attempts. */
  resolutions: Resolution[]
  /** The paths that changed again after the user had chosen for them. */
  moved: string[]
}

interface ChangesState {
  sessionId: string | null
  /** Null until they have loaded. */
  changes: Change[] | null
  error: string | null
  reversing: boolean
  viewedId: number | null
  conflict: PendingConflict | null
  outcome: { action: Reversal['action']; result: UndoResult } | null
}

const NOTHING: ChangesState = {
  sessionId: null,
  changes: null,
  error: null,
  reversing: false,
  viewedId: null,
  conflict: null,
  outcome: null,
}

export const useChanges = create<ChangesState>(() => NOTHING)

let latestLoad = 0

export function showChangesOf(sessionId: string | null): void {
  useChanges.setState({ ...NOTHING, sessionId })
  void loadChanges()
}

export async function loadChanges(): Promise<void> {
  const load = ++latestLoad
  const { sessionId } = useChanges.getState()
  if (sessionId === null) return
  try {
    const changes = await allItems((page) => call('changes.list', { session_id: sessionId, ...page }))
    if (load === latestLoad) useChanges.setState({ changes, error: null })
  } catch (error) {
    if (load === latestLoad) useChanges.setState({ error: messageOf(error) })
  }
}

export function viewChange(viewedId: number | null): void {
  useChanges.setState({ viewedId })
}

export function dropConflict(): void {
  useChanges.setState({ conflict: null })
}

function pendingConflict(reversal: Reversal, conflicts: Conflict[], sent: Resolution[]): PendingConflict {
  const isOutdated = ({ path }: Resolution): boolean => conflicts.some((conflict) => conflict.path === path)
  return {
    reversal,
    conflicts,
    resolutions: sent.filter((resolution) => !isOutdated(resolution)),
    moved: sent.filter(isOutdated).map(({ path }) => path),
  }
}

/** Undoes or redoes. A conflict changes nothing, and waits for the user's choices. */
export async function reverse(reversal: Reversal, resolutions: Resolution[] = []): Promise<void> {
  const { sessionId, reversing } = useChanges.getState()
  if (sessionId === null || reversing) return
  const { action, scope } = reversal
  useChanges.setState({ reversing: true, outcome: null })
  try {
    const result = await call(`changes.${action}`, { session_id: sessionId, ...scope, resolutions })
    if (useChanges.getState().sessionId !== sessionId) return
    const { status, conflicts } = result
    if (status === 'conflict')
      useChanges.setState({ conflict: pendingConflict(reversal, conflicts, resolutions) })
    else useChanges.setState({ conflict: null, outcome: { action, result } })
    viewChange(null)
    await loadChanges()
  } catch (error) {
    showError(error)
  } finally {
    useChanges.setState({ reversing: false })
  }
}
