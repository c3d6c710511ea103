import { homedir } from 'node:os'
import { join } from 'node:path'
import { app, dialog, Menu, type MenuItemConstructorOptions } from 'electron'
import { messageOf } from '../errors'
import type { CommandPlace } from './install-command'

/** Mostly the system's own items. On macOS, copy and paste work only through them. */
export function installMenu(): void {
  const isMac = process.platform === 'darwin'
  const first: MenuItemConstructorOptions[] = isMac ? [{ role: 'appMenu' }] : []
  const place = commandPlace()
  const command: MenuItemConstructorOptions[] = place
    ? [{ label: 'Install the loom Command…', click: () => void install(place) }, { type: 'separator' }]
    : []
  Menu.setApplicationMenu(
    Menu.buildFromTemplate([
      ...first,
      { role: 'fileMenu', submenu: [...command, { role: isMac ? 'close' : 'quit' }] },
      { role: 'editMenu' },
      { role: 'viewMenu' },
      { role: 'windowMenu' },
    ]),
  )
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
