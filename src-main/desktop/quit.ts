import { app, type BrowserWindow, dialog, type MessageBoxOptions, powerMonitor } from 'electron'
import type { OpenWork } from '@shared/attention'
import { messageOf } from '../errors'
import { quitQuestion } from './quit-question'

const IS_MAC = process.platform === 'darwin'
const BUTTONS = ['Quit', 'Cancel']

let openWork = (): Promise<OpenWork[]> => Promise.resolve([])
let shown: BrowserWindow | undefined
let isAsking = false
let isLeaving = false

/**
 * Only the user's ways out ask. A call of `app.quit()` comes from a signal, from an answer, or from a program that
 * drives Loom, and nobody may be there to answer.
 */
export function guardQuitting(listOpenWork: () => Promise<OpenWork[]>): void {
  openWork = listOpenWork
  if (!IS_MAC) {
    app.on('before-quit', () => (isLeaving = true))
    return
  }
  // The Dock's Quit raises the same event as a call does, and only this tells them apart.
  const quit = app.quit.bind(app)
  app.quit = () => {
    isLeaving = true
    quit()
  }
  void app.whenReady().then(() => powerMonitor.on('shutdown', () => (isLeaving = true)))
  app.on('before-quit', (event) => {
    if (isLeaving) return
    event.preventDefault()
    askToQuit()
  })
}

/** On macOS the app and its work go on without the window. Elsewhere, closing it is quitting. */
export function guardClose(window: BrowserWindow): void {
  shown = window
  window.once('closed', () => (shown = undefined))
  if (IS_MAC) return
  window.on('close', (event) => {
    if (isLeaving) return
    event.preventDefault()
    askToQuit()
  })
}

/** Quits at once where nothing runs. */
export function askToQuit(): void {
  if (isAsking) return
  isAsking = true
  void mayQuit()
    .then((isWanted) => isWanted && app.quit())
    .finally(() => (isAsking = false))
}

async function mayQuit(): Promise<boolean> {
  const question = await openWork().then(
    (work) => (work.length > 0 ? quitQuestion(work) : undefined),
    (error: unknown) => ({
      message: 'Quit, though work may be running?',
      detail: `Loom cannot tell what runs. ${messageOf(error)}`,
    }),
  )
  if (!question || isLeaving) return true
  // Cancel is the default, so that a key meant for the page stops nothing.
  const options: MessageBoxOptions = {
    ...question,
    type: 'warning',
    title: 'Loom',
    buttons: BUTTONS,
    defaultId: 1,
    cancelId: 1,
    noLink: true,
  }
  if (shown?.isMinimized()) shown.restore()
  if (IS_MAC) app.focus({ steal: true })
  const { response } = await (shown?.isVisible()
    ? dialog.showMessageBox(shown, options)
    : dialog.showMessageBox(options))
  return response === 0
}
