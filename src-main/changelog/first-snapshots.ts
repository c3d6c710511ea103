import type { SnapshotStatus } from '@shared/snapshots'
import type { SnapshotLimits } from '../config/schema'
import { messageOf } from '../errors'
import type { ScanClient } from './scan/client'
import type { LookResult, Progress } from './scan/tracker'

export type StatusListener = (status: SnapshotStatus) => void

interface Attempt {
  status: SnapshotStatus
  listener: StatusListener
  finished: Promise<void>
}

function tooLargeNotice(limit: string): string {
  return (
    `This workspace is too large to snapshot: it holds over ${limit}. What commands change here cannot be ` +
    'undone, but what the file tools change can. Open a smaller folder, raise that limit in config.yaml, or ' +
    'name folders under snapshots.exclude.'
  )
}

/** Takes each workspace's first snapshot in the background, so that a command finds it ready. */
export class FirstSnapshots {
  private readonly attempts = new Map<string, Attempt>()
  private readonly scanner: ScanClient
  private readonly store: (workspace: string, limits: SnapshotLimits) => Promise<LookResult>

  /** `store` takes a look under the workspace's lock. */
  constructor(scanner: ScanClient, store: FirstSnapshots['store']) {
    this.scanner = scanner
    this.store = store
  }

  /** Tries again after one that failed or found too much, since the cause may be gone. */
  start(workspace: string, limits: SnapshotLimits, listener: StatusListener): void {
    const earlier = this.attempts.get(workspace)
    if (earlier) earlier.listener = listener
    if (earlier && earlier.status.problem === null) return
    const attempt = { status: untouched(workspace), listener, finished: Promise.resolve() }
    this.attempts.set(workspace, attempt)
    attempt.finished = this.take(workspace, limits)
  }

  status(workspace: string): SnapshotStatus {
    return this.attempts.get(workspace)?.status ?? untouched(workspace)
  }

  /** Never rejects. */
  async finished(workspace: string): Promise<void> {
    await this.attempts.get(workspace)?.finished
  }

  async allFinished(): Promise<void> {
    await Promise.all([...this.attempts.values()].map(({ finished }) => finished))
  }

  /** Takes on the outcome of a look. */
  note(workspace: string, { tooLarge, failure }: Pick<LookResult, 'tooLarge' | 'failure'>): void {
    const problem = tooLarge === undefined ? (failure ?? null) : tooLargeNotice(tooLarge)
    const state = tooLarge === undefined ? (failure === undefined ? 'ready' : 'failed') : 'too_large'
    if (state !== this.status(workspace).state) this.update(workspace, { state, problem })
  }

  /** After the baselines were dropped. */
  forgetReady(): void {
    for (const [workspace, { status }] of this.attempts) {
      if (status.state === 'ready') this.attempts.delete(workspace)
    }
  }

  private async take(workspace: string, limits: SnapshotLimits): Promise<void> {
    const onProgress = (progress: Progress): void => this.update(workspace, progress)
    try {
      onProgress({ state: 'listing', done: 0, total: 0 })
      const ahead = await this.scanner.send({ type: 'copy_ahead', workspace, limits }, onProgress)
      const isWorthStoring = ahead.changes > 0 && ahead.failure === undefined
      this.note(workspace, isWorthStoring ? await this.store(workspace, limits) : ahead)
    } catch (error) {
      this.note(workspace, { failure: messageOf(error) })
    }
  }

  private update(workspace: string, news: Partial<SnapshotStatus>): void {
    const attempt = this.attempts.get(workspace)
    if (!attempt) return
    attempt.status = { ...attempt.status, ...news }
    attempt.listener(attempt.status)
  }
}

function untouched(workspace: string): SnapshotStatus {
  return { workspace, state: 'none', done: 0, total: 0, problem: null }
}
