import {
  BrowserWindow,
  dialog,
  ipcMain,
  type IpcMainInvokeEvent,
  type OpenDialogOptions,
  shell,
} from 'electron'
import { type CallOutcome, CHANNELS } from '@shared/bridge'
import { LoomError, toLoomError } from '../errors'
import type { EngineThread } from './engine-thread'
import { APP_URL } from './window'

/** Binds the contract to IPC. Calls wait for the engine, which starts while the window loads. */
export function bindEngine(engine: EngineThread, takeFolder: () => string | null): void {
  engine.subscribe((events) => {
    for (const window of BrowserWindow.getAllWindows()) window.webContents.send(CHANNELS.events, events)
  })
  bind(CHANNELS.call, (name, input) => engine.send({ type: 'call', name, input }))
  bind(CHANNELS.takeFolder, async () => takeFolder())
  bind(CHANNELS.showInFolder, async (file) => {
    shell.showItemInFolder(String(await engine.send({ type: 'locate', file })))
  })

  bindPicker(CHANNELS.pickFolder, {
    title: 'Choose a folder to work in',
    properties: ['openDirectory', 'createDirectory'],
  })
  bindPicker(CHANNELS.pickModelFile, {
    title: 'Choose a model file',
    properties: ['openFile'],
    filters: [
      { name: 'GGUF models', extensions: ['gguf'] },
      { name: 'All files', extensions: ['*'] },
    ],
  })
  bindPicker(CHANNELS.pickPackage.folder, {
    title: "Choose a package's folder",
    properties: ['openDirectory'],
  })
  bindPicker(CHANNELS.pickPackage.file, {
    title: 'Choose a process, a skill or an archive',
    properties: ['openFile'],
    filters: [
      {
        name: 'Processes, skills and archives',
        extensions: ['yaml', 'yml', 'md', 'skill', 'zip', 'tgz', 'gz', 'tar'],
      },
    ],
  })
}

export function bind(channel: string, run: (...input: unknown[]) => unknown): void {
  ipcMain.handle(channel, async (event, ...input: unknown[]): Promise<CallOutcome> => {
    try {
      checkSender(event)
      return { ok: true, value: await run(...input) }
    } catch (error) {
      return { ok: false, error: toLoomError(error).info }
    }
  })
}

function bindPicker(channel: string, options: OpenDialogOptions): void {
  ipcMain.handle(channel, async (event): Promise<string | null> => {
    const { canceled, filePaths } = await dialog.showOpenDialog(checkSender(event), options)
    return canceled ? null : (filePaths[0] ?? null)
  })
}

function checkSender({ sender, senderFrame }: IpcMainInvokeEvent): BrowserWindow {
  const window = BrowserWindow.fromWebContents(sender)
  if (window && senderFrame?.parent === null && senderFrame.url.startsWith(APP_URL)) return window
  throw new LoomError('invalid_input', "Only Loom's own window may call the engine.")
}
