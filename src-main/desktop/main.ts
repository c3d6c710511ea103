import { dirname, join, resolve } from 'node:path'
import { app, BrowserWindow, dialog, session } from 'electron'
import { loomHome } from '../config/home'
import { messageOf } from '../errors'
import type { Service } from '../service/service'
import { attendTasks } from './attend-tasks'
import { bindCalls, forwardEvents } from './ipc'
import { installMenu } from './menu'
import { openWindow, registerScheme, serveInterface, showTask } from './window'

const buildFolder = dirname(import.meta.dirname)

/** The folder named on the command line. When run from a checkout, the first argument is the app itself. */
function folderArgument(): string | undefined {
  const folder = process.argv.slice(1).filter((argument) => !argument.startsWith('-'))[
    process.defaultApp ? 1 : 0
  ]
  return folder === undefined ? undefined : resolve(folder)
}

async function startEngine(): Promise<Service> {
  const { openService } = await import('../service/service')
  const service = await openService({
    interactive: true,
    workspace: folderArgument(),
    storeWorker: join(import.meta.dirname, 'store-worker.js'),
    toolWorker: join(import.meta.dirname, 'tool-worker.js'),
    scanWorker: join(import.meta.dirname, 'scan-worker.js'),
    resolveProxy: (url) => session.defaultSession.resolveProxy(url),
    printPdf: async (html, signal) => (await import('./print-pdf')).printPdf(html, signal),
  })
  forwardEvents(service)
  attendTasks(service, (id) => void showTask(buildFolder, id).catch(report))
  app.once('will-quit', (event) => {
    event.preventDefault()
    service.close().then(() => app.exit(0), fail)
  })
  return service
}

let starting: Promise<Service> | undefined

/** A start that failed is tried anew by the next call, as the user may have fixed the cause. */
function engine(): Promise<Service> {
  starting ??= startEngine().catch((error: unknown) => {
    starting = undefined
    throw error
  })
  return starting
}

async function showWindow(): Promise<void> {
  await app.whenReady()
  installMenu()
  serveInterface(buildFolder)
  app.on('activate', () => {
    if (BrowserWindow.getAllWindows().length === 0) openWindow(buildFolder).catch(report)
  })
  await openWindow(buildFolder)
}

function report(error: unknown): void {
  process.stderr.write(`loom: ${messageOf(error)}\n`)
}

function fail(error: unknown): void {
  report(error)
  app.exit(1)
}

app.setPath('userData', join(loomHome(), 'window'))
registerScheme()
app.on('window-all-closed', () => {
  if (process.platform !== 'darwin') app.quit()
})
for (const signal of ['SIGINT', 'SIGTERM'] as const) process.on(signal, () => app.quit())

// The engine starts while the window loads. The window's calls bring it the reason for a failure.
engine().catch(report)
bindCalls(engine)
showWindow().catch((error: unknown) => {
  // Quitting or reloading while the page loads is no failure.
  if (/ERR_ABORTED|ERR_FAILED/.test(messageOf(error))) return report(error)
  dialog.showErrorBox('Loom cannot open its window', messageOf(error))
  fail(error)
})
