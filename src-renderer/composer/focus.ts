import type { KeyboardEvent } from 'react'
import { isSubmitKey } from '../ui/keys'

export const COMPOSER_ID = 'composer'

/** For this long after a key, a click or a send in the composer, the next key is probably meant for it too. */
const COMPOSING_MS = 2000

let composedAt = -Infinity

export function composerBox(): HTMLTextAreaElement | null {
  return document.querySelector<HTMLTextAreaElement>(`textarea#${COMPOSER_ID}`)
}

export function focusComposer(): void {
  composerBox()?.focus()
}

export function noteComposing(): void {
  composedAt = performance.now()
}

export function forgetComposing(): void {
  composedAt = -Infinity
}

export function wasJustComposing(): boolean {
  return performance.now() - composedAt < COMPOSING_MS
}

/** Focus is nowhere, or rests in the empty composer. */
export function isFocusIdle(): boolean {
  const focused = document.activeElement
  if (focused instanceof HTMLTextAreaElement) return focused.id === COMPOSER_ID && focused.value === ''
  return focused === document.body
}

/** For each key in a box that sends messages. */
export function sendOnEnter(event: KeyboardEvent, send: () => void): void {
  noteComposing()
  if (!isSubmitKey(event.nativeEvent)) return
  event.preventDefault()
  send()
}

/** With no modifier, and not as part of an IME composition. */
export function isPlainKey(event: KeyboardEvent, key: string): boolean {
  const { shiftKey, altKey, ctrlKey, metaKey, nativeEvent } = event
  if (event.key !== key || shiftKey || altKey || ctrlKey || metaKey) return false
  return key === 'Enter' ? isSubmitKey(nativeEvent) : !nativeEvent.isComposing
}
