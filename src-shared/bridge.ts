import type { FrameBridge } from './bridge-frame'
import type { OperationName } from './contract'
import type { ErrorInfo } from './errors'
import type { LoomEvent } from './events'

export const CHANNELS = {
  call: 'loom:call',
  events: 'loom:events',
  pickFolder: 'loom:pick-folder',
  pickModelFile: 'loom:pick-model-file',
  pickPackage: { folder: 'loom:pick-package-folder', file: 'loom:pick-package-file' },
  showInFolder: 'loom:show-in-folder',
  openSession: 'loom:open-session',
  folderWaits: 'loom:folder-waits',
  takeFolder: 'loom:take-folder',
  recall: 'loom:recall',
  remember: 'loom:remember',
  setAppearance: 'loom:set-appearance',
  offerActions: 'loom:offer-actions',
  action: 'loom:action',
} as const

/** Errors lose their fields when thrown across IPC, so they travel as values. */
export type CallOutcome = { ok: true; value: unknown } | { ok: false; error: ErrorInfo }

/** `window.loom` in the desktop app. In a browser it is absent, and the same contract runs over HTTP. */
export interface Bridge extends FrameBridge {
  call(name: OperationName, input: unknown): Promise<CallOutcome>
  /** Events come in batches, about one a frame. Returns the way to unsubscribe. */
  onEvents(listener: (events: LoomEvent[]) => void): () => void
  pickFolder(): Promise<string | null>
  pickModelFile(): Promise<string | null>
  /** Windows and Linux have no dialog that takes both kinds. */
  pickPackage(kind: 'folder' | 'file'): Promise<string | null>
  /** Of a dropped File. Empty where it is not on the disk. */
  pathOf(file: object): string
  /** Selects a workspace's file in the system's file manager, and never opens it. Rejects with the reason. */
  showInFolder(workspace: string, path: string): Promise<void>
  /** The user has clicked the notification of a session or a task, perhaps before the page was listening. It has one listener. */
  onOpenSession(listener: (id: string) => void): void
  /** Loom was started again with this folder, perhaps before the page was listening. It has one listener. */
  onOpenFolder(listener: (path: string) => void): void
}
