import { z } from 'zod'

/** The first and the last of a run of lines. */
const LineRange = z.tuple([z.number(), z.number()])
type LineRange = z.infer<typeof LineRange>

/** What is kept for each path. With only a hash, it is stored as that hash, else as JSON. */
const Seen = z.object({
  /** The version that the model may overwrite. */
  hash: z.string(),
  /** The model has edited that version, but never read it. */
  unread: z.boolean().optional(),
  /** A later version, and the lines of it that have been shown so far, in order. */
  newer: z.object({ hash: z.string(), shown: z.array(LineRange) }).optional(),
})
type Seen = z.infer<typeof Seen>

/** Stands for a version too large to hash. Any version small enough to write differs from it. */
export const TOO_LARGE = 'too large'

/** How what the model has seen compares with a file's content now. */
export type Knowledge = { type: 'current' | 'unread' } | { type: 'outdated'; firstUnseenLine: number }

export interface Reading {
  hash: string
  totalLines: number
  /** The numbers of the lines that were shown uncut. */
  lines: number[]
}

export function knowledgeOf(stored: string | undefined, hash: string): Knowledge {
  if (stored === undefined) return { type: 'unread' }
  const seen = parse(stored)
  if (seen.hash === hash) return { type: seen.unread ? 'unread' : 'current' }
  return { type: 'outdated', firstUnseenLine: firstUnseen(shownOf(seen, hash)) }
}

/** A first read of any part counts. A change may be on any line, so after one, only all of them do. */
export function seenAfterRead(stored: string | undefined, { hash, totalLines, lines }: Reading): string {
  const seen = stored === undefined ? undefined : parse(stored)
  if (!seen || seen.hash === hash) return hash
  const shown = joined([...shownOf(seen, hash), ...lines.map((line): LineRange => [line, line])])
  return firstUnseen(shown) > totalLines ? hash : JSON.stringify({ ...seen, newer: { hash, shown } })
}

/** Undefined where the model is still behind, as an edit shows it nothing of the rest of the file. */
export function seenAfterWrite(knowledge: Knowledge, hash: string): string | undefined {
  if (knowledge.type === 'outdated') return undefined
  return knowledge.type === 'current' ? hash : JSON.stringify({ hash, unread: true })
}

function parse(stored: string): Seen {
  return stored.startsWith('{') ? Seen.parse(JSON.parse(stored)) : { hash: stored }
}

function shownOf({ newer }: Seen, hash: string): LineRange[] {
  return newer?.hash === hash ? newer.shown : []
}

function firstUnseen([first]: LineRange[]): number {
  return first?.[0] === 1 ? first[1] + 1 : 1
}

function joined(ranges: LineRange[]): LineRange[] {
  const result: LineRange[] = []
  for (const [first, last] of ranges.toSorted((a, b) => a[0] - b[0])) {
    const previous = result.at(-1)
    if (previous && first <= previous[1] + 1) previous[1] = Math.max(previous[1], last)
    else result.push([first, last])
  }
  return result
}
