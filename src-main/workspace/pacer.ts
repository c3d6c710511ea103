import { setImmediate as nextTurn } from 'node:timers/promises'

const SLICE_MS = 8

/** Lets a long loop share the main thread: `if (pacer.due) await pacer.rest()`. */
export class Pacer {
  private since = performance.now()

  get due(): boolean {
    return performance.now() - this.since > SLICE_MS
  }

  async rest(): Promise<void> {
    await nextTurn()
    this.since = performance.now()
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
