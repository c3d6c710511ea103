import { lstatSync } from 'node:fs'
import { parentPort } from 'node:worker_threads'
import type { Round, StampList } from './stat-helpers'

let list: StampList = { paths: [], stamps: new Float64Array() }

function isUnchanged(slot: number): boolean {
  const { paths, stamps } = list
  const at = slot * (stamps.length / paths.length)
  try {
    const { size, mtimeMs, ctimeMs, ino, mode } = lstatSync(paths[slot] ?? '')
    return (
      size === stamps[at] &&
      mtimeMs === stamps[at + 1] &&
      ctimeMs === stamps[at + 2] &&
      ino === stamps[at + 3] &&
      (mode & 0o7777) === stamps[at + 4]
    )
  } catch {
    // The walk looks at this path itself, and meets the same error.
    return false
  }
}

parentPort?.on('message', ({ newList, unchanged, walked, first, stride }: Round) => {
  list = newList ?? list
  for (let slot = first; slot > Atomics.load(walked, 0); slot -= stride) {
    if (isUnchanged(slot)) Atomics.store(unchanged, slot, 1)
  }
})
