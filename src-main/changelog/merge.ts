import type { LineEdit } from '../workspace/compare-lines'
import { lineEdits } from '../workspace/diff'
import { endingOf, splitLines } from '../workspace/lines'
import { decodeText, encodeText } from '../workspace/text'

export interface Merged<Value> {
  /** Where the two sides overlap, this has `theirs`. */
  value: Value
  conflict: boolean
}

/** Carries the step from `base` to `theirs` over to `mine`. Undefined where one of them is not text. */
export async function mergeBytes(
  base: Buffer,
  mine: Buffer,
  theirs: Buffer,
): Promise<Merged<Buffer> | undefined> {
  let conflict = false
  const value = await rewriteBytes(mine, [base, theirs], async (myText, [baseText = '', theirText = '']) => {
    const merged = await mergeText(baseText, myText, theirText)
    conflict = merged.conflict
    return merged.value
  })
  return value && { value, conflict }
}

/** Builds a file from its own lines and those of others, and keeps every byte. Undefined where one is not text. */
export async function rewriteBytes(
  mine: Buffer,
  others: Buffer[],
  rewrite: (mine: string, others: string[]) => Promise<string>,
): Promise<Buffer | undefined> {
  const all = [mine, ...others]
  const [myText, ...otherTexts] = await Promise.all(all.map((bytes) => decodeText(bytes)))
  if (!myText || otherTexts.includes(undefined)) return undefined
  if (all.some((bytes) => bytes.includes(0))) {
    const texts = otherTexts.map((decoded) => decoded?.text ?? '')
    return encodeText(await rewrite(myText.text, texts), myText.encoding)
  }
  // But for UTF-16, lines can be taken as raw bytes, so a wrong guess at the code page does no harm.
  const raw = others.map((bytes) => bytes.toString('latin1'))
  return Buffer.from(await rewrite(mine.toString('latin1'), raw), 'latin1')
}

/** Unlike diff3, this lets edits to neighbouring lines both stand: only a real overlap is a conflict. */
export async function mergeText(base: string, mine: string, theirs: string): Promise<Merged<string>> {
  const lines = await splitLines(base)
  const theirEdits = await lineEdits(lines, await splitLines(theirs))
  const myEdits = await lineEdits(lines, await splitLines(mine))

  const kept: LineEdit[] = []
  let conflict = false
  let next = 0
  for (const edit of myEdits) {
    const overlapping: LineEdit[] = []
    for (
      let at = next, other = theirEdits[at];
      other && other.start <= endOf(edit);
      other = theirEdits[++at]
    ) {
      if (endOf(other) < edit.start) next = at + 1
      else if (overlap(edit, other)) overlapping.push(other)
    }
    if (overlapping.length === 0) kept.push(edit)
    else if (!overlapping.every((other) => same(edit, other))) conflict = true
  }
  const edits = [...theirEdits, ...kept].sort((a, b) => a.start - b.start || a.removed - b.removed)
  return { value: applyEdits(lines, edits, mine.includes('\r\n') ? '\r\n' : '\n'), conflict }
}

function applyEdits(lines: string[], edits: LineEdit[], ending: string): string {
  let at = 0
  const merged = edits.flatMap((edit) => {
    const untouched = lines.slice(at, edit.start)
    at = endOf(edit)
    return untouched.concat(edit.added)
  })
  // One side may have left the last line open while the other added lines after it.
  return merged
    .concat(lines.slice(at))
    .map((line, index, all) => (index < all.length - 1 && endingOf(line) === '' ? line + ending : line))
    .join('')
}

function endOf(edit: LineEdit): number {
  return edit.start + edit.removed
}

function overlap(a: LineEdit, b: LineEdit): boolean {
  if (a.removed === 0 && b.removed === 0) return a.start === b.start
  return a.start < endOf(b) && b.start < endOf(a)
}

function same(a: LineEdit, b: LineEdit): boolean {
  return a.start === b.start && a.removed === b.removed && a.added.join('') === b.added.join('')
}
