import { dirname, join, resolve } from 'node:path'
import type { Change, ChangeView, Resolution, UndoResult } from '@shared/changes'
import { allItems, type Page, type PageQuery } from '@shared/page'
import type { Log } from '../log'
import type { StoredChange, StoredStep } from '../store/changes'
import type { Effect } from '../store/journal'
import type { Store } from '../store/store'
import { ABSENT, type FileWrite, readState } from '../workspace/file-state'
import { displayPath } from '../workspace/paths'
import { choicesFor, openConflicts } from './conflicts'
import { contentOf, kindOf, toChange } from './describe'
import { Journal, type Target } from './journal'
import { noticeOf } from './notice'
import { type Plan, planReversal, type Reversal } from './plan'
import { type Direction, noSuchChange, type Scope, selectChanges } from './select'
import { Snapshots } from './snapshots'

export interface UndoRequest extends Scope {
  dry_run: boolean
  resolutions: Resolution[]
}

export type CallOrigin = Pick<StoredChange, 'turn' | 'call_id' | 'tool'>

/** Records what tools write, and takes it back. */
export class Changelog {
  private readonly store: Store
  private readonly snapshots: Snapshots
  private readonly journal: Journal

  constructor(store: Store, home: string, log: Log) {
    this.store = store
    this.snapshots = new Snapshots(join(home, 'snapshots'))
    this.journal = new Journal(store, this.snapshots, log)
  }

  record(session: Target, origin: CallOrigin, writes: FileWrite[]): Promise<void> {
    return this.journal.locked(session.workspace, async () => {
      const folders = await missingFolders(writes)
      const display = (path: string): string => displayPath(session.workspace, path)
      await this.journal.commit(session, [...folders, ...writes], (saved) => ({
        type: 'call',
        changes: saved.slice(folders.length).map(({ path, ...step }, index) => ({
          ...origin,
          path: display(path),
          step,
          made_folders: index === 0 ? folders.map((folder) => display(folder.path)) : [],
        })),
      }))
    })
  }

  /** Plans in full, stops at any conflict that the user has not settled, then writes all or nothing. */
  reverse(session: Target, direction: Direction, request: UndoRequest): Promise<UndoResult> {
    return this.journal.locked(session.workspace, async () => {
      const { workspace } = session
      const all = await allItems((query) => this.store.changes.list(session.id, query))
      const selected = selectChanges(all, direction, request)
      const choices = choicesFor(workspace, request.resolutions, selected)
      const changes = selected.filter(({ path }) => choices.get(path)?.choice !== 'keep')
      const plan = await this.plan(session, changes, all)
      const result = {
        ...describePlan(workspace, plan),
        conflicts: await openConflicts(workspace, plan, choices),
      }

      if (plan.steps.size === 0) return { ...result, status: 'nothing' }
      if (result.conflicts.length > 0) return { ...result, status: 'conflict' }
      if (request.dry_run) return { ...result, status: 'preview' }

      const steps: { id: number; step: StoredStep }[] = []
      for (const [id, step] of plan.steps) steps.push({ id, step: await this.snapshots.saveStep(step) })
      const notice = noticeOf(direction, steps.length, result.files)
      const effect: Effect =
        direction === 'undo'
          ? { type: 'undo', changes: steps, notice }
          : { type: 'redo', changes: steps.map(({ id }) => ({ id })), notice }
      await this.journal.commit(session, plan.writes, () => effect)
      return { ...result, status: 'done' }
    })
  }

  async list(sessionId: string, query: PageQuery): Promise<Page<Change>> {
    const page = await this.store.changes.list(sessionId, query)
    return { ...page, items: page.items.map(toChange) }
  }

  async view(sessionId: string, id: number): Promise<ChangeView> {
    const change = await this.store.changes.get(sessionId, id)
    if (!change) throw noSuchChange(id)
    const { before, after } = await this.snapshots.loadStep(change.step)
    return { change: toChange(change), before: await contentOf(before), after: await contentOf(after) }
  }

  /** Settles the writes that dead processes left half done. */
  async recover(): Promise<void> {
    for (const workspace of await this.store.journal.interruptedWorkspaces()) {
      await this.journal.locked(workspace, () => Promise.resolve())
    }
  }

  private async plan({ workspace }: Target, changes: StoredChange[], all: StoredChange[]): Promise<Plan> {
    const foldersOf = ({ made_folders }: StoredChange): string[] =>
      made_folders.map((path) => resolve(workspace, path))
    const reversals: Reversal[] = []
    for (const change of changes) {
      const { id, path, step, undo } = change
      // A redo is the undo of an undo.
      const latest = await this.snapshots.loadStep(undo?.step ?? step)
      reversals.push({
        changeId: id,
        path: resolve(workspace, path),
        folders: undo ? foldersOf(change) : [],
        ...latest,
      })
    }
    const undone = changes.some(({ undo }) => undo) ? [] : [...changes, ...all.filter(({ undo }) => undo)]
    return planReversal(reversals, new Set(undone.flatMap(foldersOf)))
  }
}

/** The parents that the writes need and do not make themselves, from the root down. */
async function missingFolders(writes: FileWrite[]): Promise<FileWrite[]> {
  const known = new Set(writes.map(({ path }) => path))
  const missing: string[] = []
  for (const { path } of writes.filter(({ after }) => after.type !== 'absent')) {
    for (let up = dirname(path); !known.has(up); up = dirname(up)) {
      known.add(up)
      if ((await readState(up)).type !== 'absent') break
      missing.push(up)
    }
  }
  missing.sort((a, b) => a.length - b.length)
  return missing.map((path) => ({ path, before: ABSENT, after: { type: 'directory' } }))
}

function describePlan(workspace: string, plan: Plan): Omit<UndoResult, 'status' | 'conflicts'> {
  return {
    changes: [...plan.steps.keys()],
    files: plan.writes.map((write) => ({
      path: displayPath(workspace, write.path),
      kind: kindOf(write),
      merged: plan.merged.has(write.path),
    })),
    not_covered: plan.occupied.map(
      (path) => `The folder ${displayPath(workspace, path)} stays, because other files are in it now.`,
    ),
  }
}
