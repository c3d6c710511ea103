import type { Scope as RequestScope } from '@shared/change-operations'
import type { Resolution, UndoResult } from '@shared/changes'
import { LoomError } from '../errors'
import type { Effect } from '../store/journal'
import type { Store } from '../store/store'
import { mapPaced } from '../workspace/pacer'
import { displayPath } from '../workspace/paths'
import { choicesFor, editedOutcomes, openConflicts, withoutKept } from './conflicts'
import { Contents } from './contents'
import type { Announce } from './family'
import type { Journal } from './journal'
import { noticeOf } from './notice'
import { type Plan, planReversal } from './plan'
import { describeDamage, filesOf, gapsIn, limitsOf, pathsOf } from './report'
import type { ScanClient } from './scan/client'
import { select } from './scope'
import type { Direction } from './select'
import type { Share } from './share'
import type { Snapshots } from './snapshots'

export interface UndoRequest extends RequestScope {
  dry_run: boolean
  resolutions: Resolution[]
}

export interface ReversalParts {
  store: Store
  journal: Journal
  snapshots: Snapshots
  scanner: ScanClient
  announce: Announce
}

/** Plans in full, stops at any conflict that the user has not settled, then writes all or nothing. */
export async function reverse(
  parts: ReversalParts,
  share: Share,
  direction: Direction,
  request: UndoRequest,
): Promise<UndoResult> {
  const { workspace } = share.top
  const selected = await select(parts.store, share, direction, request)
  const uncertain = pathsOf(selected.leftOut)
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
  const gaps = direction === 'undo' ? await gapsIn(parts.store, selected) : []
  const result = {
    changes: [...plan.steps.keys()],
    files: await filesOf(workspace, plan, changes),
    conflicts,
    uncertain,
    damaged,
    not_covered: [...limitsOf(workspace, plan, selected, damaged), ...gaps],
  }

  if (plan.steps.size === 0) return { ...result, status: 'nothing' }
  if (conflicts.length > 0) return { ...result, status: 'conflict' }
  if (request.dry_run) return { ...result, status: 'preview' }
  if (damaged.length > 0) {
    const wayOut = 'Leave those files out of the undo, or restore the snapshots from a backup.'
    throw new LoomError('storage', `${describeDamage(damaged)} No file was changed. ${wayOut}`)
  }

  await contents.save([...plan.steps.values(), ...plan.writes])
  const steps = await mapPaced(plan.steps, ([id, step]) => ({ id, step }))
  const notice = noticeOf(direction, steps.length, result.files)
  const effect: Effect =
    direction === 'undo'
      ? { type: 'undo', changes: steps, notice }
      : { type: 'redo', changes: steps.map(({ id }) => ({ id })), notice }
  await parts.journal.commit(share.top, plan.writes, effect)
  const calls = changes.filter(({ id }) => plan.steps.has(id)).map(({ call_id }) => call_id)
  await parts.announce(share.top.id, calls, notice)
  return { ...result, status: 'done' }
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
