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

/** A window that nobody sees is never painted. */
const LATEST_PAINT_MS = 500

const outline = document.getElementById('opening')
const box = outline?.querySelector('textarea')
const closed = new AbortController()
let composition = Promise.resolve()

/** Only where the window was last on a conversation, and is going back there. Resolves once it is painted. */
export async function showOpening(): Promise<void> {
  const recalled = await window.loom?.recall()
  const { margins } = Object(recalled?.place) as { margins?: Margins | null }
  if (!outline || !box) return
  restoreTyped(box, recalled?.typed)
  if (!margins || recalled?.folderWaits) return
  for (const side of ['left', 'right', 'bottom'] as const)
    outline.style.setProperty(`--${side}`, `${Number(margins[side]) || 0}px`)
  box.addEventListener('keydown', (event) => {
    // Nothing is sent to a session that the user has yet to see.
    if (event.key === 'Enter' && !event.shiftKey && !event.isComposing) event.preventDefault()
  })
  box.addEventListener('compositionstart', () => {
    composition = new Promise((resolve) => box.addEventListener('compositionend', () => resolve()))
  })
  // The app keeps it, through a reload, a quit or a crash, until the composer's draft has it.
  for (const type of ['input', 'selectionchange'])
    box.addEventListener(type, () => void window.loom?.remember({ typed: typedIn(box) }), {
      signal: closed.signal,
    })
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
  closed.abort()
  outline?.remove()
}

export function takeTyped(): Typed | null {
  if (!box) return null
  const typed = typedIn(box)
  box.value = ''
  return typed
}

function typedIn({ value, selectionStart, selectionEnd }: HTMLTextAreaElement): Typed | null {
  return value === '' ? null : { text: value, start: selectionStart, end: selectionEnd }
}

function restoreTyped(into: HTMLTextAreaElement, kept: unknown): void {
  const { text, start, end } = Object(kept) as Record<keyof Typed, unknown>
  if (typeof text !== 'string') return
  into.value = text
  into.setSelectionRange(Number(start), Number(end))
}
