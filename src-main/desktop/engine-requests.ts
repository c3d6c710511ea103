import type { MessagePort } from 'node:worker_threads'
import type { LoomEvent } from '@shared/events'

export interface EngineData {
  /** The folder that Loom was started with. */
  workspace: string | undefined
  /** It takes each `DesktopRequest`. */
  desktop: MessagePort
}

/** From the main thread to the engine's. */
export type EngineRequest =
  | { type: 'open' }
  | { type: 'call'; name: unknown; input: unknown }
  | { type: 'locate'; file: unknown }
  | { type: 'close' }

/** From the engine's thread to the main one, which alone has Electron. */
export type DesktopRequest =
  | { type: 'events'; events: LoomEvent[] }
  | { type: 'resolve-proxy'; url: string }
  | { type: 'open-document'; path: string }
  | { type: 'print-pdf'; html: string }
  | { type: 'uncaught'; message: string }
