import { LoomError, shuttingDown } from '../errors'
import { within } from '../time-limit'
import { BackgroundJob, type BackgroundRequest } from './background-job'
import { describeRequest } from './describe-request'
import { findShell } from './shell'
import type { InputRequest } from './typist'

export const MAX_RUNNING_JOBS = 8
export const MAX_ENDED_JOBS = 20

/** Long enough for a typing error or a taken port to show as an ordinary failure. */
const FIRST_MOMENT_MS = 2000
const ANNOUNCE_INTERVAL_MS = 250
const CHECK_INTERVAL_MS = 2000

/** The background commands of one session. */
export interface SessionJobs {
  /** Throws where `start` would be refused. */
  requireRoom(): void
  /** Resolves after the command's first moment, in which `signal` stops it. It is listed if it still runs then. */
  start(request: BackgroundRequest, signal: AbortSignal): Promise<BackgroundJob>
  list(): BackgroundJob[]
  get(id: string): BackgroundJob
}

interface Entry {
  sessionId: string
  job: BackgroundJob
  listed: boolean
  endedAt?: number
  /** The request for input that was last told of. */
  asked?: InputRequest
}

/** `asks` is set where a job has just begun to wait for input. */
type ChangeListener = (sessionId: string, asks?: string) => void

/** Owns every background command of this process. */
export class BackgroundJobs {
  private readonly entries = new Set<Entry>()
  private readonly announcements = new Map<string, NodeJS.Timeout>()
  private readonly onChange: ChangeListener
  private readonly check: (sessionId: string) => void
  private closed = false

  /** `check` is called now and then for each running job. */
  constructor(onChange: ChangeListener, check: (sessionId: string) => void = () => undefined) {
    this.onChange = onChange
    this.check = check
  }

  of(sessionId: string): SessionJobs {
    return {
      requireRoom: () => this.requireRoom(sessionId),
      start: (request, signal) => this.start(sessionId, request, signal),
      list: () => this.list(sessionId),
      get: (id) => this.get(sessionId, id),
    }
  }

  /** Those of all sessions. */
  running(): { sessionId: string; command: string }[] {
    return [...this.entries]
      .filter(({ job }) => job.running)
      .map(({ sessionId, job }) => ({ sessionId, command: job.info.command }))
  }

  /** Ends a session's jobs and forgets them. Never rejects. */
  endSession(sessionId: string): Promise<void> {
    return this.end([...this.entries].filter((entry) => entry.sessionId === sessionId))
  }

  /** Ends all jobs, and starts no more. Never rejects. */
  close(): Promise<void> {
    this.closed = true
    return this.end([...this.entries])
  }

  private async end(entries: Entry[]): Promise<void> {
    for (const entry of entries) {
      entry.listed = false
      clearTimeout(this.announcements.get(entry.sessionId))
      this.announcements.delete(entry.sessionId)
    }
    await Promise.all(entries.map(({ job }) => job.stop()))
    for (const entry of entries) this.entries.delete(entry)
  }

  private requireRoom(sessionId: string): void {
    if (this.closed) throw shuttingDown()
    const running = [...this.entries].filter((entry) => entry.sessionId === sessionId && entry.job.running)
    if (running.length < MAX_RUNNING_JOBS) return
    throw new LoomError(
      'tool_failed',
      `This session has ${MAX_RUNNING_JOBS} background commands running, which is the limit, so nothing ran. Stop one with shell_job first.`,
    )
  }

  private async start(
    sessionId: string,
    request: BackgroundRequest,
    signal: AbortSignal,
  ): Promise<BackgroundJob> {
    signal.throwIfAborted()
    this.requireRoom(sessionId)
    const job = new BackgroundJob(request)
    const entry: Entry = { sessionId, job, listed: false }
    this.entries.add(entry)

    const stop = (): void => void job.stop('user')
    signal.addEventListener('abort', stop)
    // The wait for the login shell is no part of the moment. A failure to find it is the job's result.
    await Promise.race([Promise.allSettled([findShell()]), job.ended])
    await within(FIRST_MOMENT_MS, job.ended)
    signal.removeEventListener('abort', stop)
    if (job.isStopping) await job.ended

    if (job.running) this.adopt(entry)
    else this.entries.delete(entry)
    return job
  }

  private adopt(entry: Entry): void {
    entry.listed = true
    this.announce(entry)
    entry.job.onChange(() => this.announce(entry))
    const checks = setInterval(() => this.check(entry.sessionId), CHECK_INTERVAL_MS)
    void entry.job.ended.then(() => {
      clearInterval(checks)
      entry.endedAt = performance.now()
      this.forgetOldest()
    })
  }

  private forgetOldest(): void {
    const ended = [...this.entries].filter(({ endedAt }) => endedAt !== undefined)
    ended.sort((one, other) => (other.endedAt ?? 0) - (one.endedAt ?? 0))
    for (const entry of ended.slice(MAX_ENDED_JOBS)) {
      this.entries.delete(entry)
      this.announce(entry)
    }
  }

  private announce(entry: Entry): void {
    const { sessionId, listed, job } = entry
    if (listed && job.asks && job.asks !== entry.asked) {
      entry.asked = job.asks
      return this.onChange(sessionId, describeRequest(job.asks))
    }
    if (!listed || this.announcements.has(sessionId)) return
    const timer = setTimeout(() => {
      this.announcements.delete(sessionId)
      this.onChange(sessionId)
    }, ANNOUNCE_INTERVAL_MS)
    this.announcements.set(sessionId, timer)
  }

  private list(sessionId: string): BackgroundJob[] {
    return [...this.entries]
      .filter((entry) => entry.listed && entry.sessionId === sessionId)
      .map(({ job }) => job)
  }

  private get(sessionId: string, id: string): BackgroundJob {
    const jobs = this.list(sessionId)
    const job = jobs.find((each) => each.id === id)
    if (job) return job
    const known = jobs.map((each) => each.id).join(', ') || 'none'
    throw new LoomError(
      'not_found',
      `This session has no job "${id}". Jobs end when the Loom that started them quits. Its jobs are: ${known}.`,
    )
  }
}
