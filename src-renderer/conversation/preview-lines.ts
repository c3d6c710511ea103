import { countBreaks, TAIL_CHARS, TAIL_TEXTS, type WrittenText } from '@shared/call-preview'
import type { DiffLine } from './diff-lines'

const MAX_LINES = 100
const MAX_LINE_CHARS = 500

export interface PreviewHunks {
  hunks: { edit: number; lines: DiffLine[] }[]
  /** Earlier text is left out. */
  isCut: boolean
}

/** The latest lines of what a call would do to a file. */
export function previewHunks(texts: WrittenText[]): PreviewHunks {
  const hunks: PreviewHunks['hunks'] = []
  const edits = [...new Set(texts.map((text) => text.edit))]
  // Where earlier edits of a list are gone, the first that is left may have lost a side.
  const lostEdits = texts.length >= TAIL_TEXTS && (edits[0] ?? 0) > 1
  let isCut = lostEdits || texts.some(({ tail }) => tail.length >= TAIL_CHARS)
  let room = MAX_LINES
  for (const edit of edits.slice(lostEdits ? 1 : 0).reverse()) {
    const lines = linesOfEdit(texts.filter((text) => text.edit === edit))
    isCut ||= lines.length > room
    if (room > 0) hunks.unshift({ edit, lines: lines.slice(-room) })
    room = Math.max(0, room - lines.length)
  }
  return { hunks, isCut }
}

export function lineCount({ tail, breaks }: WrittenText): number {
  return tail.endsWith('\n') ? breaks : breaks + 1
}

function linesOfEdit(texts: WrittenText[]): DiffLine[] {
  const find = (wanted: WrittenText['field']): WrittenText | undefined =>
    texts.find(({ field }) => field === wanted)
  const content = find('content')
  if (!content) return aligned(split(find('old_string')), split(find('new_string')))
  const first = content.breaks - countBreaks(content.tail) + 1
  return split(content).map((text, index) => ({ kind: 'added', number: first + index, text }))
}

function split(text: WrittenText | undefined): string[] {
  if (!text) return []
  const lines = text.tail.replace(/\r?\n$/, '').split(/\r?\n/)
  return lines.map((line) => (line.length > MAX_LINE_CHARS ? `…${line.slice(-MAX_LINE_CHARS)}` : line))
}

/**
 * Each new line takes the first old one like it. A true diff would shift as the text grows, while here a line that is
 * settled stays where it is.
 */
function aligned(before: string[], after: string[]): DiffLine[] {
  const lines: DiffLine[] = []
  let added: string[] = []
  let next = 0
  function settle(upTo: number): void {
    for (const text of before.slice(next, upTo)) lines.push({ kind: 'removed', text })
    for (const text of added) lines.push({ kind: 'added', text })
    added = []
  }
  for (const text of after) {
    // A blank line or a lone bracket says too little to skip ahead for.
    const match = /[\p{L}\p{N}]/u.test(text) ? before.indexOf(text, next) : before[next] === text ? next : -1
    if (match < 0) {
      added.push(text)
      continue
    }
    settle(match)
    lines.push({ kind: 'same', text })
    next = match + 1
  }
  // What both end with, such as a closing bracket, is kept.
  const ending: DiffLine[] = []
  let end = before.length
  for (
    let text = added.at(-1);
    end > next && text !== undefined && text === before[end - 1];
    text = added.at(-1)
  ) {
    ending.unshift({ kind: 'same', text })
    added.pop()
    end--
  }
  settle(end)
  return [...lines, ...ending]
}
