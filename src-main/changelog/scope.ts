import type { Scope as RequestScope } from '@shared/change-operations'
import { isFromCall } from '@shared/change-origin'
import { allItems } from '@shared/page'
import { LoomError } from '../errors'
import type { StoredChange } from '../store/changes'
import type { Store } from '../store/store'
import { changePath, pathOrFolder } from './conflicts'
import { covers, type Direction, mayBeOf, type Scope, selectChanges, type Selection } from './select'
import type { Share } from './share'

export interface Selected extends Selection {
  /** Of the whole family. */
  all: StoredChange[]
  scope: Scope
}

/** Reads a session's changes, and picks those that a request names. A name that fits none is refused. */
export async function select(
  store: Store,
  share: Share,
  direction: Direction,
  request: RequestScope,
): Promise<Selected> {
  const { id, top } = share
  const { workspace } = top
  const { subtask, change, turn, call, since, path, include_uncertain: uncertain } = request
  const all = await allItems((query) => store.changes.list(top.id, query))
  const own = all.filter((each) => mayBeOf(share, each))
  const scope: Scope = {
    share,
    subtask,
    change,
    turn,
    call,
    since: since === undefined ? undefined : await store.changes.momentOf(id, since),
    path: path === undefined ? undefined : pathOrFolder(workspace, path),
    uncertain: Array.isArray(uncertain)
      ? new Set(uncertain.map((each) => changePath(workspace, each)))
      : uncertain,
  }
  if (
    call !== undefined &&
    !(await store.calls.wasStarted(id, call)) &&
    !own.some((each) => isFromCall(share.originOf(each).call_id, call))
  ) {
    throw new LoomError(
      'not_found',
      `No call "${call}" has run in this session. "loom changes --json" gives their ids.`,
    )
  }
  if (path !== undefined && !own.some((each) => covers(scope.path ?? '', each.path))) {
    throw new LoomError(
      'not_found',
      `This ${subtask === undefined ? 'session' : 'subtask'} has no change to ${changePath(workspace, path)}. "loom changes" lists them.`,
    )
  }
  return { ...(await selectChanges(all, direction, scope)), all, scope }
}
