import { join } from 'node:path'
import { MessageChannel, SHARE_ENV } from 'node:worker_threads'
import { app, dialog, session } from 'electron'
import type { Input, OperationName, Output } from '@shared/contract'
import type { LoomEvent } from '@shared/events'
import { answerRequests, type Channel, workerChannel } from '../worker-channel'
import type { DesktopRequest, EngineData, EngineRequest } from './engine-requests'
import { report } from './report'

/**
 * The engine, in a thread of its own. It loads while the window opens, and nothing that it does holds up the main
 * thread, through which each key and click passes on its way to the page.
 */
export class EngineThread {
  /** Resolves once the engine has started, which may be at a later try than the first. */
  readonly started: Promise<void>
  private readonly channel: Channel<EngineRequest>
  private readonly listeners: ((events: LoomEvent[]) => void)[] = []
  private readonly closing = new AbortController()
  private noteStarted = (): void => {}
  private isTellingOfError = false

  constructor(workspace: string | undefined) {
    const { port1, port2: desktop } = new MessageChannel()
    this.started = new Promise((resolve) => (this.noteStarted = resolve))
    this.channel = workerChannel(join(import.meta.dirname, 'engine-worker.js'), '', 'engine', {
      workerData: { workspace, desktop } satisfies EngineData,
      transferList: [desktop],
      // In a copy, the case of a variable's name would matter on Windows.
      env: SHARE_ENV,
      // The descriptors of terminals are not opened through Node.
      trackUnmanagedFds: false,
      // By default, V8 would let 48 MB of garbage pile up.
      resourceLimits: { maxYoungGenerationSizeMb: 12 },
      onStop: (error) => void this.leave(error),
    })
    answerRequests({ handle: (request: DesktopRequest) => this.serve(request) }, port1)
  }

  async send(request: EngineRequest): Promise<unknown> {
    if (request.type === 'close') this.closing.abort()
    const value = await this.channel.send(request)
    if (request.type !== 'close') this.noteStarted()
    return value
  }

  call<Name extends OperationName>(name: Name, input: Input<Name>): Promise<Output<Name>> {
    return this.send({ type: 'call', name, input }) as Promise<Output<Name>>
  }

  subscribe(listener: (events: LoomEvent[]) => void): void {
    this.listeners.push(listener)
  }

  private async serve(request: DesktopRequest): Promise<unknown> {
    if (request.type === 'events') return this.listeners.forEach((listener) => listener(request.events))
    await app.whenReady()
    switch (request.type) {
      case 'resolve-proxy':
        return session.defaultSession.resolveProxy(request.url)
      case 'open-document':
        return (await import('./open-document')).openDocument(request.path)
      case 'print-pdf':
        return (await import('./print-pdf')).printPdf(request.html, this.closing.signal)
      case 'uncaught':
        return this.tellOf(request.message)
    }
  }

  /** As when it runs out of memory. The window would go on showing work that has ended, and hold its sessions. */
  private async leave(error: Error): Promise<void> {
    const message = report(error)
    if (this.closing.signal.aborted) return
    await app.whenReady()
    await dialog.showMessageBox({
      type: 'error',
      message: 'Loom must close',
      detail: `${message}\n\nYour sessions are stored, and what was running can be resumed.`,
    })
    app.quit()
  }

  private async tellOf(message: string): Promise<void> {
    if (this.isTellingOfError) return
    this.isTellingOfError = true
    await dialog.showMessageBox({
      type: 'error',
      message: 'Loom met an error',
      detail: `${message}\n\nYour sessions are stored. If something no longer works, restart Loom.`,
    })
    this.isTellingOfError = false
  }
}
