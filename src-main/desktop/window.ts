import { join } from 'node:path'
import {
  app,
  BrowserWindow,
  clipboard,
  dialog,
  type DownloadItem,
  Menu,
  nativeTheme,
  protocol,
  screen,
  session,
  shell,
} from 'electron'
import { messageOf } from '../errors'
import { interfaceFile } from '../service/interface-files'
import { contextMenu } from './context-menu'
import { report } from './report'
import { boundsOn, MIN_SIZE, type WindowState } from './window-state'

export const APP_URL = 'loom://app/'

/** Must run before the app is ready. */
export function registerScheme(): void {
  const privileges = { standard: true, secure: true, supportFetchAPI: true, codeCache: true }
  protocol.registerSchemesAsPrivileged([{ scheme: 'loom', privileges }])
}

export function serveInterface(buildFolder: string): void {
  // oxlint-disable-next-line no-deprecated -- `handle` loads Node's fetch, which holds up the main thread for 60 ms.
  protocol.registerBufferProtocol('loom', ({ url }, answer) => {
    interfaceFile(join(buildFolder, 'renderer'), new URL(url).pathname).then(
      (file) => answer(file ?? { statusCode: 404, data: Buffer.from('Not found') }),
      (error: unknown) => answer({ statusCode: 500, data: Buffer.from(report(error)) }),
    )
  })
  session.defaultSession.on('will-download', (_, item) => reportFailedSave(item))
  // The spell checker would download dictionaries.
  session.defaultSession.setSpellCheckerLanguages([])
  session.defaultSession.setPermissionRequestHandler((_, permission, answer) =>
    answer(permission === 'clipboard-sanitized-write'),
  )
}

/** An export is a download. Electron asks where to save it, but says nothing if that fails. */
function reportFailedSave(item: DownloadItem): void {
  item.once('done', (_, state) => {
    if (state !== 'interrupted') return
    void dialog.showMessageBox({
      type: 'error',
      message: `Cannot save ${item.getSavePath() || item.getFilename()}`,
      detail: 'Check that the folder can be written to and the disk has room, then export again.',
    })
  })
}

export function createWindow(buildFolder: string, state: WindowState): BrowserWindow {
  const { bounds, maximized, fullScreen, appearance } = state
  const displays = [screen.getPrimaryDisplay(), ...screen.getAllDisplays()].map(({ workArea }) => workArea)
  const window = new BrowserWindow({
    title: 'Loom',
    // An AppImage installs no desktop entry, which is where Linux would find the icon.
    ...(app.isPackaged && process.platform === 'linux' && { icon: join(process.resourcesPath, 'icon.png') }),
    ...(bounds ? boundsOn(displays, bounds) : { width: 1280, height: 820 }),
    // False would take away the button for it on macOS.
    ...(fullScreen && { fullscreen: true }),
    minWidth: MIN_SIZE.width,
    minHeight: MIN_SIZE.height,
    show: false,
    autoHideMenuBar: true,
    backgroundColor: pageColour(),
    webPreferences: {
      preload: join(buildFolder, 'preload', 'index.cjs'),
      contextIsolation: true,
      sandbox: true,
      nodeIntegration: false,
      spellcheck: false,
      zoomFactor: appearance.zoom,
    },
  })
  const { webContents } = window
  webContents.on('will-navigate', (event) => {
    if (event.url !== APP_URL) event.preventDefault()
  })
  webContents.setWindowOpenHandler(({ url }) => {
    if (/^https?:\/\//i.test(url)) {
      shell.openExternal(url).catch((error: unknown) => {
        void dialog.showMessageBox(window, {
          type: 'error',
          message: `Cannot open ${url}`,
          detail: messageOf(error),
        })
      })
    }
    return { action: 'deny' }
  })
  webContents.on('context-menu', (_, target) => {
    const items = contextMenu(target, {
      copyText: (text) => void clipboard.writeText(text),
      copyImage: () => webContents.copyImageAt(target.x, target.y),
    })
    if (items.length > 0) Menu.buildFromTemplate(items).popup({ window, x: target.x, y: target.y })
  })
  if (maximized) window.maximize()
  window.show()
  return window
}

/** It shows until the page is painted, and at the edges while the window is resized. */
export function pageColour(): string {
  return nativeTheme.shouldUseDarkColors ? '#17181c' : '#ffffff'
}
