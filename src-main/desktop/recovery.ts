import { type BrowserWindow, dialog } from 'electron'
import { askToQuit } from './quit'

const LOOP = { crashes: 3, withinMs: 60_000 }
const WORK_GOES_ON = 'Your sessions are safe, and running work goes on.'

/** The engine is not in the page, so a running turn and its questions are still there after a reload. */
export function keepPageAlive(window: BrowserWindow, forgetPlace: () => void): void {
  const { webContents } = window
  let crashes: number[] = []
  let isEndedOnPurpose = false
  let hang: AbortController | undefined

  function reload(): void {
    if (!window.isDestroyed()) webContents.reload()
  }

  async function stopLoop(reason: string): Promise<void> {
    const { response } = await dialog.showMessageBox(window, {
      type: 'error',
      title: 'Loom',
      message: 'The window keeps crashing',
      detail: `It has ended ${LOOP.crashes} times in a minute (${reason}). ${WORK_GOES_ON} What it was showing may be the cause: starting afresh opens a new session, with no file or terminal.`,
      buttons: ['Start afresh', 'Try again', 'Quit'],
      cancelId: 1,
      noLink: true,
    })
    crashes = []
    if (response === 2) return askToQuit()
    if (response === 0) forgetPlace()
    reload()
  }

  async function offerReload(signal: AbortSignal): Promise<void> {
    const { response } = await dialog.showMessageBox(window, {
      type: 'warning',
      title: 'Loom',
      message: 'The window is not responding',
      detail: `A reload brings you back to the same place. ${WORK_GOES_ON}`,
      buttons: ['Keep waiting', 'Reload'],
      cancelId: 0,
      noLink: true,
      signal,
    })
    hang = undefined
    if (response !== 1 || signal.aborted || window.isDestroyed()) return
    // A page that is stuck would never get to a reload.
    isEndedOnPurpose = true
    webContents.forcefullyCrashRenderer()
  }

  webContents.on('render-process-gone', (_, { reason, exitCode }) => {
    hang?.abort()
    if (reason === 'clean-exit') return
    process.stderr.write(`loom: The page has ended (${reason}, code ${exitCode}).\n`)
    const now = performance.now()
    if (!isEndedOnPurpose) crashes = [...crashes.filter((time) => now - time < LOOP.withinMs), now]
    isEndedOnPurpose = false
    // Not at once, as Chromium is still tidying up after the page.
    if (crashes.length < LOOP.crashes) setImmediate(reload)
    else void stopLoop(reason)
  })
  window.on('unresponsive', () => {
    if (hang) return
    hang = new AbortController()
    void offerReload(hang.signal)
  })
  window.on('responsive', () => hang?.abort())
}
