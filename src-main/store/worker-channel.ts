import { Worker } from 'node:worker_threads'
import type { ErrorInfo } from '@shared/errors'
import { LoomError } from '../errors'
import type { StoreRequest } from './backend'

export interface WorkerRequest {
  id: number
  request: StoreRequest
}

export type WorkerAnswer = { id: number; value: unknown } | { id: number; error: ErrorInfo; cause: unknown }

export interface Channel {
  send(request: StoreRequest): Promise<unknown>
  dispose(): Promise<void>
}

export function workerChannel(workerFile: string, home: string): Channel {
  const worker = new Worker(workerFile, { workerData: home })
  const waiting = new Map<number, { resolve: (value: unknown) => void; reject: (error: Error) => void }>()
  let nextId = 0
  let failure: LoomError | undefined

  function fail(cause: Error): void {
    failure ??= new LoomError('internal', `Loom's store has stopped (${cause.message}). Restart Loom.`, {
      cause,
    })
    for (const { reject } of waiting.values()) reject(failure)
    waiting.clear()
  }

  worker.on('error', fail)
  worker.on('exit', (code) => fail(new Error(`exit code ${code}`)))
  worker.on('message', (answer: WorkerAnswer) => {
    const caller = waiting.get(answer.id)
    waiting.delete(answer.id)
    if ('value' in answer) caller?.resolve(answer.value)
    else caller?.reject(new LoomError(answer.error.code, answer.error.message, { cause: answer.cause }))
  })

  return {
    send: (request) =>
      new Promise((resolve, reject) => {
        if (failure) throw failure
        const message: WorkerRequest = { id: nextId++, request }
        worker.postMessage(message)
        waiting.set(message.id, { resolve, reject })
      }),
    async dispose() {
      await worker.terminate()
    },
  }
}
