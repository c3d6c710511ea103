import { app, type BrowserWindow } from 'electron'
import { CHANNELS } from '@shared/bridge'
import { installMenu } from './menu'
import { APP_URL, createWindow, serveInterface } from './window'

/** The app's one window. On macOS the app lives on without it, so it is made whenever it is wanted. */
export class MainWindow {
  private readonly buildFolder: string
  private readonly prepared: Promise<void>
  private window: BrowserWindow | undefined
  private folder: string | null = null

  constructor(buildFolder: string) {
    this.buildFolder = buildFolder
    this.prepared = app.whenReady().then(() => {
      installMenu()
      serveInterface(buildFolder)
    })
  }

  /** Resolves once a new window has loaded. */
  async show(): Promise<void> {
    await this.prepared
    if (this.window) return raise(this.window)
    this.window = createWindow(this.buildFolder)
    this.window.once('closed', () => (this.window = undefined))
    await this.window.loadURL(APP_URL)
  }

  async showTask(id: string): Promise<void> {
    await this.show()
    this.window?.webContents.send(CHANNELS.openTask, id)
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
}

function raise(window: BrowserWindow): void {
  if (window.isMinimized()) window.restore()
  window.show()
  // On macOS a window does not come to the front while another program is the active one.
  if (process.platform === 'darwin') app.focus({ steal: true })
}
