export const COMPOSER_ID = 'composer'

export function focusComposer(): void {
  document.getElementById(COMPOSER_ID)?.focus()
}

export function isTypingMessage(): boolean {
  const focused = document.activeElement
  return focused instanceof HTMLTextAreaElement && focused.id === COMPOSER_ID && focused.value !== ''
}

/** Focus is nowhere, or rests in the empty composer. */
export function isFocusIdle(): boolean {
  const focused = document.activeElement
  return focused === document.body || (focused?.id === COMPOSER_ID && !isTypingMessage())
}
