import { lineEdits } from '../../workspace/diff'
import { Pacer } from '../../workspace/pacer'
import { requireEditableSize } from './text-file'

const STYLE_SAMPLE = 200_000
const USUAL_STEP = 4

/** One line's indentation as the model wrote it, and as the file has it. */
interface Pair {
  line: number
  sent: string
  real: string
}

export interface LooseEdit {
  /** What the file really has where the model expected `oldText`. They have as many lines. */
  found: string
  oldText: string
  newText: string
  /** Whether `found` begins at the start of a line. */
  startsLine: boolean
}

/** `newText` in the file's style. Lines that the model did not change stay exactly as the file has them. */
export async function inStyleOf(file: string, edit: LooseEdit): Promise<string> {
  const found = edit.found.split('\n')
  const old = edit.oldText.split('\n')
  const fresh = edit.newText.split('\n')
  // Models often begin at the first word, and leave out that one line's indentation.
  const bareStart = !edit.startsLine || indentOf(edit.oldText) === ''
  const pairs = old.flatMap((text, line) =>
    text.trim() === '' || (line === 0 && bareStart)
      ? []
      : [{ line, sent: indentOf(text), real: indentOf(found[line] ?? '') }],
  )
  const translate = translator(
    pairs,
    stepOf(file.slice(0, STYLE_SAMPLE)),
    stepOf(`${edit.oldText}\n${edit.newText}`),
  )

  const pacer = new Pacer()
  const result: string[] = []
  let position = 0
  for (const { start, removed, added } of await lineEdits(old, fresh)) {
    for (const kept of found.slice(position, start)) result.push(kept)
    for (const [index, text] of added.entries()) {
      if (pacer.due) await pacer.rest()
      const indent = indentOf(text)
      const body = text.slice(indent.length)
      if (text === '') result.push('')
      else if (result.length === 0 && indent === indentOf(edit.oldText))
        result.push(indentOf(edit.found) + body)
      else if (result.length === 0 && !edit.startsLine) result.push(text)
      else result.push(translate(indent, start + Math.min(index, removed - 1)) + body)
    }
    position = start + removed
  }
  return result.concat(found.slice(position)).join('\n')
}

/** Turns the model's indentation into the file's, going by the line that is most like it and nearest to it. */
function translator(
  pairs: Pair[],
  fileStep: string | undefined,
  modelStep: string | undefined,
): (indent: string, line: number) => string {
  const scale = scaleOf(pairs, fileStep, modelStep)
  const byDepth = new Map<number, Pair[]>()
  for (const pair of pairs) {
    const alike = byDepth.get(pair.sent.length) ?? []
    byDepth.set(pair.sent.length, alike)
    alike.push(pair)
  }
  let total = 0
  return (indent, line) => {
    const distance = (pair: Pair): number =>
      Math.abs(pair.sent.length - indent.length) + Math.abs(pair.line - line) / 1e6
    const same = byDepth.get(indent.length)
    const near = (same ? [same] : [...byDepth.values()]).flatMap((alike) => around(alike, line))
    const [like = FLUSH] = near.sort((a, b) => distance(a) - distance(b) || a.line - b.line)

    const width = Math.max(0, like.real.length + (indent.length - like.sent.length) * scale)
    total += width
    requireEditableSize(total, 'The edited text')
    if (like.sent === indent) return like.real
    if (!(like.real || fileStep || indent).startsWith('\t')) return ' '.repeat(Math.round(width))
    const tabs = Math.floor(width + 0.01)
    return '\t'.repeat(tabs) + ' '.repeat(Math.max(0, Math.round((width - tabs) / scale)))
  }
}

/** The pairs on either side of a line. They are in the order of their lines. */
function around(pairs: Pair[], line: number): Pair[] {
  let [low, high] = [0, pairs.length]
  while (low < high) {
    const middle = (low + high) >> 1
    if ((pairs[middle]?.line ?? 0) < line) low = middle + 1
    else high = middle
  }
  return pairs.slice(Math.max(low - 1, 0), low + 1)
}

const FLUSH: Pair = { line: 0, sent: '', real: '' }

/** How many of the file's indenting characters one of the model's stands for. */
function scaleOf(pairs: Pair[], fileStep: string | undefined, modelStep: string | undefined): number {
  const [first = FLUSH] = pairs
  // A step of one space lines up a comment, and is no level.
  const other = pairs.find(
    ({ sent }) => Math.abs(sent.length - first.sent.length) > (sent.includes('\t') ? 0 : 1),
  )
  const measured = other
    ? (other.real.length - first.real.length) / (other.sent.length - first.sent.length)
    : 0
  if (measured > 0) return measured
  if (first.sent !== '' && first.sent === first.real) return 1
  if (modelStep && fileStep) return fileStep.length / modelStep.length
  if (first.sent !== '' && first.real !== '') return first.real.length / first.sent.length
  return fileStep === '\t' ? 1 / USUAL_STEP : 1
}

/** What a text most often adds to go one level in. */
function stepOf(text: string): string | undefined {
  const counts = new Map<string, number>()
  let previous: string | undefined
  for (const line of text.split('\n')) {
    if (line.trim() === '') continue
    const indent = indentOf(line)
    const step = previous === undefined ? '' : indent.slice(previous.length)
    if (/^(\t| {2,8})$/.test(step)) counts.set(step, (counts.get(step) ?? 0) + 1)
    previous = indent
  }
  return [...counts].sort(([a, many], [b, more]) => more - many || a.length - b.length)[0]?.[0]
}

function indentOf(text: string): string {
  return /^[^\S\n]*/.exec(text)?.[0] ?? ''
}
