import { dirname, join } from 'node:path'
import { app, dialog } from 'electron'
import { loomHome } from '../config/home-path'
import { messageOf } from '../errors'
import { LAUNCH_ID, launchReport } from '../launch-report'
import { attend } from './attend'
import { EngineThread } from './engine-thread'
import { folderArgument } from './folder-argument'
import { handOver } from './instance'
import { bindEngine } from './ipc'
import { MainWindow } from './main-window'
import { guardQuitting } from './quit'
import { report } from './report'
import { registerScheme } from './window'

const workspace = folderArgument(process.argv, Boolean(process.defaultApp))
const launchId = process.env[LAUNCH_ID]
delete process.env[LAUNCH_ID]

function startEngine(): EngineThread {
  const engine = new EngineThread(workspace)
  let hasStarted = false
  bindEngine(engine, () => window.takeFolder())
  attend(engine, (id) => void window.showSession(id).catch(report))
  guardQuitting(async () => (hasStarted ? (await engine.call('attention.open_work', {})).items : []))
  void engine.started.then(() => (hasStarted = true))
  app.once('will-quit', (event) => {
    event.preventDefault()
    // Storing the turns takes a moment. A start meanwhile must open a window, and not hand its folder to this app.
    app.releaseSingleInstanceLock()
    engine.send({ type: 'close' }).then(() => app.exit(0), fail)
  })
  return engine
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

  // The engine starts while the window loads. The window's calls bring it the reason for a failure.
  const problem = startEngine()
    .send({ type: 'open' })
    .then(() => undefined, report)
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
