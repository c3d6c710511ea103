import { Pacer } from './pacer'

const PIECE_CHARACTERS = 64 * 1024

/** Each line keeps its ending (LF, CRLF or CR), so that joining them gives the text again. */
export async function splitLines(text: string): Promise<string[]> {
  const pacer = new Pacer()
  const ending = /\r\n?|\n/g
  const lines: string[] = []
  let start = 0
  while (ending.test(text)) {
    lines.push(text.slice(start, ending.lastIndex))
    start = ending.lastIndex
    if (lines.length % 1024 === 0 && pacer.due) await pacer.rest()
  }
  if (start < text.length) lines.push(text.slice(start))
  return lines
}

export function endingOf(line: string): string {
  if (line.endsWith('\n')) return line.endsWith('\r\n') ? '\r\n' : '\n'
  return line.endsWith('\r') ? '\r' : ''
}

export function withoutEnding(line: string): string {
  return line.slice(0, line.length - endingOf(line).length)
}

export function toLf(text: string): string {
  return text.replace(/\r\n?/g, '\n')
}

/** Gives every line this ending. It works piece by piece, as a whole file at once would hold up the engine. */
export async function withEnding(text: string, ending: string): Promise<string> {
  if (ending === '\n' && !text.includes('\r')) return text
  const pacer = new Pacer()
  const pieces: string[] = []
  for (let start = 0; start < text.length;) {
    let end = start + PIECE_CHARACTERS
    if (text.startsWith('\r\n', end - 1)) end++
    pieces.push(
      text
        .slice(start, end)
        .split(/\r\n?|\n/)
        .join(ending),
    )
    start = end
    if (pacer.due) await pacer.rest()
  }
  return pieces.join('')
}

/** The start of a text, never ending in half of a character. */
export function headOf(text: string, length: number): string {
  return text.length <= length ? text : text.slice(0, length).replace(/[\ud800-\udbff]$/, '')
}

/** The longest start of a text that has no more than this many bytes in UTF-8. */
export function headOfBytes(text: string, bytes: number): string {
  return text.slice(0, new TextEncoder().encodeInto(text, new Uint8Array(bytes)).read)
}

/** One line, with a single space for each run of white space, control characters and halves of characters. */
export function flatten(text: string): string {
  // Most runs are one space already, and replacing those too takes three times as long.
  return text.replace(/(?! [!-~])[\s\p{Cc}\p{Surrogate}]+/gu, ' ').trim()
}

export function cutLine(line: string, length: number): string {
  return line.length <= length ? line : `${headOf(line, length)}…`
}
