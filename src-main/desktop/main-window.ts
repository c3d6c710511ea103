import { join } from 'node:path'
import { app, type BrowserWindow, Menu, nativeTheme } from 'electron'
import type { ActionId } from '@shared/actions'
import { appearanceIn } from '@shared/appearance'
import { CHANNELS } from '@shared/bridge'
import type { PageMemory, Recalled } from '@shared/bridge-frame'
import { bind } from './ipc'
import { checkInMenu, installMenu, offerInMenu } from './menu'
import { guardClose } from './quit'
import { keepPageAlive } from './recovery'
import { report } from './report'
import { APP_URL, createWindow, pageColour, serveInterface } from './window'
import { WindowMemory } from './window-memory'

/** These open the window, where the app lives on without one. */
const WITHOUT_WINDOW: ActionId[] = ['new-session', 'open-folder', 'settings']

/** The app's one window. On macOS the app lives on without it, so it is made whenever it is wanted. */
export class MainWindow {
  private readonly buildFolder: string
  private readonly prepared: Promise<void>
  private readonly memory = new WindowMemory(join(app.getPath('userData'), 'state.json'))
  private window: BrowserWindow | undefined
  private folder: string | null = null
  private hasArrived = false

  constructor(buildFolder: string) {
    this.buildFolder = buildFolder
    // Or Electron would build one of its own first.
    Menu.setApplicationMenu(null)
    this.prepared = app.whenReady().then(() => {
      serveInterface(buildFolder)
      this.answerPage()
      this.applyAppearance()
      nativeTheme.on('updated', () => this.window?.setBackgroundColor(pageColour()))
    })
    app.on('will-quit', () => this.memory.flush())
  }

  /** Resolves once a new window has loaded. */
  async show(): Promise<void> {
    await this.prepared
    if (this.window) return raise(this.window)
    this.window = this.open()
    const loaded = this.window.loadURL(APP_URL)
    // The page's process starts meanwhile.
    if (!Menu.getApplicationMenu()) installMenu((id) => void this.act(id).catch(report))
    await loaded
  }

  async showSession(id: string): Promise<void> {
    await this.show()
    this.window?.webContents.send(CHANNELS.openSession, id)
  }

  /** The folder waits here until the page takes it, since a page that is loading hears nothing. */
  async showFolder(folder: string): Promise<void> {
    this.folder = folder
    this.window?.webContents.send(CHANNELS.folderWaits)
    await this.show()
  }

  takeFolder(): string | null {
    const { folder } = this
    this.folder = null
    return folder
  }

  private async act(id: ActionId): Promise<void> {
    await this.show()
    // This counts as the user's gesture, without which the page may not open a file dialog.
    await this.window?.webContents.executeJavaScript('0', true)
    this.window?.webContents.send(CHANNELS.action, id)
  }

  private open(): BrowserWindow {
    const window = createWindow(this.buildFolder, this.memory.state)
    const noteBounds = (): void => {
      if (window.isMinimized()) return
      const [maximized, fullScreen] = [window.isMaximized(), window.isFullScreen()]
      // Some window managers report a window in full screen as its normal size.
      this.memory.update({ maximized, fullScreen, ...(!fullScreen && { bounds: window.getNormalBounds() }) })
    }
    window.on('resize', noteBounds).on('move', noteBounds).on('close', noteBounds)
    window.once('closed', () => {
      this.window = undefined
      offerInMenu(WITHOUT_WINDOW)
    })
    // Chromium has a zoom of its own for the address, which must not win.
    window.webContents.on('did-navigate', () => this.applyAppearance())
    guardClose(window)
    keepPageAlive(window, () => {
      const { workspace } = Object(this.memory.state.place) as { workspace?: unknown }
      this.memory.update({ place: { workspace }, layout: undefined })
    })
    return window
  }

  private answerPage(): void {
    bind(CHANNELS.recall, (): Recalled => {
      const { place, layout, typed, appearance } = this.memory.state
      return {
        place,
        layout,
        typed,
        appearance,
        isReturning: this.hasArrived,
        folderWaits: this.folder !== null,
      }
    })
    bind(CHANNELS.remember, (memory) => {
      const { place, layout, typed } = Object(memory) as PageMemory
      this.hasArrived ||= place !== undefined
      if (place !== undefined) this.memory.update({ place })
      if (layout !== undefined) this.memory.update({ layout })
      if (typed !== undefined) this.memory.update({ typed })
    })
    bind(CHANNELS.setAppearance, (appearance) => {
      this.memory.update({ appearance: appearanceIn(appearance) })
      this.applyAppearance()
    })
    bind(CHANNELS.offerActions, (ids) => offerInMenu(Array.isArray(ids) ? ids : []))
  }

  /** The system's dialogs, menus and title bar follow, and so does a page before its script has run. */
  private applyAppearance(): void {
    const { theme, zoom } = this.memory.state.appearance
    if (nativeTheme.themeSource !== theme) nativeTheme.themeSource = theme
    checkInMenu(theme)
    this.window?.webContents.setZoomFactor(zoom)
  }
}

function raise(window: BrowserWindow): void {
  if (window.isMinimized()) window.restore()
  window.show()
  // On macOS a window does not come to the front while another program is the active one.
  if (process.platform === 'darwin') app.focus({ steal: true })
}
