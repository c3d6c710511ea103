export interface Survey {
  round: number
  hurry: boolean
}

export interface ThreadReport {
  id: number
  round: number
  /** `main`, or the worker's file. */
  name: string
  children: number[]
  /** Each one's delay, and where it was set. */
  timers: string[]
  /** The longest turn of its event loop since the last report. `ownMs` leaves out the waits for a core. */
  longest: { ms: number; ownMs: number }
}
