import { dirname, join } from 'node:path'
import { app, dialog, session } from 'electron'
import { loomHome } from '../config/home'
import { messageOf } from '../errors'
import { LAUNCH_ID, launchReport } from '../launch-report'
import type { Service } from '../service/service'
import { folderArgument } from './folder-argument'
import { handOver } from './instance'
import { bindCalls, forwardEvents } from './ipc'
import { MainWindow } from './main-window'
import { guardQuitting } from './quit'
import { report } from './report'
import { registerScheme } from './window'

const workspace = folderArgument(process.argv, Boolean(process.defaultApp))
const launchId = process.env[LAUNCH_ID]
delete process.env[LAUNCH_ID]

async function startEngine(): Promise<Service> {
  const [{ openService }, { attend }] = await Promise.all([import('../service/service'), import('./attend')])
  const service = await openService({
    interactive: true,
    audience: 'window',
    workspace,
    storeWorker: join(import.meta.dirname, 'store-worker.js'),
    toolWorker: join(import.meta.dirname, 'tool-worker.js'),
    scanWorker: join(import.meta.dirname, 'scan-worker.js'),
    resolveProxy: (url) => session.defaultSession.resolveProxy(url),
    openDocument: async (path) => (await import('./open-document')).openDocument(path),
    printPdf: async (html, signal) => (await import('./print-pdf')).printPdf(html, signal),
  })
  forwardEvents(service)
  service.attend()
  attend(service, (id) => void window.showSession(id).catch(report))
  started = service
  app.once('will-quit', (event) => {
    event.preventDefault()
    // Storing the turns takes a moment. A start meanwhile must open a window, and not hand its folder to this app.
    app.releaseSingleInstanceLock()
    service.close().then(() => app.exit(0), fail)
  })
  return service
}

let starting: Promise<Service> | undefined
let started: Service | undefined

/** A start that failed is tried anew by the next call, as the user may have fixed the cause. */
function engine(): Promise<Service> {
  starting ??= startEngine().catch((error: unknown) => {
    starting = undefined
    throw error
  })
  return starting
}

function show(folder?: string): void {
  const shown = folder === undefined ? window.show() : window.showFolder(folder)
  shown.catch(report)
}

async function run(): Promise<void> {
  app.on('window-all-closed', () => {
    if (process.platform !== 'darwin') app.quit()
  })
  app.on('activate', () => show())
  app.on('open-file', (event, path) => {
    event.preventDefault()
    show(path)
  })
  for (const signal of ['SIGINT', 'SIGTERM'] as const) process.on(signal, () => app.quit())
  guardQuitting(async () => (await started?.call('attention.open_work', {}))?.items ?? [])

  // The engine starts while the window loads. The window's calls bring it the reason for a failure.
  const problem = engine().then(() => undefined, report)
  bindCalls(engine, () => window.takeFolder())
  try {
    await window.show()
  } catch (error) {
    // Quitting or reloading while the page loads is no failure.
    if (!/ERR_ABORTED|ERR_FAILED/.test(messageOf(error))) throw error
    report(error)
  }
  tellLauncher(await problem)
}

function tellLauncher(problem: string | undefined): void {
  if (launchId) process.stderr.write(launchReport(launchId, problem))
}

function fail(error: unknown): void {
  report(error)
  app.exit(1)
}

app.setPath('userData', join(loomHome(), 'window'))
// Without the installer's id, Windows shows no notifications.
if (process.platform === 'win32' && app.isPackaged) app.setAppUserModelId('loom.agent.app')
registerScheme()
const window = new MainWindow(dirname(import.meta.dirname))

if (handOver(workspace, show)) {
  process.stderr.write('Loom is running already, and shows its window.\n')
  app.exit(0)
} else {
  run().catch((error: unknown) => {
    tellLauncher(messageOf(error))
    dialog.showErrorBox('Loom cannot open its window', messageOf(error))
    fail(error)
  })
}
