import { setImmediate as nextTurn } from 'node:timers/promises'

const SLICE_MS = 8

/** Lets a long loop share the main thread: `if (pacer.due) await pacer.rest()`. */
export class Pacer {
  private since = performance.now()
  private resting: Promise<void> | undefined

  get due(): boolean {
    return performance.now() - this.since > SLICE_MS
  }

  /** Loops that share a pacer share its rest, or each would take a slice of its own in the same turn. */
  rest(): Promise<void> {
    return (this.resting ??= nextTurn().then(() => {
      this.resting = undefined
      this.since = performance.now()
    }))
  }
}

/** `items.map(convert)`, for a list that may be long. */
export async function mapPaced<Item, Result>(
  items: Iterable<Item>,
  convert: (item: Item) => Result,
): Promise<Result[]> {
  const pacer = new Pacer()
  const results: Result[] = []
  for (const item of items) {
    results.push(convert(item))
    if (pacer.due) await pacer.rest()
  }
  return results
}
