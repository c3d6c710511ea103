import type { LoomEvent } from '@shared/events'
import type { Service } from '../service/service'
import { type Frame, frameOf } from './event-stream'
import { FrameLog } from './frame-log'

export interface ReplayLimits {
  events: number
  characters: number
  /** For so many sessions it is known whether a dropped event was theirs. */
  sessions: number
}

const LIMITS: ReplayLimits = { events: 200_000, characters: 64 * 1024 * 1024, sessions: 10_000 }

/**
 * The latest events, for all streams to read at their own pace. So a slow client has no backlog of its own, and the
 * engine never waits. Only a server has one.
 */
export class Replay {
  readonly startedAt = Date.now()
  /** The `seq` before the first event that it saw. */
  readonly start: number
  private readonly unsubscribe: () => void
  private readonly limits: ReplayLimits
  private readonly frames: FrameLog
  private readonly readers = new Set<() => void>()
  /** The `seq` of each session's last dropped event, in that order. */
  private readonly droppedOf = new Map<string, number>()
  /** No session outside `droppedOf` has lost a later event. */
  private droppedOfOthers: number
  private dropped: number
  private latest: number

  constructor(source: Pick<Service, 'subscribe' | 'lastSeq'>, limits = LIMITS) {
    this.limits = limits
    this.start = this.latest = this.dropped = this.droppedOfOthers = source.lastSeq()
    this.frames = new FrameLog(this.start + 1)
    this.unsubscribe = source.subscribe((event) => this.add(event))
  }

  get lastSeq(): number {
    return this.latest
  }

  close(): void {
    this.unsubscribe()
    this.frames.clear()
  }

  /** Calls `reader` after each new event. Returns the way to stop that. */
  watch(reader: () => void): () => void {
    this.readers.add(reader)
    return () => void this.readers.delete(reader)
  }

  /**
   * Gives each event after `after` once, then undefined until there is news. A reset stands in for what is gone. All
   * sessions' events are too many to go through after one, unless it is for a restart.
   */
  reader(after: number, sessionId?: string): () => (Frame & { fellBehind?: boolean }) | undefined {
    let cursor = after
    let reads = 0
    const frameAt = this.frames.reader()
    return () => {
      const hasBegun = reads++ > 0
      const gap = this.gapAfter(cursor, sessionId)
      if (gap !== undefined) {
        const skipsKept = hasBegun || (sessionId === undefined && this.dropped > this.start)
        cursor = skipsKept ? this.latest : this.dropped
        const reset = frameOf({ type: 'reset', seq: cursor, text: `${gap} Get the session again.` })
        return { ...reset, fellBehind: hasBegun }
      }
      cursor = Math.max(cursor, this.dropped)
      for (let owner; (owner = this.frames.sessionOf(cursor + 1)) !== undefined;) {
        cursor++
        if (sessionId === undefined || owner === sessionId) return frameAt(cursor)
      }
      return undefined
    }
  }

  private gapAfter(seq: number, sessionId: string | undefined): string | undefined {
    if (seq < this.start || seq > this.latest)
      return 'The events from before this server started are not kept.'
    const dropped =
      sessionId === undefined ? this.dropped : (this.droppedOf.get(sessionId) ?? this.droppedOfOthers)
    return seq < dropped ? 'The next events are too old, and no longer kept.' : undefined
  }

  private add(event: LoomEvent): void {
    const { type, text } = frameOf(event)
    this.frames.add(event.seq, { type, text, sessionId: event.session_id })
    this.latest = Math.max(this.latest, event.seq)
    // First, so that a client that keeps up gets even an event that is too large to keep.
    for (const reader of this.readers) reader()
    while (this.frames.size > this.limits.events || this.frames.characters > this.limits.characters)
      this.dropOldest()
  }

  private dropOldest(): void {
    const owner = this.frames.dropOldest()
    this.droppedOf.delete(owner)
    this.droppedOf.set(owner, ++this.dropped)
    if (this.droppedOf.size <= this.limits.sessions) return
    const [[sessionId, seq] = ['', this.dropped]] = this.droppedOf
    this.droppedOf.delete(sessionId)
    this.droppedOfOthers = seq
  }
}
