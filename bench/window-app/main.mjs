// Starts Loom or an empty window, and tells the benchmark when it is ready. No debugger is attached to either.
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { app, BrowserWindow, ipcMain, session } from 'electron'

const { BENCH_LOOM, BROWSER_PROFILE = '' } = process.env
/** The next launch must find no draft. */
const TAKE_TEXT = `{
  const box = document.querySelector('#composer')
  const { value } = box
  box.select()
  document.execCommand('delete')
  value
}`
const FIRST_PAINT = `new Promise((resolve) => new PerformanceObserver((list) => {
  const [paint] = list.getEntriesByName('first-contentful-paint')
  if (paint) resolve(performance.timeOrigin + paint.startTime)
}).observe({ type: 'paint', buffered: true }))`

/**
 * @param {unknown} order
 * @returns {Promise<void>}
 */
async function obey(order) {
  if (order === 'quit') return app.quit()
  if (order === 'metrics') return void process.send?.(app.getAppMetrics())
  const page = BrowserWindow.getAllWindows()[0]?.webContents
  await page?.insertText(String(order))
  page?.sendInputEvent({ type: 'keyDown', keyCode: 'Enter' })
}

/** @returns {Promise<void>} */
async function openEmpty() {
  await app.whenReady()
  const webPreferences = { contextIsolation: true, sandbox: true, spellcheck: false }
  const window = new BrowserWindow({ width: 1280, height: 820, autoHideMenuBar: true, webPreferences })
  await window.loadFile(join(import.meta.dirname, 'empty.html'))
  const paintedAt = Number(await window.webContents.executeJavaScript(FIRST_PAINT))
  process.send?.([paintedAt, paintedAt])
}

/**
 * @param {string} mark
 * @returns {Promise<number>}
 */
function timeOf(mark) {
  return new Promise((resolve) => ipcMain.once(`bench:${mark}`, (_, at) => resolve(Number(at))))
}

/** @returns {Promise<void>} */
async function typeOnceFocused() {
  await app.whenReady()
  // oxlint-disable-next-line no-deprecated -- Electron 33 has no other way.
  session.defaultSession.setPreloads([join(import.meta.dirname, 'first-key.cjs')])
  ipcMain.once('bench:focused', ({ sender }) => sender.sendInputEvent({ type: 'char', keyCode: 'x' }))
  const times = await Promise.all(['key', 'session'].map(timeOf))
  const page = BrowserWindow.getAllWindows()[0]?.webContents
  const text = String(await page?.executeJavaScript(TAKE_TEXT))
  process.send?.(text === 'x' ? times : `The composer holds "${text}", and not the key.`)
}

process.on('message', (order) => void obey(order))
if (BENCH_LOOM) {
  void typeOnceFocused()
  await import(pathToFileURL(BENCH_LOOM).href)
} else {
  app.setPath('userData', BROWSER_PROFILE)
  void openEmpty()
}
