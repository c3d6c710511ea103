let sizes: ResizeObserver | undefined

/** A ref for a box that may scroll. While it does, Tab stops at it, so that the arrow keys can move it. */
export function tabStopIfScrolling(box: HTMLElement | null): (() => void) | undefined {
  if (!box) return undefined
  sizes ??= new ResizeObserver(update)
  sizes.observe(box)
  return () => sizes?.unobserve(box)
}

function update(entries: ResizeObserverEntry[]): void {
  const scrolling = entries.map(
    ({ target }) => target.scrollWidth > target.clientWidth || target.scrollHeight > target.clientHeight,
  )
  entries.forEach(({ target }, index) => {
    if (scrolling[index]) target.setAttribute('tabindex', '0')
    else target.removeAttribute('tabindex')
  })
}
