import { randomBytes } from 'node:crypto'
import { EventEmitter, once } from 'node:events'
import type { JobInfo } from '@shared/jobs'
import { messageOf } from '../errors'
import { commandIsGone } from './exchange'
import { newest } from './live-output'
import { OutputLog } from './output-log'
import { type Command, type CommandEnd, supervise } from './supervise'
import type { InputRequest, Keyboard, Typist } from './typist'

const LATEST_CHARS = 4000
const UNREAD_HEAD_MB = 1

export interface BackgroundRequest extends Omit<Command, 'signal'> {
  /** Where unread output is saved if it is too long for one read. */
  outputFolder: string
}

/** One background command: its processes, the output that the model has not read, and the latest for the user. */
export class BackgroundJob {
  /** Random, so that an id from before a restart does not name another job. */
  readonly id = `job-${randomBytes(3).toString('hex')}`
  /** Rejects where the command could not be started or watched. */
  readonly result: Promise<CommandEnd>
  /** Never rejects. */
  readonly ended: Promise<void>
  stoppedBy: 'user' | 'model' | undefined
  /** Set while it waits for the user. */
  asks: InputRequest | undefined
  private offered: Keyboard | undefined
  private readonly request: BackgroundRequest
  private readonly stopping = new AbortController()
  private readonly changes = new EventEmitter<{ change: [] }>().setMaxListeners(0)
  private status: Pick<JobInfo, 'state' | 'exit_code' | 'problem'> = {
    state: 'running',
    exit_code: null,
    problem: null,
  }
  private unread: OutputLog
  private latest = ''
  private partial = ''
  private readPartial = ''

  constructor(request: BackgroundRequest) {
    this.request = request
    this.unread = new OutputLog(request.outputFolder, UNREAD_HEAD_MB)
    this.result = supervise({
      ...request,
      signal: this.stopping.signal,
      background: true,
      typist: request.typist && this.typistBehind(request.typist),
      onData: (_chunk, finished, partial) => this.append(finished, partial),
      onNote: (note) => this.append(`${note}\n`, this.partial),
    })
    this.ended = this.result.then(
      ({ ended, exitCode, survivors }) => {
        const names = [...new Set(survivors)].join(', ')
        const problem = names ? `Could not end these, which may still be running: ${names}` : null
        this.settle({ state: ended, exit_code: exitCode, problem })
      },
      (error: unknown) => this.settle({ state: 'failed', exit_code: null, problem: messageOf(error) }),
    )
  }

  get running(): boolean {
    return this.status.state === 'running'
  }

  get sandboxed(): boolean {
    return this.request.enclose !== undefined
  }

  get isStopping(): boolean {
    return this.stopping.signal.aborted
  }

  get info(): JobInfo {
    const output = newest(this.latest + this.partial, LATEST_CHARS)
    const input = {
      takes_input: this.offered !== undefined,
      asks: this.asks ? { hidden: this.asks.hidden } : null,
    }
    return { id: this.id, command: this.request.command, output, ...input, ...this.status }
  }

  get keyboard(): Keyboard {
    if (!this.offered) throw commandIsGone()
    return this.offered
  }

  onChange(listener: () => void): void {
    this.changes.on('change', listener)
  }

  /** The output since the last read, within `limit` bytes. An unfinished line comes again once it has changed. */
  read(limit: number): Promise<string> {
    const { unread } = this
    if (this.hasUnread) unread.append(this.partial)
    this.unread = new OutputLog(this.request.outputFolder, UNREAD_HEAD_MB)
    this.readPartial = this.partial
    return unread.finish(limit)
  }

  /** Resolves once there is output to read, the job has ended, or the time is up. */
  async waitForNews(limitMs: number, signal: AbortSignal): Promise<void> {
    const timeUp = new AbortController()
    const timer = setTimeout(() => timeUp.abort(), limitMs)
    const either = AbortSignal.any([signal, timeUp.signal])
    try {
      while (this.running && !this.hasUnread) await once(this.changes, 'change', { signal: either })
    } catch (error) {
      if (!timeUp.signal.aborted) throw error
    } finally {
      clearTimeout(timer)
    }
  }

  /** Resolves once its processes have ended. */
  stop(by?: 'user' | 'model'): Promise<void> {
    this.stoppedBy ??= by
    this.stopping.abort()
    return this.ended
  }

  /** It outlives its call and its turn, so it is reached by its own id, and asks in the list of jobs. */
  private typistBehind(typist: Typist): Typist {
    const setAsks = (request?: InputRequest): void => {
      this.asks = request
      this.changes.emit('change')
    }
    return {
      isPresent: () => typist.isPresent(),
      offer: (keyboard, ended) => {
        this.offered = keyboard
        ended.addEventListener('abort', () => (this.offered = undefined))
      },
      ask(request, over) {
        setAsks(request)
        over.addEventListener('abort', () => setAsks())
      },
    }
  }

  private get hasUnread(): boolean {
    return !this.unread.isEmpty || this.partial !== this.readPartial
  }

  private append(finished: string, partial: string): void {
    this.unread.append(finished)
    this.latest = newest(this.latest + finished, LATEST_CHARS)
    this.partial = partial
    this.changes.emit('change')
  }

  private settle(status: BackgroundJob['status']): void {
    this.status = status
    this.changes.emit('change')
  }
}
