import type { SnapshotUsage } from '@shared/snapshots'
import type { SnapshotLimits } from '../../config/schema'
import { shuttingDown } from '../../errors'
import { oneAtATime } from '../../one-at-a-time'
import { BaselineQueries } from '../../store/baselines'
import { Database, databaseFile } from '../../store/database'
import { explainFailure } from '../../store/failures'
import { Pacer } from '../../workspace/pacer'
import { mergeBytes, type Merged } from '../merge'
import { snapshotFolder } from '../snapshots'
import { damagedAmong, removeGarbage, usageOf } from './upkeep'
import type { Suspect } from './findings'
import { type Restore, restoreAll } from './restorer'
import type { StatHelpers } from './stat-helpers'
import { type LookResult, type Pause, type Progress, Tracker } from './tracker'

const TRACKERS_KEPT = 4
const PROGRESS_EVERY_MS = 100

export type ScanRequest =
  | { type: 'copy_ahead'; workspace: string; limits: SnapshotLimits }
  | { type: 'look'; workspace: string; limits: SnapshotLimits; suspect?: Suspect }
  | { type: 'release'; sessionId: string }
  | { type: 'collect'; baselines: 'orphaned' | 'all' }
  | { type: 'find_damaged'; hashes: string[] }
  | { type: 'restore'; restores: Restore[] }
  | { type: 'merge'; base: Uint8Array; mine: Uint8Array; theirs: Uint8Array }
  | { type: 'usage' }
  | { type: 'close' }

export interface ScanAnswers {
  copy_ahead: LookResult
  look: LookResult
  release: undefined
  /** Bytes freed. */
  collect: number
  find_damaged: string[]
  /** The paths that it left as they were. */
  restore: string[]
  merge: Merged<Uint8Array> | undefined
  usage: SnapshotUsage
  close: undefined
}

let scanners = 0

/** All that walks folders, or hashes or copies in bulk. Its calls block, so it runs in a thread of its own. */
export class Scanner {
  private readonly id = ++scanners
  private readonly home: string
  private readonly helpers: StatHelpers | undefined
  private readonly trackers = new Map<string, Tracker>()
  private readonly underWay = new Set<Promise<unknown>>()
  private db: Database | undefined
  private closing = false

  constructor(home: string, helpers?: StatHelpers) {
    this.helpers = helpers
    this.home = home
  }

  async handle(request: ScanRequest, onProgress?: (progress: Progress) => void): Promise<unknown> {
    const work = this.run(request, this.pauseFor(onProgress))
    this.underWay.add(work)
    try {
      return await work
    } catch (error) {
      throw this.db?.explain(error) ?? explainFailure(databaseFile(this.home), error)
    } finally {
      this.underWay.delete(work)
    }
  }

  private async run(request: ScanRequest, pause: Pause): Promise<ScanAnswers[ScanRequest['type']] | void> {
    switch (request.type) {
      case 'copy_ahead':
        return this.withTracker(request.workspace, (tracker) => tracker.copyAhead(request.limits, pause))
      case 'look':
        return this.withTracker(request.workspace, (tracker) =>
          tracker.look(request.limits, pause, request.suspect),
        )
      case 'release':
        return this.queries().release(request.sessionId)
      case 'collect':
        this.queries().drop(request.baselines)
        return removeGarbage(snapshotFolder(this.home), this.queries().neededHashes())
      case 'find_damaged':
        return damagedAmong(snapshotFolder(this.home), request.hashes)
      case 'restore':
        return restoreAll(snapshotFolder(this.home), request.restores)
      case 'merge':
        return mergeBytes(Buffer.from(request.base), Buffer.from(request.mine), Buffer.from(request.theirs))
      case 'usage':
        return usageOf(snapshotFolder(this.home))
      case 'close':
        this.closing = true
        await Promise.allSettled(this.underWay)
        return this.db?.close()
    }
  }

  private withTracker(
    workspace: string,
    work: (tracker: Tracker) => Promise<LookResult>,
  ): Promise<LookResult> {
    return oneAtATime(`scanner ${this.id} ${workspace}`, () => {
      const tracker =
        this.trackers.get(workspace) ?? new Tracker(workspace, this.home, this.queries(), this.helpers)
      this.trackers.delete(workspace)
      this.trackers.set(workspace, tracker)
      for (const oldest of [...this.trackers.keys()].slice(0, -TRACKERS_KEPT)) this.trackers.delete(oldest)
      return work(tracker)
    })
  }

  private queries(): BaselineQueries {
    this.db ??= new Database(databaseFile(this.home))
    return new BaselineQueries(this.db)
  }

  private pauseFor(onProgress: ((progress: Progress) => void) | undefined): Pause {
    const pacer = new Pacer()
    let reported = performance.now()
    return (progress) => {
      if (this.closing) throw shuttingDown()
      if (!pacer.due) return undefined
      if (performance.now() - reported > PROGRESS_EVERY_MS) {
        reported = performance.now()
        onProgress?.(progress)
      }
      return pacer.rest()
    }
  }
}
