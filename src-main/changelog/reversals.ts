import type { Scope as RequestScope } from '@shared/change-operations'
import type { Certainty, Resolution, UndoResult } from '@shared/changes'
import { allItems } from '@shared/page'
import { counted } from '@shared/words'
import { LoomError } from '../errors'
import type { StoredChange } from '../store/changes'
import type { Effect } from '../store/journal'
import type { Store } from '../store/store'
import { displayPath } from '../workspace/paths'
import { changePath, choicesFor, editedOutcomes, openConflicts, pathOrFolder, withoutKept } from './conflicts'
import { Contents } from './contents'
import { entryOf, kindOf } from './describe'
import { notCoveredBy, someOf } from './gaps'
import type { Journal, Target } from './journal'
import { noticeOf } from './notice'
import { type Plan, planReversal } from './plan'
import type { ScanClient } from './scan/client'
import { covers, type Direction, isInScope, type Scope, selectChanges, type Selection } from './select'
import type { Snapshots } from './snapshots'

export interface UndoRequest extends RequestScope {
  dry_run: boolean
  resolutions: Resolution[]
}

export interface Selected extends Selection {
  all: StoredChange[]
  scope: Scope
}

export interface ReversalParts {
  store: Store
  journal: Journal
  snapshots: Snapshots
  scanner: ScanClient
}

/** Plans in full, stops at any conflict that the user has not settled, then writes all or nothing. */
export async function reverse(
  parts: ReversalParts,
  session: Target,
  direction: Direction,
  request: UndoRequest,
): Promise<UndoResult> {
  const { workspace } = session
  const selected = await select(parts.store, session, direction, request)
  const uncertain = [...new Set(selected.leftOut.map(({ path }) => path))].sort()
  const madeFolders = selected.all.flatMap(({ made_folders }) => made_folders)
  const paths = [...selected.changes.map(({ path }) => path), ...uncertain]
  const choices = choicesFor(
    workspace,
    request.resolutions,
    new Set(paths.length > 0 ? [...paths, ...madeFolders] : []),
  )
  const changes = await withoutKept(workspace, selected.changes, choices)
  const contents = new Contents(parts)
  const planning = { workspace, changes, all: selected.all, contents, choices, leftOut: selected.leftOut }

  let plan = await planReversal(planning)
  const conflicts = await openConflicts(workspace, plan, choices, contents)
  const outcomes =
    conflicts.length === 0 ? await editedOutcomes(workspace, plan, choices, contents) : undefined
  if (outcomes?.size) plan = await planReversal({ ...planning, outcomes })
  const damaged = await damagedIn(parts, workspace, plan, contents)
  const gaps = direction === 'undo' ? await gapsIn(parts.store, session, selected) : []
  const result = {
    changes: [...plan.steps.keys()],
    files: filesOf(workspace, plan, changes),
    conflicts,
    uncertain,
    damaged,
    not_covered: [...limitsOf(workspace, plan, uncertain, damaged), ...gaps],
  }

  if (plan.steps.size === 0) return { ...result, status: 'nothing' }
  if (conflicts.length > 0) return { ...result, status: 'conflict' }
  if (request.dry_run) return { ...result, status: 'preview' }
  if (damaged.length > 0) {
    const wayOut = 'Leave those files out of the undo, or restore the snapshots from a backup.'
    throw new LoomError('storage', `${describeDamage(damaged)} No file was changed. ${wayOut}`)
  }

  await contents.save(
    [...plan.steps.values(), ...plan.writes].flatMap(({ before, after }) => [before, after]),
  )
  const steps = [...plan.steps].map(([id, step]) => ({ id, step }))
  const notice = noticeOf(direction, steps.length, result.files)
  const effect: Effect =
    direction === 'undo'
      ? { type: 'undo', changes: steps, notice }
      : { type: 'redo', changes: steps.map(({ id }) => ({ id })), notice }
  await parts.journal.commit(session, plan.writes, effect)
  return { ...result, status: 'done' }
}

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

async function gapsIn(store: Store, session: Target, { changes, scope }: Selected): Promise<string[]> {
  const watches = await allItems((query) => store.watches.list(session.id, query))
  const isWide = scope.change === undefined && scope.path === undefined
  return notCoveredBy(
    watches.filter((watch) =>
      isWide
        ? isInScope(watch, scope)
        : changes.some((change) => isInScope(change, { turn: watch.turn, call: watch.call_id })),
    ),
  )
}

/** Every copy is checked against its hash before the first file is touched. */
async function damagedIn(
  { scanner }: ReversalParts,
  workspace: string,
  { writes }: Plan,
  contents: Contents,
): Promise<string[]> {
  const restores = writes.flatMap(({ path, after }) =>
    after.type === 'file' && !contents.isAtHand(after.hash) ? { path, hash: after.hash } : [],
  )
  const hashes = [...new Set(restores.map(({ hash }) => hash))]
  const damaged = new Set(hashes.length > 0 ? await scanner.send({ type: 'find_damaged', hashes }) : [])
  return restores.filter(({ hash }) => damaged.has(hash)).map(({ path }) => displayPath(workspace, path))
}

function describeDamage(paths: string[]): string {
  return `The saved copy of ${someOf(paths)} is missing or damaged.`
}

function filesOf(workspace: string, plan: Plan, changes: StoredChange[]): UndoResult['files'] {
  const certainties = new Map<string, Certainty>()
  for (const { path, certainty } of changes) {
    if (certainty !== 'exact' && certainties.get(path) !== 'uncertain') certainties.set(path, certainty)
  }
  return plan.writes.map((write) => {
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

function limitsOf(workspace: string, plan: Plan, uncertain: string[], damaged: string[]): string[] {
  const shown = (paths: Set<string>): string => someOf([...paths].map((path) => displayPath(workspace, path)))
  const { occupied, untouchable } = plan
  return [
    occupied.size === 1 && `The folder ${shown(occupied)} stays, because other files are in it now.`,
    occupied.size > 1 && `The folders ${shown(occupied)} stay, because other files are in them now.`,
    untouchable.size > 0 &&
      `Left alone, since no copy can be kept of what is there now: ${shown(untouchable)}.`,
    uncertain.length > 0 &&
      `Uncertain changes to ${counted(uncertain.length, 'path')} are left out, since they may be yours: ${someOf(uncertain)}.`,
    damaged.length > 0 && describeDamage(damaged),
  ].filter((line) => line !== false)
}
