import { mkdir } from 'node:fs/promises'
import { homedir } from 'node:os'
import { join } from 'node:path'
import { app, dialog, Menu, shell } from 'electron'
import { ACTION_IDS, type ActionId } from '@shared/actions'
import type { Theme } from '@shared/appearance'
import { loomHome } from '../config/home-path'
import { messageOf } from '../errors'
import type { CommandPlace } from './install-command'
import { menuTemplate } from './menu-template'
import { askToQuit } from './quit'

export function installMenu(act: (id: ActionId) => void): void {
  const place = commandPlace()
  const template = menuTemplate(process.platform, {
    act,
    quit: askToQuit,
    showLogs: () => void showLogs(),
    installCommand: place && (() => void install(place)),
  })
  Menu.setApplicationMenu(Menu.buildFromTemplate(template))
}

export function offerInMenu(offered: readonly unknown[]): void {
  const menu = Menu.getApplicationMenu()
  for (const id of ACTION_IDS) {
    const item = menu?.getMenuItemById(id)
    if (item) item.enabled = offered.includes(id)
  }
}

export function checkInMenu(theme: Theme): void {
  const item = Menu.getApplicationMenu()?.getMenuItemById(`theme-${theme}`)
  if (item) item.checked = true
}

async function showLogs(): Promise<void> {
  const folder = join(loomHome(), 'logs')
  const problem = await mkdir(folder, { recursive: true, mode: 0o700 }).then(
    () => shell.openPath(folder),
    messageOf,
  )
  if (problem)
    await dialog.showMessageBox({ type: 'error', message: `Cannot open ${folder}`, detail: problem })
}

/** Undefined in a checkout, and where an installer has put the command on the PATH. */
function commandPlace(): CommandPlace | undefined {
  if (!app.isPackaged) return undefined
  if (process.platform === 'darwin') {
    return { file: '/usr/local/bin/loom', starts: [join(process.resourcesPath, 'bin/loom')] }
  }
  const image = process.env.LOOM_APPIMAGE
  return image ? { file: join(homedir(), '.local/bin/loom'), starts: [image, '--cli'] } : undefined
}

async function install(place: CommandPlace): Promise<void> {
  try {
    const { installCommand, nextStep } = await import('./install-command')
    const { loginEnvironment } = await import('../shell/environment')
    await installCommand(place)
    const detail = await nextStep(place.file, (await loginEnvironment()).PATH)
    await dialog.showMessageBox({ message: `The command is installed as ${place.file}`, detail })
  } catch (error) {
    // That is AppleScript's number for Cancel.
    if (/\(-128\)\s*$/.test(messageOf(error))) return
    await dialog.showMessageBox({
      type: 'error',
      message: 'Cannot install the loom command',
      detail: messageOf(error),
    })
  }
}
