import { oneAtATime } from '../one-at-a-time'
import { ModelProcess } from './model-process'
import { runnerFolder, usesVulkan } from './packages'
import type { ChatRequest, Outcome, Progress } from './protocol'

export interface Placement {
  file: string
  context: number
  /** Changes when the file is replaced. */
  modified: number
}

export interface Listening {
  signal: AbortSignal
  onProgress(progress: Progress): void
}

const IDLE_MS = 10 * 60_000

/** Keeps one model loaded, and gives it one request at a time. */
export class Runner {
  readonly home: string
  private readonly idleMs: number
  private readonly closing = new AbortController()
  private readonly requests = new Set<Listening>()
  private current: { process: ModelProcess; key: string } | undefined
  private idle: NodeJS.Timeout | undefined

  constructor(home: string, idleMs = IDLE_MS) {
    this.home = home
    this.idleMs = idleMs
  }

  /** Fails at once when stopped, though the model may need a moment before it takes the next request. */
  reply(placement: Placement, request: ChatRequest, listening: Listening): Promise<Outcome> {
    const { signal, onProgress } = listening
    return new Promise((resolve, reject) => {
      signal.throwIfAborted()
      const isBehindOthers = [...this.requests].some((other) => !other.signal.aborted)
      if (isBehindOthers) onProgress({ type: 'activity', text: 'Waiting for the model…' })
      this.requests.add(listening)
      clearTimeout(this.idle)
      const stop = (): void => reject(signal.reason)
      signal.addEventListener('abort', stop)
      void oneAtATime(`runner ${this.home}`, async () => {
        const model = await this.loaded(placement, listening)
        return model.reply(request, signal, onProgress).catch(async (error: unknown) => {
          // After a fault, what the model has read cannot be trusted.
          if (!signal.aborted) await this.unload()
          throw error
        })
      })
        .finally(() => {
          signal.removeEventListener('abort', stop)
          this.requests.delete(listening)
          if (this.requests.size === 0) this.idle = setTimeout(() => void this.unload(), this.idleMs).unref()
        })
        .then(resolve, reject)
    })
  }

  async close(): Promise<void> {
    this.closing.abort(new Error('Loom is closing'))
    await this.unload()
  }

  private async unload(): Promise<void> {
    if (!this.current) return
    this.current.key = ''
    await this.current.process.end()
  }

  private async loaded(placement: Placement, { signal, onProgress }: Listening): Promise<ModelProcess> {
    signal.throwIfAborted()
    const key = JSON.stringify(placement)
    if (this.current?.key === key && this.current.process.isAlive) return this.current.process
    onProgress({ type: 'activity', text: 'Loading the model…' })
    const folder = runnerFolder(this.home)

    const load = async (gpu: boolean): Promise<ModelProcess> => {
      await this.unload()
      this.closing.signal.throwIfAborted()
      const process = new ModelProcess(folder)
      this.current = { process, key }
      try {
        await process.start(gpu, signal)
        await process.load(placement.file, placement.context, signal)
        return process
      } catch (error) {
        await this.unload()
        throw error
      }
    }
    if (!usesVulkan(folder)) return load(false)
    return load(true).catch(() => {
      signal.throwIfAborted()
      // If the graphics driver was not the cause, the same error comes again.
      onProgress({ type: 'activity', text: 'Loading the model without the graphics card…' })
      return load(false)
    })
  }
}
