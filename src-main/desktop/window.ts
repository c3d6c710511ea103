import { join } from 'node:path'
import {
  app,
  BrowserWindow,
  dialog,
  type DownloadItem,
  nativeTheme,
  protocol,
  session,
  shell,
} from 'electron'
import { messageOf } from '../errors'
import { interfaceFile } from '../service/interface-files'

export const APP_URL = 'loom://app/'

/** Must run before the app is ready. */
export function registerScheme(): void {
  const privileges = { standard: true, secure: true, supportFetchAPI: true, codeCache: true }
  protocol.registerSchemesAsPrivileged([{ scheme: 'loom', privileges }])
}

export function serveInterface(buildFolder: string): void {
  protocol.handle('loom', async ({ url }) => {
    const file = await interfaceFile(join(buildFolder, 'renderer'), new URL(url).pathname)
    return file ?? new Response('Not found', { status: 404 })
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

export function createWindow(buildFolder: string): BrowserWindow {
  const window = new BrowserWindow({
    title: 'Loom',
    // An AppImage installs no desktop entry, which is where Linux would find the icon.
    ...(app.isPackaged && process.platform === 'linux' && { icon: join(process.resourcesPath, 'icon.png') }),
    width: 1280,
    height: 820,
    minWidth: 720,
    minHeight: 480,
    autoHideMenuBar: true,
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#17181c' : '#ffffff',
    webPreferences: {
      preload: join(buildFolder, 'preload', 'index.cjs'),
      contextIsolation: true,
      sandbox: true,
      nodeIntegration: false,
      spellcheck: false,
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
  // The engine is not in the renderer, so a running turn is still there after the reload.
  webContents.on('render-process-gone', (_, { reason }) => {
    if (['crashed', 'oom', 'abnormal-exit'].includes(reason)) webContents.reload()
  })
  return window
}
