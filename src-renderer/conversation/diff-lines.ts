import type { DiffHunk } from '@shared/changes'

export interface DiffLine {
  kind: 'added' | 'removed' | 'same'
  /** In the old file for a removed line, else in the new one. An edit that has not run has none. */
  number?: number
  text: string
}

export function linesOf({ old_start, new_start, lines }: DiffHunk): DiffLine[] {
  let oldNumber = old_start
  let newNumber = new_start
  return lines.map((line): DiffLine => {
    const text = line.slice(1)
    if (line.startsWith('+')) return { kind: 'added', number: newNumber++, text }
    if (line.startsWith('-')) return { kind: 'removed', number: oldNumber++, text }
    oldNumber++
    return { kind: 'same', number: newNumber++, text }
  })
}
