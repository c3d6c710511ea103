import type { ToolResult } from '@shared/messages'
import type { SnapshotLimits } from '../config/schema'
import { messageOf } from '../errors'
import type { Log } from '../log'
import type { Request } from '../policy/request'
import type { CallOrigin } from '../store/changes'
import type { Store } from '../store/store'
import type { OpenWatch } from '../store/watches'
import { HeldFolder } from '../workspace/held-folder'
import type { Announce } from './family'
import { FirstSnapshots } from './first-snapshots'
import { FOLDER_MOVED } from './gaps'
import type { Journal, Target } from './journal'
import { Pulses } from './pulse'
import { type Reach, reachOf } from './reach'
import type { ScanClient } from './scan/client'
import type { Suspect } from './scan/findings'
import type { LookResult } from './scan/tracker'
import { SnapshotFailure } from './snapshots'

const TOO_LARGE = 'This workspace is too large to snapshot, so what a command changed is not recorded.'
const OWN_FOLDER = "This workspace is Loom's own folder, so what a command changed is not recorded."

export type Recorded = NonNullable<ToolResult['recorded']>

export interface TitledCall extends CallOrigin {
  title: string
}

export interface Watching {
  /** Takes the second look, and never rejects. The watch goes on until `lingers`, what the call left running. */
  end(lingers?: Promise<void>): Promise<Recorded>
}

export interface WatcherParts {
  home: string
  store: Store
  journal: Journal
  scanner: ScanClient
  log: Log
  announce: Announce
}

/** Finds what a command changes, by a look at the workspace before it and one after. */
export class Watcher {
  readonly first: FirstSnapshots
  private readonly parts: WatcherParts
  private readonly pulses: Pulses
  /** Of the calls that run in this process, by their watch. */
  private readonly reaches = new Map<number, Reach>()
  private readonly folders = new Map<number, HeldFolder>()
  private readonly lingering = new Map<Promise<unknown>, string>()

  constructor(parts: WatcherParts) {
    this.parts = parts
    this.pulses = new Pulses(parts.home, parts.log)
    this.first = new FirstSnapshots(parts.scanner, (workspace, limits) =>
      parts.journal.locked(workspace, () => this.lookAfresh(workspace, limits)),
    )
  }

  /** Resolves once the state before the call is stored. Throws a SnapshotFailure where it cannot be. */
  async begin(
    session: Target,
    call: TitledCall,
    limits: SnapshotLimits,
    request?: Request,
  ): Promise<Watching> {
    const { home, store, journal } = this.parts
    const { workspace } = session
    if (workspace === home) return this.skip(session, call, OWN_FOLDER)
    if (this.first.status(workspace).state === 'too_large') return this.skip(session, call, TOO_LARGE)
    return journal.locked(workspace, async () => {
      const result = await this.lookAfresh(workspace, limits)
      this.first.note(workspace, result)
      if (result.tooLarge !== undefined) return this.skip(session, call, TOO_LARGE)
      if (result.failure !== undefined) throw new SnapshotFailure(result.failure)
      const watch = {
        ...call,
        session_id: session.id,
        workspace,
        limits,
        gaps: [],
        unwatched: result.unwatched,
      }
      const id = await store.watches.add({ ...watch, state: 'running' })
      if (request) this.reaches.set(id, reachOf(workspace, request))
      const folder = new HeldFolder(workspace)
      this.folders.set(id, folder)
      await Promise.all([folder.hold(), this.pulses.start(id)])
      return { end: (lingers) => this.end(session, id, call.call_id, lingers) }
    })
  }

  /** Puts on record that a call runs with nothing recorded, and why. */
  async skip({ id, workspace }: Target, call: TitledCall, why: string): Promise<Watching> {
    const watch = { ...call, session_id: id, workspace, limits: null, gaps: [why], unwatched: [] }
    await this.parts.store.watches.add({ ...watch, state: 'closed' })
    await this.parts.announce(id, [call.call_id])
    return { end: () => Promise.resolve({ changes: 0, not_covered: [why] }) }
  }

  /**
   * Records what the workspace's open calls have done so far, and closes those that a crash cut off. With none
   * open it costs no look. The caller holds the workspace's lock.
   */
  async catchUp(
    workspace: string,
    { ending, limits }: { ending?: number; limits?: SnapshotLimits } = {},
  ): Promise<LookResult | undefined> {
    const { store, scanner } = this.parts
    const open = await this.openWatches(workspace)
    const watch = chiefSuspect(open, ending)
    if (!watch) return undefined
    const cutOff = open.filter((each) => this.isCutOff(each))
    for (const { id } of cutOff) await this.pulses.untilStill(id)
    const withReach = (each: OpenWatch): Suspect['watch'] => ({ ...each, reach: this.reaches.get(each.id) })
    const suspect = {
      watch: withReach(watch),
      others: open.filter((each) => each !== watch).map(withReach),
      cutOffAt: this.isCutOff(watch) ? await this.pulses.endOf(watch.id) : undefined,
    }
    const result = await scanner.send({ type: 'look', workspace, limits: limits ?? watch.limits, suspect })
    for (const { id } of cutOff) {
      await store.watches.setState(id, 'closed')
      await this.pulses.remove(id)
    }
    const family = open.filter(({ session_id }) => session_id === watch.session_id)
    if (result.changes > 0)
      await this.parts.announce(
        watch.session_id,
        family.map(({ call_id }) => call_id),
      )
    return result
  }

  /** The workspaces in which a call never got its second look. */
  async interruptedWorkspaces(): Promise<string[]> {
    const open = await this.parts.store.watches.open()
    return open.filter((watch) => this.isCutOff(watch)).map(({ workspace }) => workspace)
  }

  /** Waits for the last look of each background command, which must have been ended. */
  async drain(sessionId?: string): Promise<void> {
    for (const [last, id] of this.lingering) if (id === (sessionId ?? id)) await last
  }

  /** Gives up on those whose folder has been moved, where a look would find all of its files deleted. */
  private async openWatches(workspace: string): Promise<OpenWatch[]> {
    const { watches } = this.parts.store
    const open: OpenWatch[] = []
    for (const watch of await watches.open(workspace)) {
      if (await this.folders.get(watch.id)?.hasMoved()) await watches.giveUp(watch.id, FOLDER_MOVED)
      else open.push(watch)
    }
    return open
  }

  private async lookAfresh(workspace: string, limits: SnapshotLimits): Promise<LookResult> {
    return (
      (await this.catchUp(workspace, { limits })) ??
      this.parts.scanner.send({ type: 'look', workspace, limits })
    )
  }

  private async end(session: Target, id: number, callId: string, lingers?: Promise<void>): Promise<Recorded> {
    const { store, journal, log } = this.parts
    try {
      const { changes, gaps } = await journal.locked(session.workspace, async () => {
        await this.catchUp(session.workspace, { ending: id })
        return store.watches.setState(id, lingers ? 'background' : 'closed')
      })
      if (lingers) {
        const last = lingers
          .then(() => this.end(session, id, callId))
          .finally(() => this.lingering.delete(last))
        this.lingering.set(last, session.id)
      } else await this.pulses.remove(id)
      if (gaps.length > 0) await this.parts.announce(session.id, [callId])
      return { changes, not_covered: gaps }
    } catch (error) {
      // With its pulse stopped, the next look treats it like a call that a crash cut off.
      this.pulses.stop(id)
      log.error('Cannot record what a command changed', error)
      return { changes: 0, not_covered: [`Its changes are not recorded yet. ${messageOf(error)}`] }
    } finally {
      this.reaches.delete(id)
      if (!this.pulses.isBeating(id)) {
        await this.folders.get(id)?.release()
        this.folders.delete(id)
      }
    }
  }

  private isCutOff({ id, holder }: OpenWatch): boolean {
    return holder === 'dead' || (holder === 'self' && !this.pulses.isBeating(id))
  }
}

/** Unless more is known, a difference goes to one call: a running one before a background one, and first the one that is ending. */
function chiefSuspect(open: OpenWatch[], ending: number | undefined): OpenWatch | undefined {
  const running = open.filter(({ state }) => state === 'running')
  const suspects = running.length > 0 ? running : open
  return suspects.find(({ id }) => id === ending) ?? suspects.at(-1)
}
