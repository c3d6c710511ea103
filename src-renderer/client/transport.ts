import type { Bridge } from '@shared/bridge'

declare global {
  interface Window {
    loom?: Bridge
  }
}

export type Transport = Pick<Bridge, 'call' | 'onEvents'>

/** The desktop app's bridge, or else the same contract over HTTP. */
export const transport: Promise<Transport> = window.loom
  ? Promise.resolve(window.loom)
  : import('./http-transport').then(({ createHttpTransport }) => createHttpTransport())
