/*
 * While the app and the engine load, the page shows the window's outline with a message box that takes keys. This is
 * all the script that it needs, so nothing here may import a library.
 */

/** The room that the other panes take on each side of a conversation, in CSS pixels. */
export type Margins = Record<'left' | 'right' | 'bottom', number>

/** The selection counts from the start of `text`. */
export interface Typed {
  text: string
  start: number
  end: number
}

const KEPT = 'loom-typed-early'
/** A window that nobody sees is never painted. */
const LATEST_PAINT_MS = 500

const outline = document.getElementById('opening')
const box = outline?.querySelector('textarea')
let composition = Promise.resolve()

/** Only where the window was last on a conversation, and is going back there. Resolves once it is painted. */
export async function showOpening(): Promise<void> {
  const recalled = await window.loom?.recall()
  const { margins } = Object(recalled?.place) as { margins?: Margins | null }
  if (!outline || !box || !margins || recalled?.folderWaits) return
  for (const side of ['left', 'right', 'bottom'] as const)
    outline.style.setProperty(`--${side}`, `${Number(margins[side]) || 0}px`)
  box.addEventListener('keydown', (event) => {
    // Nothing is sent to a session that the user has yet to see.
    if (event.key === 'Enter' && !event.shiftKey && !event.isComposing) event.preventDefault()
  })
  box.addEventListener('compositionstart', () => {
    composition = new Promise((resolve) => box.addEventListener('compositionend', () => resolve()))
  })
  // A start that has failed is tried again by a reload.
  window.addEventListener(
    'pagehide',
    () => box.value && sessionStorage.setItem(KEPT, JSON.stringify(takeTyped())),
  )
  outline.hidden = false
  box.focus()
  await new Promise((resolve) => {
    new PerformanceObserver(resolve).observe({ type: 'paint', buffered: true })
    setTimeout(resolve, LATEST_PAINT_MS)
  })
}

export function isOpeningShown(): boolean {
  return outline?.hidden === false
}

/** An input method that is in the middle of a word must not lose its box. */
export function whenOpeningMayClose(): Promise<void> {
  return composition
}

/** What was typed waits until it is taken. */
export function closeOpening(): void {
  outline?.remove()
}

export function takeTyped(): Typed {
  const kept = JSON.parse(sessionStorage.getItem(KEPT) ?? '{ "text": "", "start": 0, "end": 0 }') as Typed
  sessionStorage.removeItem(KEPT)
  if (!box?.value) return kept
  const { value, selectionStart, selectionEnd } = box
  const before = kept.text.length
  box.value = ''
  return { text: kept.text + value, start: before + selectionStart, end: before + selectionEnd }
}
