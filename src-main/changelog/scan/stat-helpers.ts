import { availableParallelism } from 'node:os'
import { Worker } from 'node:worker_threads'

const MAX_HELPERS = 3

/** A helper keeps nothing of what it makes. */
const THREAD_LIMITS = { maxYoungGenerationSizeMb: 3 }

/** Paths in the order of the walk, each with its size, mtime, ctime, inode and mode. */
export interface StampList {
  paths: string[]
  stamps: Float64Array
}

export interface Round {
  newList: StampList | undefined
  /** Set to 1 for each slot that a helper found as the list has it. */
  unchanged: Uint8Array
  /** The slot that the walk has reached. */
  walked: Int32Array
  first: number
  stride: number
}

export type Verdicts = Pick<Round, 'unchanged' | 'walked'>

/**
 * Threads that check a walk's paths from the far end while it starts at the near one. The walk never waits for
 * them, and looks itself at each path that they have not confirmed, so they change its speed and not its answer.
 */
export class StatHelpers {
  private readonly file: string
  private workers: Worker[] | undefined
  private list: StampList | undefined

  /** `file` is the built stat-worker.ts. */
  constructor(file: string) {
    this.file = file
  }

  start(list: StampList): Verdicts {
    const count = list.paths.length
    const verdicts = {
      unchanged: new Uint8Array(new SharedArrayBuffer(count)),
      walked: new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT)),
    }
    const length = Math.min(MAX_HELPERS, availableParallelism() - 1)
    this.workers ??= Array.from({ length }, () => new Worker(this.file, { resourceLimits: THREAD_LIMITS }))
    const newList = list === this.list ? undefined : list
    this.list = list
    for (const [index, worker] of this.workers.entries()) {
      const round: Round = { ...verdicts, newList, first: count - 1 - index, stride: length }
      worker.postMessage(round)
    }
    return verdicts
  }
}
