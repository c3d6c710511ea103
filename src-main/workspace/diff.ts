import type { DiffHunk, TextDiff } from '@shared/changes'
import { compareLines, type LineEdit } from './compare-lines'
import { cutLine, splitLines, withoutEnding } from './lines'

export const CONTEXT_LINES = 3
const MAX_HUNK_LINES = 400
export const MAX_LINE_LENGTH = 500

/** In order, and never touching each other. A stretch too different to compare in time gives one block. */
export async function lineEdits(before: string[], after: string[]): Promise<LineEdit[]> {
  return (await compareLines(before, after)).edits
}

export async function diffText(before: string, after: string): Promise<TextDiff> {
  const lines = await splitLines(before)
  const { edits, approximate } = await compareLines(lines, await splitLines(after))
  return {
    added: edits.reduce((sum, edit) => sum + edit.added.length, 0),
    removed: edits.reduce((sum, edit) => sum + edit.removed, 0),
    ...hunksOf(lines, edits),
    ...(approximate && { approximate }),
  }
}

function hunksOf(before: string[], edits: LineEdit[]): Pick<TextDiff, 'hunks' | 'truncated'> {
  const hunks: DiffHunk[] = []
  let room = MAX_HUNK_LINES
  let truncated = false
  const show = (sign: string, lines: string[], most = room): void => {
    const shown = lines.slice(0, most).map(withoutEnding)
    room -= shown.length
    if (sign !== ' ') {
      truncated ||= shown.length < lines.length || shown.some((line) => line.length > MAX_LINE_LENGTH)
    }
    hunks.at(-1)?.lines.push(...shown.map((line) => sign + cutLine(line, MAX_LINE_LENGTH)))
  }

  let shownTo = -1
  let shift = 0
  for (const [index, { start, removed, added }] of edits.entries()) {
    if (room <= CONTEXT_LINES) return { hunks, truncated: true }
    const from = Math.max(start - CONTEXT_LINES, shownTo, 0)
    if (from > shownTo) hunks.push({ old_start: from + 1, new_start: from + shift + 1, lines: [] })
    show(' ', before.slice(from, start))
    // A large rewrite shows some of both sides.
    show('-', before.slice(start, start + removed), Math.max(room - added.length, Math.ceil(room / 2)))
    show('+', added)
    shownTo = Math.min(start + removed + CONTEXT_LINES, edits[index + 1]?.start ?? before.length)
    show(' ', before.slice(start + removed, shownTo))
    shift += added.length - removed
  }
  return { hunks, truncated }
}
