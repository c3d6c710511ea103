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
