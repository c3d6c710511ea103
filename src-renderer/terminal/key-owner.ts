export type KeyOwner = 'shell' | 'window' | 'copy' | 'next' | 'previous'

type Key = Pick<KeyboardEvent, 'key' | 'code' | 'ctrlKey' | 'shiftKey' | 'altKey' | 'metaKey'>

const WINDOW_KEYS = new Set(['Tab', ',', '=', '+', '-', '0'])

/** Who a key that is pressed in the terminal is for. Pasting is the window's. */
export function ownerOf(
  { key, code, ctrlKey, shiftKey, altKey, metaKey }: Key,
  { system, hasSelection }: { system: 'mac' | 'windows' | 'linux'; hasSelection: boolean },
): KeyOwner {
  if (metaKey || key === 'F6') return 'window'
  // Ctrl with Alt is AltGr, which types signs.
  if (!ctrlKey || altKey) return 'shell'
  if (key === 'PageDown') return 'next'
  if (key === 'PageUp') return 'previous'
  const letter = (/^[ -~]$/.test(key) ? key : code.replace('Key', '')).toUpperCase()
  if (system !== 'mac' && letter === 'C' && (shiftKey || hasSelection)) return 'copy'
  if (system === 'windows' && letter === 'V') return 'window'
  return code === 'Backquote' || key === '`' || WINDOW_KEYS.has(key) || (shiftKey && /^[A-Z]$/.test(letter))
    ? 'window'
    : 'shell'
}
