import { parentPort, workerData } from 'node:worker_threads'
import { toLoomError } from '../errors'
import { Backend } from './backend'
import type { WorkerAnswer, WorkerRequest } from './worker-channel'

const backend = new Backend(String(workerData))

function answer({ id, request }: WorkerRequest): WorkerAnswer {
  try {
    return { id, value: backend.handle(request) }
  } catch (error) {
    return { id, error: toLoomError(error).info, cause: error }
  }
}

parentPort?.on('message', (message: WorkerRequest) => parentPort?.postMessage(answer(message)))
