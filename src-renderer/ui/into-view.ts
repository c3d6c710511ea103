/** A ref for what may appear outside the visible part of a list, in answer to a click. */
export function intoView(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: 'nearest' })
}
