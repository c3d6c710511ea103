import type { ToolContext } from '../tool'

/** More than the notes after any page come to. */
const NOTE_CHARACTERS = 400
const MAX_IMAGES = 4
/** An image takes about as much of the context as this much text. */
const CHARACTERS_PER_IMAGE = 5000

/** The characters that a page's lines may take, so that the notes after them are never cut off. */
export function pageRoom({ maxResultChars }: ToolContext, most = Infinity): number {
  return Math.min(most, maxResultChars - NOTE_CHARACTERS)
}

/** How many images one result may hold. */
export function imageRoom({ maxResultChars }: ToolContext): number {
  return Math.max(1, Math.min(MAX_IMAGES, Math.floor(maxResultChars / CHARACTERS_PER_IMAGE)))
}

/** The first lines, as many as fit with a line end each. */
export function linesWithin(lines: string[], room: number): string[] {
  let left = room
  return lines.filter((line) => (left -= line.length + 1) >= 0)
}
