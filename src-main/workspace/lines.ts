import { Pacer } from './pacer'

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

/** The start of a text, never ending in half of a character. */
export function headOf(text: string, length: number): string {
  return text.length <= length ? text : text.slice(0, length).replace(/[\ud800-\udbff]$/, '')
}

export function cutLine(line: string, length: number): string {
  return line.length <= length ? line : `${headOf(line, length)}…`
}
