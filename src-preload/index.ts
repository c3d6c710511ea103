import { contextBridge, ipcRenderer, type IpcRendererEvent, webUtils } from 'electron'
import { type Bridge, type CallOutcome, CHANNELS } from '@shared/bridge'
import type { LoomEvent } from '@shared/events'

let taskToOpen: string | undefined
let openTask = (id: string): void => {
  taskToOpen = id
}
ipcRenderer.on(CHANNELS.openTask, (_, id: string) => openTask(id))

const invoke = (channel: string, ...input: unknown[]): Promise<CallOutcome> =>
  ipcRenderer.invoke(channel, ...input)

const bridge: Bridge = {
  call: (name, input) => invoke(CHANNELS.call, name, input),
  pickFolder: () => ipcRenderer.invoke(CHANNELS.pickFolder),
  pickModelFile: () => ipcRenderer.invoke(CHANNELS.pickModelFile),
  pickPackage: (kind) => ipcRenderer.invoke(CHANNELS.pickPackage[kind]),
  pathOf: (file: File) => webUtils.getPathForFile(file),
  async showInFolder(workspace, path) {
    const outcome = await invoke(CHANNELS.showInFolder, { workspace, path })
    if (!outcome.ok) throw new Error(outcome.error.message)
  },
  onOpenTask(listener) {
    openTask = listener
    if (taskToOpen !== undefined) listener(taskToOpen)
  },
  onOpenFolder(listener) {
    async function take(): Promise<void> {
      const outcome = await invoke(CHANNELS.takeFolder)
      if (outcome.ok && typeof outcome.value === 'string') listener(outcome.value)
    }
    ipcRenderer.on(CHANNELS.folderWaits, () => void take())
    void take()
  },
  onEvents(listener) {
    const forward = (_: IpcRendererEvent, events: LoomEvent[]): void => listener(events)
    ipcRenderer.on(CHANNELS.events, forward)
    return () => void ipcRenderer.off(CHANNELS.events, forward)
  },
}

contextBridge.exposeInMainWorld('loom', bridge)
