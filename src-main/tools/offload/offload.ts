import { hasCode, LoomError, systemCode } from '../../errors'
import { type Channel, workerChannel } from '../../worker-channel'
import { runTask, type TaskRequest, type Tasks } from './tasks'

const MAX_THREADS = 2
const TIME_LIMIT_S = 120
const MAX_HEAP_MB = 2048
const IDLE_MS = 30_000

type ArgsOf<Task> = Task extends (...args: infer Args) => unknown ? Args : never
type ResultOf<Task> = Task extends (...args: never) => infer Result ? Awaited<Result> : never

export type Offload = <Module extends keyof Tasks, Name extends keyof Tasks[Module] & string>(
  module: Module,
  name: Name,
  ...args: ArgsOf<Tasks[Module][Name]>
) => Promise<ResultOf<Tasks[Module][Name]>>

/** Threads for parsers. Each runs one task at a time, so that stopping a task can simply end its thread. */
export class ToolThreads {
  private readonly workerFile: string | undefined
  private readonly idle = new Map<Channel<TaskRequest>, NodeJS.Timeout>()
  private readonly waiting = new Set<() => void>()
  private closed = false
  private busy = 0

  /** Without `workerFile`, the built worker.ts, tasks run in line. */
  constructor(workerFile?: string) {
    this.workerFile = workerFile
  }

  offloadFor(signal: AbortSignal): Offload {
    const offload = (module: keyof Tasks, name: string, ...args: unknown[]): Promise<unknown> =>
      this.run({ module, name, args }, signal)
    return offload as Offload
  }

  /** A thread that is still at work ends with its task. */
  async close(): Promise<void> {
    this.closed = true
    await Promise.all([...this.idle.keys()].map((channel) => this.wake(channel).dispose()))
  }

  private async run(request: TaskRequest, signal: AbortSignal): Promise<unknown> {
    if (this.workerFile === undefined) return structuredClone(await runTask(structuredClone(request)))
    signal.throwIfAborted()
    if (this.busy < MAX_THREADS) this.busy++
    else await this.turn(signal)
    try {
      signal.throwIfAborted()
      const [resting] = this.idle.keys()
      const resourceLimits = { maxOldGenerationSizeMb: MAX_HEAP_MB }
      const channel = resting
        ? this.wake(resting)
        : workerChannel<TaskRequest>(this.workerFile, '', 'parser', { resourceLimits })
      return await this.send(channel, request, signal)
    } finally {
      const [next] = this.waiting
      if (next) next()
      else this.busy--
    }
  }

  /** The threads may be busy for another session, so a stop does not wait for them. */
  private turn(signal: AbortSignal): Promise<void> {
    return new Promise((resolve, reject) => {
      const leave = (): void => {
        this.waiting.delete(leave)
        signal.removeEventListener('abort', leave)
        if (signal.aborted) reject(signal.reason)
        else resolve()
      }
      this.waiting.add(leave)
      signal.addEventListener('abort', leave)
    })
  }

  private async send(
    channel: Channel<TaskRequest>,
    request: TaskRequest,
    signal: AbortSignal,
  ): Promise<unknown> {
    let late = false
    const end = (): void => void channel.dispose()
    const timer = setTimeout(() => {
      late = true
      end()
    }, TIME_LIMIT_S * 1000)
    signal.addEventListener('abort', end)
    try {
      const value = await channel.send(request)
      if (!late && !signal.aborted) this.rest(channel)
      return value
    } catch (error) {
      signal.throwIfAborted()
      if (late) throw tooMuch(`takes over ${TIME_LIMIT_S} seconds`)
      // Any failure but a task's own refusal may have left the thread unsound.
      if (hasCode(error, 'tool_failed')) this.rest(channel)
      else end()
      const outOfMemory = error instanceof Error && systemCode(error.cause) === 'ERR_WORKER_OUT_OF_MEMORY'
      throw outOfMemory ? tooMuch('needs too much memory') : error
    } finally {
      clearTimeout(timer)
      signal.removeEventListener('abort', end)
    }
  }

  private rest(channel: Channel<TaskRequest>): void {
    if (this.closed) return void channel.dispose()
    this.idle.set(
      channel,
      setTimeout(() => void this.wake(channel).dispose(), IDLE_MS),
    )
  }

  private wake(channel: Channel<TaskRequest>): Channel<TaskRequest> {
    clearTimeout(this.idle.get(channel))
    this.idle.delete(channel)
    return channel
  }
}

function tooMuch(why: string): LoomError {
  return new LoomError('tool_failed', `Working through this ${why}, so it was stopped. Try a smaller part.`)
}
