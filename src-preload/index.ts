import { contextBridge, ipcRenderer, type IpcRendererEvent } from 'electron'
import { type Bridge, CHANNELS } from '@shared/bridge'
import type { LoomEvent } from '@shared/events'

const bridge: Bridge = {
  call: (name, input) => ipcRenderer.invoke(CHANNELS.call, name, input),
  pickFolder: () => ipcRenderer.invoke(CHANNELS.pickFolder),
  pickModelFile: () => ipcRenderer.invoke(CHANNELS.pickModelFile),
  onEvents(listener) {
    const forward = (_: IpcRendererEvent, events: LoomEvent[]): void => listener(events)
    ipcRenderer.on(CHANNELS.events, forward)
    return () => void ipcRenderer.off(CHANNELS.events, forward)
  },
}

contextBridge.exposeInMainWorld('loom', bridge)
