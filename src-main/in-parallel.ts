const LANES = 8

/** Works on a few items at once. After a failure it starts no more, and throws once none is under way. */
export async function inParallel<Item>(
  items: Iterable<Item>,
  work: (item: Item) => Promise<void>,
): Promise<void> {
  const waiting = [...items].reverse()
  const failures: unknown[] = []
  async function lane(): Promise<void> {
    while (waiting.length > 0 && failures.length === 0) {
      await work(waiting.pop() as Item).catch((error: unknown) => failures.push(error))
    }
  }
  await Promise.all(Array.from({ length: LANES }, lane))
  if (failures.length > 0) throw failures[0]
}
