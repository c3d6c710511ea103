import { z } from 'zod'

/**
 * Lines of an old text, and the lines that take their place in a new one. Lines count from 1, and a text that ends in
 * a newline has an empty last line. A side with no lines starts at the line that follows the gap.
 */
export const Hunk = z.object({
  old_start: z.int().min(1),
  old_lines: z.int().min(0),
  new_start: z.int().min(1),
  new_lines: z.int().min(0),
})
export type Hunk = z.infer<typeof Hunk>

/** A hunk that was left out. `line` is where its old lines are in the result. */
export interface LeftOut {
  line: number
  kept: string[]
  dropped: string[]
}

/** `after`, with the old lines back in each of these hunks. Undefined where they overlap, or lie outside the texts. */
export function withoutHunks(
  before: string,
  after: string,
  hunks: readonly Hunk[],
): { text: string; leftOut: LeftOut[] } | undefined {
  const [old, fresh] = [before.split('\n'), after.split('\n')]
  const pieces: string[][] = []
  const leftOut: LeftOut[] = []
  let taken = 0
  let shift = 0
  for (const hunk of hunks.toSorted((a, b) => a.new_start - b.new_start || a.old_start - b.old_start)) {
    const [from, to] = [hunk.new_start - 1, hunk.new_start - 1 + hunk.new_lines]
    const oldEnd = hunk.old_start - 1 + hunk.old_lines
    if (from < taken || to > fresh.length || oldEnd > old.length) return undefined
    const kept = old.slice(hunk.old_start - 1, oldEnd)
    pieces.push(fresh.slice(taken, from), kept)
    leftOut.push({ line: hunk.new_start + shift, kept, dropped: fresh.slice(from, to) })
    shift += hunk.old_lines - hunk.new_lines
    taken = to
  }
  pieces.push(fresh.slice(taken))
  const joined = pieces.filter((lines) => lines.length > 0).map((lines) => lines.join('\n'))
  return { text: joined.join('\n'), leftOut }
}
