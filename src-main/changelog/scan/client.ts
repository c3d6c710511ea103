import { shuttingDown } from '../../errors'
import { type Channel, workerChannel } from '../../worker-channel'
import type { ScanAnswers, ScanRequest } from './scanner'
import type { Progress } from './tracker'

/** Nearly all that a look makes is garbage at once, and by default V8 would let 48 MB of it pile up. */
const THREAD_LIMITS = { maxYoungGenerationSizeMb: 6 }

type ScanChannel = Channel<ScanRequest, Progress>

/** Reaches the scanner, which starts on first use. With `workerFile`, the built worker.ts, it has its own thread. */
export class ScanClient {
  private readonly home: string
  private readonly workerFile: string | undefined
  private channel: Promise<ScanChannel> | undefined
  private closed = false

  constructor(home: string, workerFile: string | undefined) {
    this.home = home
    this.workerFile = workerFile
  }

  async send<Request extends ScanRequest>(
    request: Request,
    onProgress?: (progress: Progress) => void,
  ): Promise<ScanAnswers[Request['type']]> {
    if (this.closed) throw shuttingDown()
    this.channel ??= this.open()
    return (await (await this.channel).send(request, onProgress)) as ScanAnswers[Request['type']]
  }

  /** Ends a snapshot that is under way. */
  async close(): Promise<void> {
    this.closed = true
    const channel = await this.channel
    try {
      await channel?.send({ type: 'close' })
    } finally {
      await channel?.dispose()
    }
  }

  private async open(): Promise<ScanChannel> {
    if (this.workerFile)
      return workerChannel(this.workerFile, this.home, 'scanner', { resourceLimits: THREAD_LIMITS })
    const { Scanner } = await import('./scanner')
    const scanner = new Scanner(this.home)
    return {
      send: (request, onProgress) => scanner.handle(request, onProgress),
      dispose: () => Promise.resolve(),
    }
  }
}
