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
  const pieces: string[] = []
  let position = 0
  for (const { start, removed, added } of edits) {
    const restyled = added.map((line, index) => {
      const counterpart = start + Math.min(index, removed - 1)
      const own = removed === added.length ? endingOf(lines[counterpart] ?? '') : styleAt(counterpart)
      return line.replace('\n', own || styleAt(start - 1) || styleAt(start) || usual)
    })
    pieces.push(lines.slice(position, start).join(''), joinLines(restyled))
    position = start + removed
  }
  return joinLines([...pieces, lines.slice(position).join('')])
}

/** A CR that ends one piece and an LF that starts the next are two line breaks, and must not read as one. */
export function joinLines(pieces: string[]): string {
  return pieces
    .filter((piece) => piece !== '')
    .map((piece, index, all) =>
      piece.startsWith('\n') && all[index - 1]?.endsWith('\r') ? `\r${piece}` : piece,
    )
    .join('')
}
