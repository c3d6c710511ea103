/** The panes to the left and right of the main one. */
export type Side = 'sidebar' | 'panel' | 'file'
export type Sized = Side | 'terminal'

/** In CSS pixels, as the user has dragged them. The others follow the window. */
export type Sizes = Partial<Record<Sized, number>>

export interface Extent {
  size: number
  min: number
  max: number
}

export const MAIN_WIDTH = 440
/** A question to the user needs room for what it shows and for its buttons. */
const MAIN_HEIGHT = { usual: 260, asking: 490 }
export const MIN: Record<Sized, number> = { sidebar: 190, panel: 240, file: 420, terminal: 110 }
const MAX: Record<Side, number> = { sidebar: 420, panel: 640, file: Infinity }

/**
 * Shares out the window's width. The main pane always keeps its minimum, and `wanted` panes that do not fit beside
 * it are left out, the last first.
 */
export function arrange(width: number, wanted: readonly Side[], sizes: Sizes): Partial<Record<Side, Extent>> {
  let spare = width - MAIN_WIDTH
  const widths = new Map<Side, number>()
  for (const pane of wanted) {
    if (MIN[pane] > spare) continue
    widths.set(pane, MIN[pane])
    spare -= MIN[pane]
  }
  for (const pane of ['sidebar', 'panel', 'file'] as const) {
    if (!widths.has(pane)) continue
    const wish = Math.min(sizes[pane] ?? usualWidth(pane, width, spare), MAX[pane])
    const growth = Math.floor(clamp(wish - MIN[pane], 0, spare))
    widths.set(pane, MIN[pane] + growth)
    spare -= growth
  }
  return Object.fromEntries(
    [...widths].map(([pane, size]) => [
      pane,
      { size, min: MIN[pane], max: Math.min(size + spare, MAX[pane]) },
    ]),
  )
}

export function terminalExtent(height: number, sizes: Sizes, isAsking: boolean): Extent {
  const max = Math.max(MIN.terminal, height - MAIN_HEIGHT[isAsking ? 'asking' : 'usual'])
  return {
    size: clamp(sizes.terminal ?? Math.round(height * 0.3), MIN.terminal, max),
    min: MIN.terminal,
    max,
  }
}

export function clamp(value: number, min: number, max: number): number {
  return Math.max(min, Math.min(value, max))
}

function usualWidth(pane: Side, width: number, spare: number): number {
  if (pane === 'sidebar') return Math.min(width * 0.17, 260)
  if (pane === 'panel') return Math.min(width * 0.21, 320)
  // A file and the conversation share what is left.
  return (MAIN_WIDTH + MIN.file + spare) / 2
}
