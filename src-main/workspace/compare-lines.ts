import type { ChangeObject, diffArrays } from 'diff'
import { anchorsOf, shareLine } from './anchors'
import { Pacer } from './pacer'

const TIME_LIMIT_MS = 2000

/** The work grows with the square of the changed lines, so past this, splitting is quicker. */
const MAX_UNSPLIT_EDITS = 300
const MAX_EDITS = 4000

/** So few lines are compared in one go. */
const MAX_INSTANT_LINES = 200

/** From index `start` of the old lines, `removed` lines give way to `added`. */
export interface LineEdit {
  start: number
  removed: number
  added: string[]
}

export interface Comparison {
  /** In order, and never touching each other. */
  edits: LineEdit[]
  /** Some stretch was too different to compare in time, and is given as one block. */
  approximate: boolean
}

/** Old lines from index `start`, and the new lines in their place. */
interface Stretch {
  start: number
  old: string[]
  fresh: string[]
}

export async function compareLines(before: string[], after: string[]): Promise<Comparison> {
  const whole = trimmed({ start: 0, old: before, fresh: after })
  if (whole.old.length === 0 || whole.fresh.length === 0) return { edits: asBlock(whole), approximate: false }
  const { diffArrays: differ } = await import('diff')
  const edits = await shortestEdits(differ, whole, MAX_UNSPLIT_EDITS, TIME_LIMIT_MS)
  return edits ? { edits, approximate: false } : compareInParts(differ, whole)
}

/** Lines that are unique on both sides surely belong together, which leaves only the stretches between them. */
async function compareInParts(
  differ: typeof diffArrays,
  { start, old, fresh }: Stretch,
): Promise<Comparison> {
  const anchors = await anchorsOf(old, fresh)
  anchors.push({ old: old.length, fresh: fresh.length })
  const deadline = performance.now() + TIME_LIMIT_MS
  const pacer = new Pacer()
  const comparison: Comparison = { edits: [], approximate: false }
  let from = { old: 0, fresh: 0 }
  for (const to of anchors) {
    if (pacer.due) await pacer.rest()
    const part = trimmed({
      start: start + from.old,
      old: old.slice(from.old, to.old),
      fresh: fresh.slice(from.fresh, to.fresh),
    })
    from = { old: to.old + 1, fresh: to.fresh + 1 }
    if (part.old.length === 0 && part.fresh.length === 0) continue
    const edits = (await shareLine(part.old, part.fresh))
      ? await shortestEdits(differ, part, MAX_EDITS, deadline - performance.now())
      : asBlock(part)
    comparison.approximate ||= !edits
    comparison.edits.push(...(edits ?? asBlock(part)))
  }
  return comparison
}

async function shortestEdits(
  differ: typeof diffArrays,
  { start, old, fresh }: Stretch,
  maxEditLength: number,
  timeout: number,
): Promise<LineEdit[] | undefined> {
  if (old.length + fresh.length <= MAX_INSTANT_LINES) return editsOf(differ(old, fresh), start)
  if (timeout <= 0) return undefined
  // Without a comparator, the library first indexes all lines in one go. With a callback, it works in steps.
  const parts = await new Promise<ChangeObject<string[]>[] | undefined>((callback) =>
    differ(old, fresh, { comparator: (a, b) => a === b, maxEditLength, timeout, callback }),
  )
  return parts && editsOf(parts, start)
}

function trimmed({ start, old, fresh }: Stretch): Stretch {
  const shorter = Math.min(old.length, fresh.length)
  let head = 0
  while (head < shorter && old[head] === fresh[head]) head++
  let tail = 0
  while (tail < shorter - head && old.at(-1 - tail) === fresh.at(-1 - tail)) tail++
  return {
    start: start + head,
    old: old.slice(head, old.length - tail),
    fresh: fresh.slice(head, fresh.length - tail),
  }
}

function asBlock({ start, old, fresh }: Stretch): LineEdit[] {
  return old.length + fresh.length > 0 ? [{ start, removed: old.length, added: fresh }] : []
}

function editsOf(parts: ChangeObject<string[]>[], start: number): LineEdit[] {
  const edits: LineEdit[] = []
  let position = start
  let open: LineEdit | undefined
  for (const part of parts) {
    if (part.added || part.removed) {
      if (!open) edits.push((open = { start: position, removed: 0, added: [] }))
      if (part.added) open.added = open.added.concat(part.value)
      else open.removed += part.count
    } else {
      open = undefined
    }
    if (!part.added) position += part.count
  }
  return edits
}
