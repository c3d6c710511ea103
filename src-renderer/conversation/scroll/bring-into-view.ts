/** What lies this close to the top or the bottom may be under the find bar or "Jump to latest". */
const COVERED_PIXELS = 48

/** Unlike `scrollIntoView`, this reaches one word in a long output or line that scrolls by itself. */
export function bringIntoView(target: StaticRange | Element): void {
  const measured = target instanceof Element ? target : toRange(target)
  const start = target instanceof Element ? target : target.startContainer
  for (let pane = start.parentElement; pane?.closest('.transcript'); pane = pane.parentElement) {
    if (getComputedStyle(pane).overflowY !== 'auto') continue
    const [box, view] = [measured.getBoundingClientRect(), pane.getBoundingClientRect()]
    const isTranscript = pane.matches('.transcript')
    const margin = isTranscript ? COVERED_PIXELS : 0
    if (box.top < view.top + margin || box.bottom > view.bottom - margin)
      pane.scrollTop += box.top - view.top - Math.max(margin, (view.height - box.height) / 2)
    if (!isTranscript && (box.left < view.left || box.right > view.right))
      pane.scrollLeft += box.left - view.left - view.width / 3
  }
}

function toRange({ startContainer, startOffset, endContainer, endOffset }: StaticRange): Range {
  const range = new Range()
  range.setStart(startContainer, startOffset)
  range.setEnd(endContainer, endOffset)
  return range
}
