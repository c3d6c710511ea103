import { writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import type { Change, ChangeView, NetChange, PathDiff, UndoResult, WatchedCall } from '@shared/changes'
import type { Notice } from '@shared/messages'
import type { Page } from '@shared/page'
import type { SnapshotUsage } from '@shared/snapshots'
import type { SnapshotLimits } from '../config/schema'
import type { Log } from '../log'
import type { CallOrigin } from '../store/changes'
import type { Store } from '../store/store'
import { EVERY_WORKSPACE } from '../store/workspace-locks'
import { type FileWrite, statIfPresent } from '../workspace/file-state'
import { Family } from './family'
import type { StatusListener } from './first-snapshots'
import { Journal, type Target } from './journal'
import { listChanges, type ListQuery, listWatchedCalls, viewChange } from './listing'
import { netChanges } from './net'
import { applyUnrecorded, recordWrites } from './record'
import { type ReversalParts, reverse, type UndoRequest } from './reversals'
import { diffPath, type DiffRequest, type HunkRequest, revertHunk } from './review'
import { ScanClient } from './scan/client'
import type { Direction } from './select'
import { type Share, shareOf } from './share'
import { snapshotFolder, Snapshots } from './snapshots'
import { Watcher } from './watcher'

const COLLECT_EVERY_MS = 24 * 60 * 60 * 1000

export interface ChangelogOptions {
  store: Store
  home: string
  log: Log
  /** The built scan worker. With it, looks at a workspace run off the main thread. */
  scanWorker?: string
  /** A session's changelog has moved. */
  onChanges(sessionId: string): void
}

/** Records what tools change, and takes it back. */
export class Changelog {
  readonly watcher: Watcher
  private readonly options: ChangelogOptions
  private readonly parts: ReversalParts
  private collecting = Promise.resolve()

  constructor(options: ChangelogOptions) {
    const { store, home, log } = options
    const snapshots = new Snapshots(snapshotFolder(home))
    const scanner = new ScanClient(home, options.scanWorker)
    this.options = options
    this.parts = {
      store,
      snapshots,
      journal: new Journal(store, snapshots, scanner, log),
      scanner,
      announce: (...news) => this.announce(...news),
    }
    this.watcher = new Watcher({ ...options, ...this.parts })
  }

  async record(session: Target, origin: CallOrigin, writes: FileWrite[]): Promise<void> {
    await this.inOrder(session.workspace, () => recordWrites(this.parts, session, origin, writes))
    await this.announce(session.id, [origin.call_id])
  }

  /** For a user who has agreed to go on without undo. */
  writeUnrecorded({ workspace }: Target, writes: FileWrite[]): Promise<void> {
    return this.inOrder(workspace, () => applyUnrecorded(writes))
  }

  reverse(sessionId: string, direction: Direction, request: UndoRequest): Promise<UndoResult> {
    return this.inShare(sessionId, request, (share) => reverse(this.parts, share, direction, request))
  }

  diff(sessionId: string, request: DiffRequest): Promise<PathDiff> {
    return this.inShare(sessionId, request, (share) => diffPath(this.parts, share, request))
  }

  revertHunk(sessionId: string, request: HunkRequest): Promise<void> {
    return this.inShare(sessionId, request, (share) => revertHunk(this.parts, share, request))
  }

  list(sessionId: string, query: ListQuery): Promise<Page<Change>> {
    return listChanges(this.parts.store, sessionId, query)
  }

  watchedCalls(sessionId: string, query: ListQuery): Promise<Page<WatchedCall>> {
    return listWatchedCalls(this.parts.store, sessionId, query)
  }

  view(sessionId: string, id: number): Promise<ChangeView> {
    return viewChange(this.parts, sessionId, id)
  }

  net(sessionId: string, ids: number[][]): Promise<NetChange[]> {
    return netChanges(this.parts, sessionId, ids)
  }

  /** Settles the writes that dead processes left half done, and takes the second look of their commands. */
  async recover(): Promise<void> {
    const writing = await this.parts.store.journal.interruptedWorkspaces()
    for (const workspace of new Set([...writing, ...(await this.watcher.interruptedWorkspaces())])) {
      await this.inOrder(workspace, () => Promise.resolve())
    }
  }

  usage(): Promise<SnapshotUsage> {
    return this.parts.scanner.send({ type: 'usage' })
  }

  /** Runs `remove`, which deletes a session, so that `collect` can free all that it brought in. */
  async forget(session: Target, remove: () => Promise<void>): Promise<void> {
    await this.watcher.drain(session.id)
    await this.inOrder(session.workspace, async () => {
      await this.parts.scanner.send({ type: 'release', sessionId: session.id })
      await remove()
    })
  }

  /** Removes the copies that nothing needs, after dropping these baselines. Gives the bytes freed. */
  collect(baselines: 'orphaned' | 'all'): Promise<number> {
    return this.parts.journal.locked(EVERY_WORKSPACE, () => {
      this.watcher.first.forgetReady()
      return this.parts.scanner.send({ type: 'collect', baselines })
    })
  }

  /** Takes the workspace's first snapshot in the background, unless it is there. */
  prepare(workspace: string, limits: SnapshotLimits, listener: StatusListener): void {
    if (workspace === this.options.home) return
    this.watcher.first.start(workspace, limits, listener)
    this.collecting = this.collecting
      .then(() => this.collectIfDue())
      .catch((error: unknown) => this.options.log.error('Cannot collect unused snapshots', error))
  }

  /** Records what background commands have changed by now. */
  async catchUp(workspace: string): Promise<void> {
    const open = await this.parts.store.watches.open(workspace)
    if (open.length > 0) await this.inOrder(workspace, () => Promise.resolve())
  }

  async close(): Promise<void> {
    await Promise.all([this.watcher.drain(), this.collecting])
    await this.parts.scanner.close()
    await this.watcher.first.allFinished()
  }

  /** Each save of the user's leaves the copy before it unused, so they would pile up. */
  private async collectIfDue(): Promise<void> {
    const mark = join(this.options.home, 'locks', 'collected')
    const last = (await statIfPresent(mark))?.mtimeMs
    if (last !== undefined && Date.now() - last < COLLECT_EVERY_MS) return
    await writeFile(mark, new Date().toISOString())
    if (last !== undefined) await this.collect('orphaned')
  }

  /** A workspace has one order of events: what open commands have done is recorded before anything is added. */
  private inOrder<Result>(workspace: string, work: () => Promise<Result>): Promise<Result> {
    return this.parts.journal.locked(workspace, async () => {
      await this.watcher.catchUp(workspace)
      return work()
    })
  }

  private async inShare<Result>(
    sessionId: string,
    { subtask }: { subtask?: string },
    work: (share: Share) => Promise<Result>,
  ): Promise<Result> {
    const { store } = this.parts
    const { workspace } = await store.sessions.get(sessionId)
    return this.inOrder(workspace, async () => work(await shareOf(store, sessionId, subtask)))
  }

  /** The files are written by now, so this never rejects. */
  private async announce(sessionId: string, callIds: string[], notice?: Notice): Promise<void> {
    const { store, log } = this.options
    this.options.onChanges(sessionId)
    if (!callIds.some((id) => id.includes('/'))) return
    try {
      for (const { id, kind, isHeld } of (await Family.of(store, sessionId)).concernedBy(callIds)) {
        if (id === sessionId) continue
        // A task passes it on to its subtasks, also once it is resumed. A sub-agent that has ended never goes on.
        if (notice && (kind === 'task' || (kind === 'agent' && isHeld)))
          await store.messages.enqueue(id, notice)
        this.options.onChanges(id)
      }
    } catch (error) {
      log.error('Cannot announce a change to the sessions that made it', error)
    }
  }
}
