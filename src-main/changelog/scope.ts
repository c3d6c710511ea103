import type { Scope as RequestScope } from '@shared/change-operations'
import { allItems } from '@shared/page'
import { LoomError } from '../errors'
import type { StoredChange } from '../store/changes'
import type { Store } from '../store/store'
import { changePath, pathOrFolder } from './conflicts'
import type { Target } from './journal'
import { covers, type Direction, type Scope, selectChanges, type Selection } from './select'

export interface Selected extends Selection {
  all: StoredChange[]
  scope: Scope
}

/** Reads a session's changes, and picks those that a request names. A name that fits none is refused. */
export async function select(
  store: Store,
  { id, workspace }: Target,
  direction: Direction,
  request: RequestScope,
): Promise<Selected> {
  const { change, turn, call, since, path, include_uncertain: uncertain } = request
  const all = await allItems((query) => store.changes.list(id, query))
  const scope: Scope = {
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
    !all.some(({ call_id }) => call_id === call)
  ) {
    throw new LoomError(
      'not_found',
      `No call "${call}" has run in this session. "loom changes --json" gives their ids.`,
    )
  }
  if (path !== undefined && !all.some((each) => covers(scope.path ?? '', each.path))) {
    throw new LoomError(
      'not_found',
      `This session has no change to ${changePath(workspace, path)}. "loom changes" lists them.`,
    )
  }
  return { ...selectChanges(all, direction, scope), all, scope }
}
