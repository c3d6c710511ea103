const MESSAGES = ':scope > .column > [data-row] article:not(.child-transcript *)'

/** Moves the focus to the message before or after the one that has it, or else to the nearest in view. */
export function focusMessage(viewport: Element, direction: -1 | 1): void {
  const messages = [...viewport.querySelectorAll<HTMLElement>(MESSAGES)]
  const focused = document.activeElement
  const view = viewport.getBoundingClientRect()
  const side = direction > 0 ? Node.DOCUMENT_POSITION_FOLLOWING : Node.DOCUMENT_POSITION_PRECEDING

  function liesAhead(message: HTMLElement): boolean {
    if (focused && focused !== viewport)
      return !message.contains(focused) && (focused.compareDocumentPosition(message) & side) !== 0
    const { top } = message.getBoundingClientRect()
    return direction > 0 ? top >= view.top : top < view.bottom
  }

  const next = direction > 0 ? messages.find(liesAhead) : messages.findLast(liesAhead)
  next?.focus({ preventScroll: true })
  next?.scrollIntoView({ block: next.offsetHeight > view.height ? 'start' : 'nearest' })
}
