import type { Scope } from '@shared/change-operations'
import type { Change, UndoResult } from '@shared/changes'
import { allItems } from '@shared/page'
import { create } from 'zustand'
import { messageOf } from '@shared/words'
import { call, hasCode } from '../client/call'
import { forgetSession } from '../sessions/store'
import { showError } from '../ui/errors'
import { groupChanges, type Groups } from './groups'

export interface Reversal {
  action: 'undo' | 'redo'
  scope: Scope
}

export interface PreviewOptions {
  title?: string
  confirmLabel?: string
  /** The paths that start unticked. */
  kept?: ReadonlySet<string>
}

export interface Preview extends Reversal, PreviewOptions {
  id: number
  resolve(applied: boolean): void
}

export interface Applied {
  result: UndoResult
  /** The paths that the user left out. */
  kept?: ReadonlySet<string>
}

export type Outcome = Reversal & (Applied | { error: string })

/** The net diff of all changes or of one subtask's, open at `path`. */
export interface Review {
  path?: string
  subtask?: string
}

/** One turn's files, open at `path`. */
export interface ViewedTurn {
  turn: number
  path?: string
}

interface ChangesState {
  sessionId: string | null
  /** Null until they have loaded. */
  changes: Change[] | null
  groups: Groups
  error: string | null
  /** The undo or redo that is under way, also if its session has been left. */
  reversing: Reversal['action'] | null
  viewedId: number | null
  viewedTurn: ViewedTurn | null
  preview: Preview | null
  /** Null while the review is closed. */
  review: Review | null
  outcome: Outcome | null
}

const NOTHING: ChangesState = {
  sessionId: null,
  changes: null,
  groups: groupChanges([], []),
  error: null,
  reversing: null,
  viewedId: null,
  viewedTurn: null,
  preview: null,
  review: null,
  outcome: null,
}

export const useChanges = create<ChangesState>(() => NOTHING)

let latestLoad = 0
let latestPreview = 0

export function showChangesOf(sessionId: string | null): void {
  const { preview, reversing } = useChanges.getState()
  preview?.resolve(false)
  useChanges.setState({ ...NOTHING, sessionId, reversing })
  void loadChanges()
}

export async function loadChanges(): Promise<void> {
  const load = ++latestLoad
  const { sessionId: session_id } = useChanges.getState()
  if (session_id === null) return
  try {
    // A long list takes many pages, so a load that a newer one has overtaken stops asking.
    const changes = await allItems<Change>(async (page) =>
      load === latestLoad ? call('changes.list', { session_id, ...page }) : { items: [], next_cursor: null },
    )
    if (load !== latestLoad) return
    // Asked second, so that each change finds its call.
    const calls = await allItems((page) => call('changes.calls', { session_id, ...page }))
    if (load === latestLoad)
      useChanges.setState({ changes, groups: groupChanges(changes, calls), error: null })
  } catch (error) {
    if (hasCode(error, 'not_found')) forgetSession(session_id)
    else if (load === latestLoad) useChanges.setState({ error: messageOf(error) })
  }
}

export function viewChange(viewedId: number | null): void {
  useChanges.setState({ viewedId })
}

export function viewTurn(viewedTurn: ViewedTurn | null): void {
  // The dialog shows an outcome, which must be one of its own.
  useChanges.setState((state) => ({ viewedTurn, outcome: state.viewedTurn ? state.outcome : null }))
}

export function setReview(review: Review | null): void {
  useChanges.setState({ review })
}

export function dismissOutcome(): void {
  useChanges.setState({ outcome: null })
}

/** Resolves true once the undo was applied or there was nothing to undo, and false if the user cancels. */
export function previewUndo(scope: Scope, options?: PreviewOptions): Promise<boolean> {
  return openPreview({ action: 'undo', scope }, options)
}

export function openPreview({ action, scope }: Reversal, options?: PreviewOptions): Promise<boolean> {
  const { sessionId, preview } = useChanges.getState()
  if (sessionId === null) return Promise.resolve(true)
  preview?.resolve(false)
  return new Promise((resolve) => {
    useChanges.setState({
      preview: { id: ++latestPreview, action, scope, ...options, resolve },
      viewedId: null,
    })
  })
}

/** With nothing applied, the user has cancelled. */
export function closePreview(preview: Preview, applied?: Applied): void {
  if (useChanges.getState().preview !== preview) return
  const { action, scope } = preview
  useChanges.setState({ preview: null, ...(applied && { outcome: { action, scope, ...applied } }) })
  preview.resolve(applied !== undefined)
  if (applied?.result.status === 'done') void loadChanges()
}

/** Undoes or redoes at once. Where the user has to choose first, nothing changes and the preview opens. */
export async function reverse({ action, scope }: Reversal): Promise<void> {
  const { sessionId, reversing } = useChanges.getState()
  if (sessionId === null || reversing) return
  useChanges.setState({ reversing: action, outcome: null })
  const answer = await call(`changes.${action}`, { session_id: sessionId, ...scope }).then(
    (result) => ({ result }),
    (error) => ({ error: messageOf(error) }),
  )
  const mustChoose = 'result' in answer && needsChoices(answer.result)
  if (useChanges.getState().sessionId !== sessionId) {
    const subject = `The ${action} in the session that you left`
    if ('error' in answer) showError(`${subject} failed. ${answer.error}`)
    if (mustChoose)
      showError(`${subject} changed nothing, as it needs your choice. Go back and ${action} again.`)
  } else if (mustChoose) void openPreview({ action, scope })
  else {
    useChanges.setState({ outcome: { action, scope, ...answer }, viewedId: null })
    await loadChanges()
  }
  useChanges.setState({ reversing: null })
}

function needsChoices({ status, uncertain }: UndoResult): boolean {
  return status === 'conflict' || (status === 'nothing' && uncertain.length > 0)
}
