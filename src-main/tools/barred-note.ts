import type { Outcome } from '@shared/messages'

/**
 * Loom's advice in a result may name a tool that the process excludes. Such advice is in an error, or in a line in
 * brackets. Empty where there is none.
 */
export function barredNote(text: string, outcome: Outcome, barred: readonly string[] = []): string {
  const advice = outcome === 'ok' ? (text.match(/^\[.*\]$/gm) ?? []).join(' ') : text
  const words = new Set(advice.match(/[\w-]+/g))
  const named = barred.filter((name) => words.has(name))
  return named.length > 0 ? `\n[The active process excludes ${named.join(', ')}. Do without.]` : ''
}
