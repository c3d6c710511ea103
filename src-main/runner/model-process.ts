import { type ChildProcess, spawn } from 'node:child_process'
import { availableParallelism } from 'node:os'
import { pathToFileURL } from 'node:url'
import { useSystemAllocator } from './allocator'
import { serve } from './child'
import { libraryIn } from './packages'
import { type ChatRequest, News, type Order, Outcome, type Progress } from './protocol'

const PREPARE =
  process.platform === 'linux' && process.versions.electron ? `(${useSystemAllocator.toString()})();` : ''
const PROGRAM = `${PREPARE}(${serve.toString()})(import(process.argv[1]), Number(process.argv[2]))`
const SECRET = /KEY|TOKEN|SECRET|PASSWORD/i
const LOG_CHARS = 4000
/** A process that takes longer to stop is ended, and with it what the model has read. */
const STOP_MS = 15_000

/** llama.cpp in a process of its own, so that it can neither block nor crash Loom. It takes one order at a time. */
export class ModelProcess {
  isAlive = true
  private readonly child: ChildProcess
  private readonly ended: Promise<void>
  private listener: ((news: News) => void) | undefined
  private log = ''

  constructor(folder: string) {
    const library = pathToFileURL(libraryIn(folder)).href
    const variables = Object.entries(process.env).filter(([name]) => !SECRET.test(name))
    this.child = spawn(process.execPath, ['--eval', PROGRAM, library, String(availableParallelism())], {
      // Windows looks for libraries in the working folder, so that must not be a workspace.
      cwd: folder,
      env: { ...Object.fromEntries(variables), ELECTRON_RUN_AS_NODE: '1', NODE_OPTIONS: undefined },
      stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
      // Ctrl+C in a terminal stops the turn, and should not unload the model.
      detached: process.platform !== 'win32',
      windowsHide: true,
    })
    this.child.stderr?.setEncoding('utf8').on('data', (text: string) => {
      this.log = (this.log + text).slice(-LOG_CHARS)
    })
    this.child.on('message', (news) => this.listener?.(News.parse(news)))
    this.ended = new Promise((resolve) => {
      const settle = (message: string): void => {
        this.isAlive = false
        this.listener?.({ type: 'failed', message })
        resolve()
      }
      this.child.on('error', (error) => settle(error.message))
      this.child.on('close', (code, signal) => settle(`its process ended with ${signal ?? `code ${code}`}`))
    })
  }

  async start(gpu: boolean, signal: AbortSignal): Promise<void> {
    await this.order({ type: 'start', gpu }, signal)
  }

  async load(file: string, context: number, signal: AbortSignal): Promise<void> {
    await this.order({ type: 'load', file, context }, signal)
  }

  /** When stopped, it settles once the process is ready for the next order. */
  async reply(
    request: ChatRequest,
    signal: AbortSignal,
    onProgress: (progress: Progress) => void,
  ): Promise<Outcome> {
    return Outcome.parse(await this.order({ type: 'reply', ...request }, signal, onProgress))
  }

  end(): Promise<void> {
    this.child.kill('SIGKILL')
    return this.ended
  }

  private async order(
    order: Order,
    signal: AbortSignal,
    onProgress?: (progress: Progress) => void,
  ): Promise<unknown> {
    signal.throwIfAborted()
    let deadline: NodeJS.Timeout | undefined
    const stop = (): void => {
      this.send({ type: 'stop' })
      deadline = setTimeout(() => void this.end(), order.type === 'reply' ? STOP_MS : 0)
    }
    signal.addEventListener('abort', stop)
    this.log = ''
    try {
      return await new Promise((resolve, reject) => {
        if (!this.isAlive) throw new Error('its process has ended')
        this.listener = (news) => {
          if (news.type === 'done') resolve(news.outcome)
          else if (news.type === 'failed') reject(new Error(this.withLog(news.message)))
          else if (!signal.aborted) onProgress?.(news)
        }
        this.send(order)
      })
    } finally {
      this.listener = undefined
      signal.removeEventListener('abort', stop)
      clearTimeout(deadline)
    }
  }

  private send(order: Order): void {
    // The order then fails by the end of the process, which says more than a broken pipe.
    this.child.send(order, (error) => error && this.child.kill('SIGKILL'))
  }

  /** llama.cpp gives its reasons only on standard error. */
  private withLog(message: string): string {
    const reason = /^(?!\s*(at|throw) ).*(error|assert|failed|not found).*$/im.exec(this.log)?.[0].trim()
    return reason ? `${message}: ${reason.slice(0, 300)}` : message
  }
}
