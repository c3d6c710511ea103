import type { ChangeObject } from 'diff'
import type { DiffHunk, TextDiff } from '@shared/changes'
import { cutLine, splitLines, withoutEnding } from './lines'

const CONTEXT_LINES = 3
const MAX_HUNK_LINES = 400
const MAX_LINE_LENGTH = 500
const TIME_LIMIT_MS = 2000

/** The library first indexes all lines in one go, unless it has a comparator. Past this, that takes too long. */
const MAX_INDEXED_LINES = 20_000
const MAX_UNINDEXED_EDITS = 4000

/** From index `start` of the old lines, `removed` lines give way to `added`. */
export interface LineEdit {
  start: number
  removed: number
  added: string[]
}

/** In order, and never touching each other. Texts too different to compare in time give one block. */
export async function lineEdits(before: string[], after: string[]): Promise<LineEdit[]> {
  const shorter = Math.min(before.length, after.length)
  let head = 0
  while (head < shorter && before[head] === after[head]) head++
  let tail = 0
  while (tail < shorter - head && before.at(-1 - tail) === after.at(-1 - tail)) tail++
  const old = before.slice(head, before.length - tail)
  const fresh = after.slice(head, after.length - tail)
  if (old.length === 0 && fresh.length === 0) return []

  const parts = old.length > 0 && fresh.length > 0 ? await compare(old, fresh) : undefined
  return parts ? editsOf(parts, head) : [{ start: head, removed: old.length, added: fresh }]
}

export async function diffText(before: string, after: string): Promise<TextDiff> {
  const lines = await splitLines(before)
  const edits = await lineEdits(lines, await splitLines(after))
  return {
    added: edits.reduce((sum, edit) => sum + edit.added.length, 0),
    removed: edits.reduce((sum, edit) => sum + edit.removed, 0),
    ...hunksOf(lines, edits),
  }
}

async function compare(before: string[], after: string[]): Promise<ChangeObject<string[]>[] | undefined> {
  const { diffArrays } = await import('diff')
  const unindexed = { comparator: (a: string, b: string) => a === b, maxEditLength: MAX_UNINDEXED_EDITS }
  const options = before.length + after.length > MAX_INDEXED_LINES ? unindexed : {}
  // With a callback, the library works in small steps between turns of the event loop.
  return new Promise((callback) =>
    diffArrays(before, after, { ...options, timeout: TIME_LIMIT_MS, callback }),
  )
}

function editsOf(parts: ChangeObject<string[]>[], start: number): LineEdit[] {
  const edits: LineEdit[] = []
  let position = start
  let open: LineEdit | undefined
  for (const part of parts) {
    if (part.added || part.removed) {
      if (!open) edits.push((open = { start: position, removed: 0, added: [] }))
      if (part.added) open.added = open.added.concat(part.value)
      else open.removed += part.count
    } else {
      open = undefined
    }
    if (!part.added) position += part.count
  }
  return edits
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
