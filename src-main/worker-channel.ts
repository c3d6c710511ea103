import { parentPort, type ResourceLimits, Worker } from 'node:worker_threads'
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
  resourceLimits?: ResourceLimits,
): Channel<Request, Progress> {
  const worker = new Worker(workerFile, { workerData: home, resourceLimits })
  const waiting = new Map<number, Caller<Progress>>()
  let nextId = 0
  let failure: LoomError | undefined

  function fail(cause: Error): void {
    failure ??= new LoomError('internal', `Loom's ${name} has stopped (${cause.message}). Restart Loom.`, {
      cause,
    })
    for (const { reject } of waiting.values()) reject(failure)
    waiting.clear()
  }

  worker.on('error', fail)
  worker.on('exit', (code) => fail(new Error(`exit code ${code}`)))
  worker.on('message', (answer: Answer) => {
    const caller = waiting.get(answer.id)
    if ('progress' in answer) return caller?.onProgress?.(answer.progress as Progress)
    waiting.delete(answer.id)
    if ('value' in answer) caller?.resolve(answer.value)
    else caller?.reject(new LoomError(answer.error.code, answer.error.message, { cause: answer.cause }))
  })

  return {
    send: (request, onProgress) =>
      new Promise((resolve, reject) => {
        if (failure) throw failure
        const id = nextId++
        worker.postMessage({ id, request })
        waiting.set(id, { resolve, reject, onProgress })
      }),
    async dispose() {
      await worker.terminate()
    },
  }
}

/** The thread's side. */
export function answerRequests(handler: {
  handle(request: never, onProgress: OnProgress<unknown>): unknown
}): void {
  const post = (answer: Answer): void => parentPort?.postMessage(answer)
  parentPort?.on('message', ({ id, request }: { id: number; request: never }) => {
    Promise.resolve()
      .then(() => handler.handle(request, (progress) => post({ id, progress })))
      .then((value) => post({ id, value }))
      .catch((error: unknown) => post({ id, error: toLoomError(error).info, cause: error }))
  })
}
