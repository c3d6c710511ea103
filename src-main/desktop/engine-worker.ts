import { join } from 'node:path'
import { inspect } from 'node:util'
import { workerData } from 'node:worker_threads'
import type { LoomEvent } from '@shared/events'
import { messageOf } from '../errors'
import { openService, type Service } from '../service/service'
import { answerRequests, requestsOver } from '../worker-channel'
import type { DesktopRequest, EngineData, EngineRequest } from './engine-requests'
import { report } from './report'
import { workspaceFile } from './workspace-file'

const FRAME_MS = 16

const { workspace, desktop } = workerData as EngineData
const { send } = requestsOver<DesktopRequest>(desktop)
let opening: Promise<Service> | undefined

async function open(): Promise<Service> {
  const service = await openService({
    interactive: true,
    audience: 'window',
    workspace,
    storeWorker: join(import.meta.dirname, 'store-worker.js'),
    toolWorker: join(import.meta.dirname, 'tool-worker.js'),
    scanWorker: join(import.meta.dirname, 'scan-worker.js'),
    resolveProxy: (url) => send({ type: 'resolve-proxy', url }) as Promise<string>,
    openDocument: (path) => send({ type: 'open-document', path }) as Promise<void>,
    printPdf: (html) => send({ type: 'print-pdf', html }) as Promise<Uint8Array>,
  })
  forwardEvents(service)
  service.attend()
  return service
}

/** Sends events in one batch a frame. No timer runs while nothing happens. */
function forwardEvents(service: Service): void {
  let batch: LoomEvent[] = []
  function flush(): void {
    const events = batch
    batch = []
    send({ type: 'events', events }).catch(report)
  }
  service.subscribe((event) => {
    if (batch.push(event) === 1) setTimeout(flush, FRAME_MS)
  })
}

async function handle(request: EngineRequest): Promise<unknown> {
  // The reason for a failed start has gone to whoever asked for it.
  if (request.type === 'close') return (await opening?.catch(() => undefined))?.close()
  // A start that failed is tried anew by the next request, as the user may have fixed the cause.
  const service = await (opening ??= open().catch((error: unknown) => {
    opening = undefined
    throw error
  }))
  if (request.type === 'call') return service.dispatch(request.name, request.input)
  return request.type === 'locate' ? workspaceFile(service, request.file) : undefined
}

// Either would end a thread, and every turn with it.
process.on('uncaughtException', (error) => {
  report(inspect(error))
  send({ type: 'uncaught', message: messageOf(error) }).catch(report)
})
process.on('unhandledRejection', (reason) => report(inspect(reason)))
answerRequests({ handle })
