import type { SnapshotLimits } from '../../config/schema'
import type { StampList, StatHelpers, Verdicts } from './stat-helpers'
import type { Child, Known } from './walk'

/** Making the list costs about one walk, so it waits until it lacks this many paths. */
const WORTH_LISTING = 500

/** Keeps the list of a workspace's unchanged paths that the helpers check. */
export class Shortcut {
  private readonly helpers: StatHelpers
  private list: StampList | undefined
  /** Other limits may leave out a path that has not changed. */
  private limits = ''

  constructor(helpers: StatHelpers) {
    this.helpers = helpers
  }

  start(limits: SnapshotLimits): Verdicts | undefined {
    if (JSON.stringify(limits) !== this.limits) this.forget()
    return this.list && this.helpers.start(this.list)
  }

  forget(): void {
    this.list = undefined
  }

  learn(unchanged: Child[], known: ReadonlyMap<string, Known>, limits: SnapshotLimits): void {
    if (unchanged.length - (this.list?.paths.length ?? 0) < WORTH_LISTING) return
    for (const entry of known.values()) entry.slot = undefined
    const stamps = unchanged.flatMap((child, slot) => {
      const entry = known.get(child.path) as Known
      child.listed = entry
      entry.slot = slot
      return [
        entry.size,
        entry.mtime,
        entry.ctime,
        entry.inode,
        'mode' in entry.state ? (entry.state.mode ?? 0) : 0,
      ]
    })
    this.list = { paths: unchanged.map(({ absolute }) => absolute), stamps: Float64Array.from(stamps) }
    this.limits = JSON.stringify(limits)
    // Early, so that the threads are up by the next walk.
    this.helpers.start(this.list)
  }
}
