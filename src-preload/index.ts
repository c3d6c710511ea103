import { contextBridge, ipcRenderer, type IpcRendererEvent, webUtils } from 'electron'
import { type Bridge, type CallOutcome, CHANNELS } from '@shared/bridge'
import type { LoomEvent } from '@shared/events'

/** A message that comes before the page listens waits for it. */
function held<Message>(channel: string): (listener: (message: Message) => void) => void {
  let waiting: Message | undefined
  let hear = (message: Message): void => {
    waiting = message
  }
  ipcRenderer.on(channel, (_, message: Message) => hear(message))
  return (listener) => {
    hear = listener
    if (waiting !== undefined) listener(waiting)
  }
}

const invoke = (channel: string, ...input: unknown[]): Promise<CallOutcome> =>
  ipcRenderer.invoke(channel, ...input)

async function request<Value = void>(channel: string, input?: unknown): Promise<Value> {
  const outcome = await invoke(channel, input)
  if (!outcome.ok) throw new Error(outcome.error.message)
  return outcome.value as Value
}

const bridge: Bridge = {
  call: (name, input) => invoke(CHANNELS.call, name, input),
  pickFolder: () => ipcRenderer.invoke(CHANNELS.pickFolder),
  pickModelFile: () => ipcRenderer.invoke(CHANNELS.pickModelFile),
  pickPackage: (kind) => ipcRenderer.invoke(CHANNELS.pickPackage[kind]),
  pathOf: (file: File) => webUtils.getPathForFile(file),
  showInFolder: (workspace, path) => request(CHANNELS.showInFolder, { workspace, path }),
  recall: () => request(CHANNELS.recall),
  remember: (memory) => request(CHANNELS.remember, memory),
  setAppearance: (appearance) => request(CHANNELS.setAppearance, appearance),
  offerActions: (ids) => request(CHANNELS.offerActions, ids),
  onAction: held(CHANNELS.action),
  onOpenSession: held(CHANNELS.openSession),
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
