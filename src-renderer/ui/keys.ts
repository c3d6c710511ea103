const IS_MAC = navigator.userAgent.includes('Mac')
/** Safari ends a composition before it reports the key that did so, and marks that key with this code. */
const IME_KEY_CODE = 229

export interface Shortcut {
  label: string
  aria: string
  matches(event: KeyboardEvent): boolean
}

/** A key with Command on a Mac, and with Ctrl elsewhere. */
export function commandKey(key: string, { shift = false } = {}): Shortcut {
  const symbol = key === 'Enter' ? '↵' : key
  return {
    label: IS_MAC ? `${shift ? '⇧' : ''}⌘${symbol}` : `Ctrl ${shift ? '⇧ ' : ''}${symbol}`,
    aria: `${IS_MAC ? 'Meta' : 'Control'}+${shift ? 'Shift+' : ''}${key}`,
    matches: (event) =>
      (IS_MAC ? event.metaKey : event.ctrlKey) &&
      event.shiftKey === shift &&
      !event.altKey &&
      latinKey(event) === key.toUpperCase() &&
      !isComposing(event),
  }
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

function isComposing(event: KeyboardEvent): boolean {
  return event.isComposing || event.keyCode === IME_KEY_CODE
}

/** On a layout with another alphabet, a shortcut goes by the key's place. */
function latinKey(event: KeyboardEvent): string {
  return (/^[ -~]+$/.test(event.key) ? event.key : event.code.replace('Key', '')).toUpperCase()
}
