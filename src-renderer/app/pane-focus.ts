import type { Sized } from '../layout/arrange'

export type PaneName = Sized | 'main'

/** Where the focus was when the user last left each pane. */
const lastFocused = new WeakMap<Element, HTMLElement>()

export function notePaneFocus(pane: Element, focused: HTMLElement): void {
  if (focused !== pane && pane.contains(focused) && focused.role !== 'separator')
    lastFocused.set(pane, focused)
}

export function hasFocus(name: PaneName): boolean {
  return paneNamed(name)?.contains(document.activeElement) ?? false
}

export function focusPane(name: PaneName): void {
  const pane = paneNamed(name)
  if (pane) enter(pane)
}

/** From wherever the focus is, to the next or the previous pane on screen. */
export function cycleFocus(step: 1 | -1): void {
  const panes = [...document.querySelectorAll<HTMLElement>('[data-pane]:not([hidden])')]
  const from = panes.findIndex((pane) => pane.contains(document.activeElement))
  const next = from === -1 ? paneNamed('main') : panes.at((from + step) % panes.length)
  if (next) enter(next)
}

/** False if it is gone, hidden or disabled. */
export function tryFocus(element: HTMLElement | null | undefined): boolean {
  element?.focus()
  return Boolean(element) && document.activeElement === element
}

function paneNamed(name: PaneName): HTMLElement | null {
  return document.querySelector(`[data-pane="${name}"]:not([hidden])`)
}

function enter(pane: HTMLElement): void {
  const find = (selector: string): HTMLElement | null => pane.querySelector(selector)
  const enterContent = (): boolean => tryFocus(find('[data-pane-focus]'))
  if (enterContent() || tryFocus(find('[data-default-focus]')) || tryFocus(lastFocused.get(pane))) return
  if (pane.dataset.pane === 'sidebar' && tryFocus(find('[aria-current="true"]'))) return
  pane.focus()
  // A pane's content loads on first use. It gets the focus when it comes, unless the user has moved on.
  const observer = new MutationObserver(enterContent)
  observer.observe(pane, { subtree: true, childList: true, attributeFilter: ['data-pane-focus'] })
  pane.addEventListener('blur', () => observer.disconnect(), { once: true })
}
