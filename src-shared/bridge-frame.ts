import type { ActionId } from './actions'
import type { Appearance } from './appearance'

/** What the page has asked the app to keep. The page checks it, as the file may be damaged. */
export interface PageMemory {
  place?: unknown
  layout?: unknown
  /** What was typed while Loom started, and no draft holds yet. */
  typed?: unknown
}

export interface Recalled extends PageMemory {
  appearance: Appearance
  /** The place is from this run of the app: the page has crashed, or was reloaded or closed. */
  isReturning: boolean
  /** The system has handed the app a folder, so the window will not stay at the place. */
  folderWaits?: boolean
}

/** The page's dealings with the window around it. Each rejects with the reason. */
export interface FrameBridge {
  recall(): Promise<Recalled>
  remember(memory: { place: unknown } | { layout: unknown } | { typed: unknown }): Promise<void>
  setAppearance(appearance: Appearance): Promise<void>
  /** The menus offer these, and grey out the rest. */
  offerActions(ids: ActionId[]): Promise<void>
  /** The user has chosen an item of a menu, perhaps before the page was listening. It has one listener. */
  onAction(listener: (id: ActionId) => void): void
}
