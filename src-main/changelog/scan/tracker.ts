import { lstatSync } from 'node:fs'
import { join } from 'node:path'
import type { SnapshotLimits } from '../../config/schema'
import { systemCode } from '../../errors'
import type { BaselineEntry, BaselineHead, BaselineQueries } from '../../store/baselines'
import type { StoredState } from '../../store/changes'
import { MAX_FILE_MB, MB } from '../../workspace/file-state'
import { displayPath } from '../../workspace/paths'
import { snapshotFolder } from '../snapshots'
import { Copier, hashFile } from './copier'
import type { Comparison } from './differences'
import { findingsOf, type Suspect } from './findings'
import { LeftOut } from './left-out'
import { Shortcut } from './shortcut'
import type { StatHelpers } from './stat-helpers'
import { type Known, sameStamp, TooLarge, UNREAD, Walk } from './walk'

/** The clock that stamps files runs a little behind. */
const CLOCK_LAG_MS = 20

export interface Progress {
  state: 'listing' | 'copying'
  done: number
  total: number
}

/** Returns a promise when it is time to let other work run. */
export type Pause = (progress: Progress) => Promise<void> | undefined

export interface LookResult {
  /** The limit that the workspace is over. */
  tooLarge?: string
  /** Why some copies could not be saved. */
  failure?: string
  unwatched: string[]
  changes: number
}

/** One workspace's baseline: what each path held at the latest look. */
export class Tracker {
  private readonly workspace: string
  private readonly ownFolder: string
  private readonly copies: string
  private readonly queries: BaselineQueries
  private readonly shortcut: Shortcut | undefined
  private known = new Map<string, Known>()
  private head: BaselineHead | undefined
  /** Files that were copied ahead of a look. */
  private ahead = new Map<string, Known | undefined>()

  constructor(workspace: string, home: string, queries: BaselineQueries, helpers?: StatHelpers) {
    this.shortcut = helpers && new Shortcut(helpers)
    this.workspace = workspace
    this.ownFolder = displayPath(workspace, home)
    this.copies = snapshotFolder(home)
    this.queries = queries
  }

  /** Does the slow part of the next look, and stores no row, so it needs no lock. */
  async copyAhead(limits: SnapshotLimits, pause: Pause): Promise<LookResult> {
    const { walk, result } = await this.scan(limits, pause, false)
    if (walk) this.ahead = walk.updates
    return { ...result, changes: walk?.updates.size ?? 0 }
  }

  /** Brings the baseline up to date. Without a suspect, the differences are the user's, and are not recorded. */
  async look(limits: SnapshotLimits, pause: Pause, suspect?: Suspect): Promise<LookResult> {
    const { walk, result } = await this.scan(limits, pause, suspect !== undefined)
    this.ahead = new Map()
    if (!walk) return result
    const { workspace, queries, head } = this
    if (walk.updates.size === 0 && !result.tooLarge && head?.operation === queries.latestOperation()) {
      return result
    }
    const findings =
      suspect &&
      findingsOf(this.compare(walk, suspect, result.tooLarge !== undefined), suspect, limits, result.tooLarge)
    const rows = new Map([...walk.updates].map(([path, entry]) => [path, entry && toRow(entry)]))
    this.head = queries.save(workspace, rows, findings)
    for (const [path, entry] of walk.updates) {
      const replaced = this.known.get(path)
      if (replaced) replaced.slot = undefined
      if (entry) this.known.set(path, entry)
      else this.known.delete(path)
    }
    return { ...result, changes: findings?.changes.length ?? 0 }
  }

  private async scan(
    limits: SnapshotLimits,
    pause: Pause,
    isWatched: boolean,
  ): Promise<{ walk?: Walk; result: LookResult }> {
    const copier = new Copier(this.copies)
    await this.load(copier, pause)
    const options = {
      workspace: this.workspace,
      known: this.known,
      isWatched,
      verdicts: this.shortcut?.start(limits),
      leftOut: new LeftOut(limits, this.ownFolder),
      pause: (total: number) => pause({ state: 'listing', done: 0, total }),
    }
    let tooLarge: string | undefined
    const walk = await new Walk({ ...options, limits }).run().catch((error: unknown) => {
      if (!(error instanceof TooLarge)) throw error
      tooLarge = error.message
      // What the command did to the files that were there before can still be recorded.
      return isWatched ? new Walk({ ...options, limits: undefined }).run() : undefined
    })
    if (walk) this.shortcut?.learn(walk.unchanged, this.known, limits)
    if (walk) await this.readFiles(walk.updates, copier, pause)
    return {
      walk,
      result: { tooLarge, failure: copier.failure, unwatched: walk?.unwatched ?? [], changes: 0 },
    }
  }

  /** Reads the baseline again if another process has moved it, and trusts no row whose copy is not there. */
  private async load(copier: Copier, pause: Pause): Promise<void> {
    const head = this.queries.head(this.workspace)
    if (head?.id === this.head?.id && head?.version === this.head?.version && this.hasCopies(copier)) return
    const known = head ? this.queries.entries(head) : new Map<string, Known>()
    for (const entry of known.values()) {
      if (entry.state.type === 'file' && !copier.has(entry.state.hash, entry.size)) entry.settled = false
      const rest = pause({ state: 'listing', done: 0, total: known.size })
      if (rest) await rest
    }
    this.known = known
    this.shortcut?.forget()
    this.head = head
  }

  private async readFiles(
    updates: Map<string, Known | undefined>,
    copier: Copier,
    pause: Pause,
  ): Promise<void> {
    const unread = [...updates].filter(([, entry]) => hashOf(entry) === UNREAD)
    for (const [done, [path, entry]] of unread.entries()) {
      if (entry) updates.set(path, this.read(path, entry, copier))
      const rest = pause({ state: 'copying', done, total: unread.length })
      if (rest) await rest
    }
  }

  private read(path: string, entry: Known, copier: Copier): Known | undefined {
    if (entry.state.type !== 'file') return entry
    const early = this.ahead.get(path)
    const earlyHash = hashOf(early)
    if (early?.settled && earlyHash && sameStamp(early, entry) && copier.has(earlyHash, entry.size)) {
      return { ...entry, state: { ...entry.state, hash: earlyHash } }
    }
    try {
      const { hash, saved } = copier.copy(`${this.workspace}/${path}`)
      return { ...entry, state: { ...entry.state, hash }, settled: entry.settled && saved }
    } catch (error) {
      const code = systemCode(error)
      if (code === undefined) throw error
      if (code === 'ENOENT' || code === 'ENOTDIR') return undefined
      return { ...entry, state: { type: 'left_out', reason: 'unreadable' }, settled: false }
    }
  }

  private compare({ updates }: Walk, { watch }: Suspect, isPartial: boolean): Comparison {
    const { workspace, known, queries } = this
    const ownWrites = new Map<string, StoredState>()
    for (const { path, after } of queries.writesSince(this.head?.operation ?? 0)) {
      const shown = displayPath(workspace, path)
      if (shown !== path && (!isPartial || known.has(shown))) ownWrites.set(shown, after)
    }
    const outgrown = (path: string): StoredState | undefined => {
      const absolute = join(workspace, path)
      const stats = lstatSync(absolute, { throwIfNoEntry: false })
      if (!stats?.isFile() || stats.size > MAX_FILE_MB * MB) return undefined
      try {
        return { type: 'file', hash: hashFile(absolute), mode: stats.mode & 0o7777 }
      } catch (error) {
        // It is then reported as left out.
        if (systemCode(error) === undefined) throw error
        return undefined
      }
    }
    return { known, updates, ownWrites, outgrown, startedAt: queries.startOf(watch) - CLOCK_LAG_MS }
  }

  /** One copy stands for all, to tell when the user has removed the snapshots while Loom runs. */
  private hasCopies(copier: Copier): boolean {
    for (const { state, size, settled } of this.known.values()) {
      if (state.type === 'file' && settled) return copier.has(state.hash, size)
    }
    return true
  }
}

function hashOf(entry: Known | undefined): string | undefined {
  return entry?.state.type === 'file' ? entry.state.hash : undefined
}

function toRow({ state, size, mtime, ctime, inode, settled }: Known): BaselineEntry {
  return { state, size, mtime, ctime, inode, settled }
}
