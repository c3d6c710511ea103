export const HIDDEN_KEY = '[key hidden by Loom]'

/** Longest first, since one key may hold another. */
let keys: string[] = []

/** Local servers are given words such as "ollama" or "not-needed", which ordinary text has too. */
export function looksSecret(key: string): boolean {
  return key.length >= 20 || (key.length >= 8 && /\d/.test(key) && /\D/.test(key))
}

/** From now on, this process hides the key in all that it stores, logs or exports. */
export function rememberKey(value: string | undefined): void {
  const key = value?.trim() ?? ''
  if (looksSecret(key) && !keys.includes(key)) keys = [...keys, key].sort((a, b) => b.length - a.length)
}

export function hideKeys(text: string): string {
  return keys.reduce((rest, key) => rest.replaceAll(key, HIDDEN_KEY), text)
}

/** For a text that is still arriving: how much of it can go through `hideKeys` now, with no key cut in two. */
export function wholeKeysEnd(text: string): number {
  let end = text.length
  for (const key of keys) {
    for (let at = Math.max(0, text.length - key.length + 1); at < end; at++)
      if (text[at] === key[0] && key.startsWith(text.slice(at))) end = at
  }
  // What is held back may also be the end of a whole key.
  for (const key of keys) {
    const at = text.indexOf(key, end - key.length + 1)
    if (at >= 0 && at < end) end = at
  }
  return end
}

/** For plain data. What holds no key is given back as it is. */
export function hideKeysIn<Value>(value: Value): Value {
  if (keys.length === 0) return value
  if (typeof value === 'string') return hideKeys(value) as Value
  if (typeof value !== 'object' || value === null) return value
  const entries = Object.entries(value as Record<string, unknown>)
  const hidden = entries.map(([name, each]) => [name, hideKeysIn(each)] as const)
  if (hidden.every(([, each], index) => each === entries[index]?.[1])) return value
  return (Array.isArray(value) ? hidden.map(([, each]) => each) : Object.fromEntries(hidden)) as Value
}
