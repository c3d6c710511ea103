/** For this long after a key, another is expected. */
const TYPING_MS = 500
/** A painted frame has yet to reach the screen, and other work would compete with that. */
const PRESENTING_MS = 8

let timer: number | undefined

/**
 * A page that is drawing frames makes each key wait for the next one, where a still page paints it at once. So what
 * moves by itself holds still while the user types: styles see that as `data-typing` on the root.
 */
export function watchTyping(afterPaint: () => void): void {
  const root = document.documentElement
  window.addEventListener('input', () => {
    root.toggleAttribute('data-typing', true)
    clearTimeout(timer)
    timer = window.setTimeout(() => root.removeAttribute('data-typing'), TYPING_MS)
    requestAnimationFrame(() => setTimeout(afterPaint, PRESENTING_MS))
  })
}

export function isTyping(): boolean {
  return document.documentElement.hasAttribute('data-typing')
}
