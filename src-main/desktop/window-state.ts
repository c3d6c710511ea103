import type { Rectangle } from 'electron'
import { type Appearance, appearanceIn } from '@shared/appearance'
import type { PageMemory } from '@shared/bridge-frame'

export const MIN_SIZE = { width: 720, height: 480 }

export interface WindowState extends PageMemory {
  /** Those that it has when it is neither maximised nor in full screen. */
  bounds?: Rectangle
  maximized: boolean
  fullScreen: boolean
  appearance: Appearance
}

/** Takes what is valid of any value. This runs before the window opens, which zod would delay. */
export function windowStateIn(value: unknown): WindowState {
  const { bounds, maximized, fullScreen, appearance, place, layout, typed } = Object(value) as Record<
    string,
    unknown
  >
  return {
    bounds: rectangleIn(bounds),
    maximized: maximized === true,
    fullScreen: fullScreen === true,
    appearance: appearanceIn(appearance),
    place,
    layout,
    typed,
  }
}

/** Brings a window wholly onto the display that holds most of it. If that is gone, to the middle of the first. */
export function boundsOn(displays: readonly Rectangle[], bounds: Rectangle): Rectangle {
  const [display] = displays.toSorted((a, b) => overlap(b, bounds) - overlap(a, bounds))
  if (!display) return bounds
  const width = Math.max(MIN_SIZE.width, Math.min(bounds.width, display.width))
  const height = Math.max(MIN_SIZE.height, Math.min(bounds.height, display.height))
  const isLost = overlap(display, bounds) === 0
  const start = (was: number, edge: number, room: number): number =>
    edge + Math.max(0, isLost ? Math.floor(room / 2) : Math.min(was - edge, room))
  return {
    x: start(bounds.x, display.x, display.width - width),
    y: start(bounds.y, display.y, display.height - height),
    width,
    height,
  }
}

function overlap(a: Rectangle, b: Rectangle): number {
  const width = Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x)
  const height = Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y)
  return Math.max(0, width) * Math.max(0, height)
}

function rectangleIn(value: unknown): Rectangle | undefined {
  const { x, y, width, height } = Object(value) as Rectangle
  return [x, y, width, height].every(Number.isSafeInteger) ? { x, y, width, height } : undefined
}
