import type { Keys } from '@shared/actions'

export const IS_MAC = navigator.userAgent.includes('Mac')
/** Safari ends a composition before it reports the key that did so, and marks that key with this code. */
const IME_KEY_CODE = 229

export interface Shortcut {
  label: string
  aria: string
  matches(event: KeyboardEvent): boolean
}

const SYMBOLS: Record<string, string> = { Enter: '↵', '=': '+', ArrowUp: '↑', ArrowDown: '↓' }

/** By the key's place, for a layout that has no such sign there. */
const SIGNS: Record<string, string> = { Comma: ',', Slash: '/', Equal: '=', Minus: '-' }

export function shortcutOf({ key, with: modifier, shift = false }: Keys): Shortcut {
  const meta = modifier === 'command' && IS_MAC
  const ctrl = modifier !== undefined && !meta
  const symbol = SYMBOLS[key] ?? key
  return {
    label: IS_MAC
      ? `${ctrl ? '⌃' : ''}${shift ? '⇧' : ''}${meta ? '⌘' : ''}${symbol}`
      : `${ctrl ? 'Ctrl ' : ''}${shift ? '⇧ ' : ''}${symbol}`,
    aria: `${meta ? 'Meta+' : ''}${ctrl ? 'Control+' : ''}${shift ? 'Shift+' : ''}${key}`,
    matches: (event) =>
      event.metaKey === meta &&
      event.ctrlKey === ctrl &&
      !event.altKey &&
      !isComposing(event) &&
      (/^[^A-Z`]$/.test(key)
        ? isSign(event, key)
        : event.shiftKey === shift && latinKey(event) === key.toUpperCase()),
  }
}

/** A key with Command on a Mac, and with Ctrl elsewhere. */
export function commandKey(key: string, { shift = false } = {}): Shortcut {
  return shortcutOf({ key, with: 'command', shift })
}

export const ESCAPE: Shortcut = {
  label: 'Esc',
  aria: 'Escape',
  matches: (event) => event.key === 'Escape' && !isComposing(event),
}

/** Enter as it submits a text box: not a line break, and not the end of an IME composition. */
export function isSubmitKey(event: KeyboardEvent): boolean {
  return event.key === 'Enter' && !event.shiftKey && !isComposing(event)
}

/** While a modal dialog or a menu is open, keys belong to it. */
export function isOverlayOpen(): boolean {
  return document.querySelector('[data-overlay]') !== null
}

export function isInTerminal({ target }: KeyboardEvent): boolean {
  return target instanceof Element && target.closest('[data-terminal]') !== null
}

/** Some layouts need Shift for a sign or a digit, so that does not count. */
function isSign({ key, code }: KeyboardEvent, sign: string): boolean {
  if (key === sign || (sign === '=' && key === '+')) return true
  return !/^[ -~]$/.test(key) && (SIGNS[code] ?? code.replace('Digit', '')) === sign
}

export function isComposing(event: KeyboardEvent): boolean {
  return event.isComposing || event.keyCode === IME_KEY_CODE
}

/** On a layout with another alphabet, a shortcut goes by the key's place. */
function latinKey(event: KeyboardEvent): string {
  // On most layouts the backquote is a dead key, or missing.
  if (event.code === 'Backquote') return '`'
  return (/^[ -~]+$/.test(event.key) ? event.key : event.code.replace('Key', '')).toUpperCase()
}
