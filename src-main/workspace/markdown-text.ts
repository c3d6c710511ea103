import { backticksAround } from '@shared/code-block'
import { flatten } from './lines'

export const MAX_LISTED = 50

/** Any text, as one line of inline code. */
export function code(text: string): string {
  const line = flatten(text)
  const fence = backticksAround(line, 1)
  const padding = line === '' || line.includes('`') ? ' ' : ''
  return [fence, line, fence].join(padding)
}

/** A part of a prompt. Empty where it has no lines. */
export function section(title: string, lines: string[]): string {
  return lines.length > 0 ? [`## ${title}`, ...lines].join('\n') : ''
}

/** The lines of a list for the model. Past a limit, the rest is only counted. */
export function shortList<Item>(
  items: readonly Item[],
  describe: (item: Item) => string,
  most = MAX_LISTED,
): string[] {
  const lines = items.slice(0, most).map((item) => `- ${describe(item)}`)
  if (items.length > most) lines.push(`- and ${items.length - most} more`)
  return lines
}
