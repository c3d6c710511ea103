import type { Hunk } from '@shared/hunks'
import type { editor } from 'monaco-editor/editor.js'
import type { LineCount } from '../diff-count'

/** An edit by hand touched the lines `from` to `to`, and moved those after them by `shift`. */
export interface LineChange {
  from: number
  to: number
  shift: number
}

export function hunkOf(change: editor.ILineChange): Hunk {
  // An end of 0 means that the side has no lines, and the start is then the line before the gap.
  const side = (start: number, end: number): [number, number] =>
    end === 0 ? [start + 1, 0] : [start, end - start + 1]
  const [old_start, old_lines] = side(change.originalStartLineNumber, change.originalEndLineNumber)
  const [new_start, new_lines] = side(change.modifiedStartLineNumber, change.modifiedEndLineNumber)
  return { old_start, old_lines, new_start, new_lines }
}

export function lineChangeOf({
  range,
  text,
}: Pick<editor.IModelContentChange, 'range' | 'text'>): LineChange {
  const isWholeLines =
    range.startColumn === 1 && range.endColumn === 1 && (text === '' || text.endsWith('\n'))
  return {
    from: range.startLineNumber,
    to: range.endLineNumber - (isWholeLines ? 1 : 0),
    shift: text.split('\n').length - 1 - (range.endLineNumber - range.startLineNumber),
  }
}

/** Where the hunks are after these edits, which come last first. One that was typed into is no longer among them. */
export function afterChanges(hunks: Hunk[], changes: LineChange[]): Hunk[] {
  return hunks.flatMap((hunk) => {
    let start = hunk.new_start
    for (const { from, to, shift } of changes) {
      if (to < start) start += shift
      else if (from < start + hunk.new_lines) return []
    }
    return { ...hunk, new_start: start }
  })
}

/**
 * All that can be chosen from, in order. A rejected hunk stays as it is, though typing next to it may have made it
 * part of a larger one in the comparison.
 */
export function choicesAmong(compared: Hunk[], rejected: Hunk[]): Hunk[] {
  const free = compared.filter((hunk) => !rejected.some((other) => meet(hunk, other)))
  return [...free, ...rejected].sort((a, b) => a.new_start - b.new_start)
}

export function countOf(compared: Hunk[], rejected: Hunk[] = []): LineCount {
  const sum = (hunks: Hunk[], side: 'new_lines' | 'old_lines'): number =>
    hunks.reduce((total, hunk) => total + hunk[side], 0)
  const left = (side: 'new_lines' | 'old_lines'): number =>
    Math.max(0, sum(compared, side) - sum(rejected, side))
  return { added: left('new_lines'), removed: left('old_lines') }
}

function meet(a: Hunk, b: Hunk): boolean {
  const share = (start: 'old_start' | 'new_start', lines: 'old_lines' | 'new_lines'): boolean =>
    a[start] === b[start] || (a[start] < b[start] + b[lines] && b[start] < a[start] + a[lines])
  return share('old_start', 'old_lines') || share('new_start', 'new_lines')
}
