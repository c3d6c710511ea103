import { inspect } from 'node:util'
import { type MessagePort, parentPort, Worker, type WorkerOptions } from 'node:worker_threads'
import type { ErrorInfo } from '@shared/errors'
import { LoomError, toLoomError } from './errors'

type Answer =
  | { id: number; value: unknown }
  | { id: number; error: ErrorInfo; cause: unknown }
  | { id: number; progress: unknown }

type OnProgress<Progress> = (progress: Progress) => void

export interface Channel<Request, Progress = never> {
  send(request: Request, onProgress?: OnProgress<Progress>): Promise<unknown>
  dispose(): Promise<void>
}

interface Caller<Progress> {
  resolve(value: unknown): void
  reject(error: Error): void
  onProgress: OnProgress<Progress> | undefined
}

/** Requests to a thread that runs `answerRequests`. It gets Loom's home as its `workerData`. */
export function workerChannel<Request, Progress = never>(
  workerFile: string,
  home: string,
  name: string,
  { onStop, ...options }: WorkerOptions & { onStop?: (error: LoomError) => void } = {},
): Channel<Request, Progress> {
  const worker = new Worker(workerFile, { workerData: home, ...options })
  const { send, fail } = requestsOver<Request, Progress>(worker)
  let failure: LoomError | undefined

  function stopped(cause: Error): LoomError {
    failure ??= new LoomError('internal', `Loom's ${name} has stopped (${cause.message}). Restart Loom.`, {
      cause,
    })
    fail(failure)
    return failure
  }

  worker.on('error', stopped)
  worker.on('exit', (code) => {
    const error = stopped(new Error(`exit code ${code}`))
    onStop?.(error)
  })
  return {
    send,
    async dispose() {
      await worker.terminate()
    },
  }
}

/** After `fail`, each request that waits or comes is refused with that error. */
export function requestsOver<Request, Progress = never>(
  port: Worker | MessagePort,
): { send: Channel<Request, Progress>['send']; fail: (error: LoomError) => void } {
  const waiting = new Map<number, Caller<Progress>>()
  let nextId = 0
  let failure: LoomError | undefined

  port.on('message', (answer: Answer) => {
    const caller = waiting.get(answer.id)
    if ('progress' in answer) return caller?.onProgress?.(answer.progress as Progress)
    waiting.delete(answer.id)
    if ('value' in answer) return caller?.resolve(answer.value)
    const { code, message, model } = answer.error
    caller?.reject(Object.assign(new LoomError(code, message, { cause: answer.cause }), { model }))
  })

  return {
    send: (request, onProgress) =>
      new Promise((resolve, reject) => {
        if (failure) throw failure
        const id = nextId++
        port.postMessage({ id, request })
        waiting.set(id, { resolve, reject, onProgress })
      }),
    fail(error) {
      failure ??= error
      for (const { reject } of waiting.values()) reject(failure)
      waiting.clear()
    },
  }
}

/** The thread's side. */
export function answerRequests(
  handler: { handle(request: never, onProgress: OnProgress<unknown>): unknown },
  port = parentPort,
): void {
  const post = (answer: Answer): void => port?.postMessage(answer)

  function refuse(id: number, error: unknown): void {
    const { info } = toLoomError(error)
    try {
      post({ id, error: info, cause: error })
    } catch {
      // What caused it cannot cross to another thread, and the caller must still have its answer.
      post({ id, error: info, cause: inspect(error) })
    }
  }

  port?.on('message', ({ id, request }: { id: number; request: never }) => {
    Promise.resolve()
      .then(() => handler.handle(request, (progress) => post({ id, progress })))
      .then((value) => post({ id, value }))
      .catch((error: unknown) => refuse(id, error))
  })
}
