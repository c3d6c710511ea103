import { z } from 'zod'
import {
  Change,
  ChangeView,
  MAX_NET_PATHS,
  NetChange,
  PathDiff,
  Resolution,
  UndoResult,
  WatchedCall,
} from './changes'
import { Empty, InSession, InTask, operation, Path } from './operation'
import { MAX_PAGE, PageQuery, pageOf, WholeNumber } from './page'
import { Freed, SnapshotStatus, SnapshotUsage } from './snapshots'

/** A subtask's id: all its attempts, with their sub-agents and check commands. */
const OfSubtask = z.object({ subtask: z.string().optional() })

/** Each field narrows the choice. With none, an undo takes the whole session, and a redo the latest undo. */
export const Scope = OfSubtask.extend({
  change: z.number().int().optional(),
  turn: z.number().int().optional(),
  /** A call's id: what it changed, and what a sub-agent or a task that it started did. */
  call: z.string().optional(),
  /** A message's `seq`: all that was changed after it. */
  since: z.number().int().optional(),
  /** With a final `/`, also all that is in that folder. The same holds for the path of a resolution. */
  path: Path.optional(),
  /** True for all uncertain changes, or the paths of those to take. Naming one by `change` also takes it. */
  include_uncertain: z.union([z.boolean(), z.array(Path)]).optional(),
})
export type Scope = z.infer<typeof Scope>

const Listing = { ...OfSubtask.shape, ...PageQuery.shape }
const Reversal = {
  ...Scope.shape,
  dry_run: z.boolean().default(false),
  resolutions: z.array(Resolution).default([]),
}
const Comparison = { ...Scope.shape, path: Path, direction: z.enum(['undo', 'redo']).default('undo') }

/** A session's changes include those of all sessions below it, and any session of a family can be asked. */
export const changeOperations = {
  /** Oldest first. */
  'changes.list': operation('GET /sessions/:session_id/changes', InSession.extend(Listing), pageOf(Change)),
  'changes.view': operation(
    'GET /sessions/:session_id/changes/:id',
    InSession.extend({ id: WholeNumber }),
    ChangeView,
  ),
  /** Changes nothing. Each entry of `changes` has the ids of one path's changes, oldest first, and gets one item. */
  'changes.net': operation(
    'POST /sessions/:session_id/net-changes',
    InSession.extend({ changes: z.array(z.array(z.number().int()).min(1).max(MAX_PAGE)).max(MAX_NET_PATHS) }),
    z.object({ items: z.array(NetChange) }),
  ),
  /** Oldest first. */
  'changes.calls': operation(
    'GET /sessions/:session_id/watched-calls',
    InSession.extend(Listing),
    pageOf(WatchedCall),
  ),
  'changes.undo': operation('POST /sessions/:session_id/undo', InSession.extend(Reversal), UndoResult),
  'changes.redo': operation('POST /sessions/:session_id/redo', InSession.extend(Reversal), UndoResult),
  /** Changes nothing. With no scope but `path`, it is the session's net diff of that path. */
  'changes.diff': operation('POST /sessions/:session_id/diff', InSession.extend(Comparison), PathDiff),
  /** Reverts one hunk of a net diff, by its index. That is a change of the tool `review`, which can be undone. */
  'changes.revert_hunk': operation(
    'POST /sessions/:session_id/revert-hunk',
    InSession.extend({
      ...OfSubtask.shape,
      path: Path,
      hunk: z.number().int().min(0),
      fingerprint: z.string(),
    }),
    Empty,
  ),

  /** These five do for a task what their namesakes do for a session. */
  'task_changes.list': operation('GET /tasks/:task_id/changes', InTask.extend(Listing), pageOf(Change)),
  'task_changes.view': operation(
    'GET /tasks/:task_id/changes/:id',
    InTask.extend({ id: WholeNumber }),
    ChangeView,
  ),
  'task_changes.undo': operation('POST /tasks/:task_id/undo', InTask.extend(Reversal), UndoResult),
  'task_changes.redo': operation('POST /tasks/:task_id/redo', InTask.extend(Reversal), UndoResult),
  'task_changes.diff': operation('POST /tasks/:task_id/diff', InTask.extend(Comparison), PathDiff),

  'snapshots.status': operation('GET /snapshots/status', z.object({ workspace: Path }), SnapshotStatus),
  'snapshots.usage': operation('GET /snapshots', Empty, SnapshotUsage),
  /** Removes each copy that no undo needs. The next turn in a workspace takes its snapshot anew. */
  'snapshots.collect': operation('POST /snapshots/collect', Empty, Freed),
}
