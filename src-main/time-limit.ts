/** A timer that is set for longer fires at once. */
export const MAX_TIMER_MS = 2 ** 31 - 1

export const inMs = (seconds: number): number => Math.min(seconds * 1000, MAX_TIMER_MS)

/**
 * Aborts with `signal`, or once the time is up, and keeps no process alive. Node 20 may collect an
 * `AbortSignal.timeout` that only `AbortSignal.any` holds, and then it never fires.
 */
export function withTimeLimit(signal: AbortSignal, ms: number): AbortSignal {
  const limit = new AbortController()
  setTimeout(() => limit.abort(new Error(`no answer in ${ms / 1000} seconds`)), ms).unref()
  return AbortSignal.any([signal, limit.signal])
}

/** Resolves to undefined once the time is up. */
export async function within<Value>(limitMs: number, promise: Promise<Value>): Promise<Value | undefined> {
  let timer: NodeJS.Timeout | undefined
  try {
    return await Promise.race([
      promise,
      new Promise<undefined>((resolve) => (timer = setTimeout(() => resolve(undefined), limitMs))),
    ])
  } finally {
    clearTimeout(timer)
  }
}
