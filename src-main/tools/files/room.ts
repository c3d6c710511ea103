import type { ToolContext } from '../tool'

/** More than the notes after any page come to. */
const NOTE_CHARACTERS = 400

/** The characters that a page's lines may take, so that the notes after them are never cut off. */
export function pageRoom({ maxResultChars }: ToolContext, most = Infinity): number {
  return Math.min(most, maxResultChars - NOTE_CHARACTERS)
}

/** The first lines, as many as fit with a line end each. */
export function linesWithin(lines: string[], room: number): string[] {
  let left = room
  return lines.filter((line) => (left -= line.length + 1) >= 0)
}
