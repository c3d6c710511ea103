import { backticksAround } from '@shared/code-block'
import { flatten } from './lines'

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
