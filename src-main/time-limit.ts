/**
 * Aborts with `signal`, or once the time is up, and keeps no process alive. Node 20 may collect an
 * `AbortSignal.timeout` that only `AbortSignal.any` holds, and then it never fires.
 */
export function withTimeLimit(signal: AbortSignal, ms: number): AbortSignal {
  const limit = new AbortController()
  setTimeout(() => limit.abort(new Error(`no answer in ${ms / 1000} seconds`)), ms).unref()
  return AbortSignal.any([signal, limit.signal])
}
