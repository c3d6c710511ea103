import { watch } from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'
import { onTestFinished } from 'vitest'

/** Below this a timer is too coarse. */
const TIMER_MS = 10

/** Resolves when an entry of one of these folders is made, changed or removed. */
export function changeIn(folders: string[], name = /./): Promise<void> {
  return new Promise((resolve) => {
    for (const folder of folders) {
      const watcher = watch(folder, (_kind, changed) => name.test(changed ?? '') && resolve())
      onTestFinished(() => watcher.close())
    }
  })
}

/** Looks each millisecond. */
export function until(isThere: () => boolean): Promise<void> {
  return new Promise((resolve) => {
    const timer = setInterval(() => {
      if (!isThere()) return
      clearInterval(timer)
      resolve()
    }, 1)
    onTestFinished(() => clearInterval(timer))
  })
}

/** Also for parts of a millisecond. */
export async function pause(ms: number): Promise<void> {
  if (ms >= TIMER_MS) await sleep(ms)
  else Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms)
}

/** The item that a fraction from 0 to 1 points at. */
export function itemAt<Item>(items: readonly Item[], fraction: number): Item {
  return items[Math.floor(fraction * items.length)]!
}
