/** The key of the row that holds what is not stored yet. It moves down as that is stored, so it marks no place. */
export const LIVE_ROW = 'live'

const LINES = 'p, pre, tr, h1, h2, h3, h4, h5, h6, button, svg'
const FLOATING = '.copy-button, .offscreen'

/** An element, and how far down the content it was. */
export interface Anchor {
  element: Element
  top: number
}

/** The rows that take up room, from the top. */
export function rowsIn(content: Element): HTMLElement[] {
  return [...content.querySelectorAll<HTMLElement>(':scope > [data-row]:not(:empty)')]
}

export function anchorOf(element: Element, content: Element): Anchor {
  return { element, top: element.getBoundingClientRect().top - content.getBoundingClientRect().top }
}

/** What the user is reading, and then what may stand in for it should it be replaced. */
export function anchorsIn(content: Element, view: DOMRect): Anchor[] {
  const rows = rowsIn(content)
  const index = rows.findIndex((row) => row.getBoundingClientRect().bottom > view.top)
  const [row, next] = [rows[index], rows[index + 1]]
  const visibleNext = next && next.getBoundingClientRect().top < view.bottom ? next : undefined
  return [row && firstWithin(row, view), visibleNext, row, rows[index - 1]]
    .filter((element) => element !== undefined)
    .filter((element) => element.getAttribute('data-row') !== LIVE_ROW)
    .map((element) => anchorOf(element, content))
}

/** How far the first anchor that is still drawn has moved down the content. */
export function driftOf(anchors: Anchor[], content: Element): number {
  const anchor = anchors.find(({ element }) => element.getClientRects().length > 0)
  return anchor ? anchorOf(anchor.element, content).top - anchor.top : 0
}

/** The first block that starts in view. */
function firstWithin(parent: Element, view: DOMRect): Element | undefined {
  for (const child of parent.children) {
    const { top, bottom, height } = child.getBoundingClientRect()
    if (height === 0 || bottom <= view.top || child.matches(FLOATING)) continue
    if (top >= view.top) return top < view.bottom ? child : undefined
    const inner = child.matches(LINES) || scrollsDown(child) ? undefined : firstWithin(child, view)
    if (inner) return inner
    if (bottom >= view.bottom) return child
  }
  return undefined
}

function scrollsDown(element: Element): boolean {
  return element.scrollHeight > element.clientHeight && getComputedStyle(element).overflowY === 'auto'
}
