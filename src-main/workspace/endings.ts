import { lineEdits } from './diff'
import { endingOf, splitLines, withEnding } from './lines'

const ENDINGS: [ending: string, pattern: RegExp][] = [
  ['\n', /(?<!\r)\n/],
  ['\r\n', /\r\n/],
  ['\r', /\r(?!\n)/],
]

/** The kinds of line ending in a text, the plainest first. */
export function endingsIn(text: string): string[] {
  if (!text.includes('\r')) return text.includes('\n') ? ['\n'] : []
  return ENDINGS.filter(([, pattern]) => pattern.test(text)).map(([ending]) => ending)
}

/** Where the original mixes endings, a line that stays keeps its own, and a new one takes its neighbour's. */
export async function withEndingsOf(original: string, text: string): Promise<string> {
  const [usual, ...others] = endingsIn(original)
  if (usual === undefined) return text
  if (others.length === 0) return withEnding(text, usual)

  const lines = await splitLines(original)
  const plainLines = async (each: string): Promise<string[]> => splitLines(await withEnding(each, '\n'))
  const edits = await lineEdits(await plainLines(original), await plainLines(text))
  // Among mixed endings, a lone CR is more likely a slip or data than a style to follow.
  const styleAt = (index: number): string | undefined => {
    const ending = endingOf(lines[index] ?? '')
    return ending.endsWith('\n') ? ending : undefined
  }
  let result = ''
  let position = 0
  for (const { start, removed, added } of edits) {
    const restyled = added.map((line, index) => {
      const counterpart = start + Math.min(index, removed - 1)
      const own = removed === added.length ? endingOf(lines[counterpart] ?? '') : styleAt(counterpart)
      return line.replace('\n', own || styleAt(start - 1) || styleAt(start) || usual)
    })
    result += lines.slice(position, start).join('') + restyled.join('')
    position = start + removed
  }
  return result + lines.slice(position).join('')
}
