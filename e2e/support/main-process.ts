import { runInThisContext } from 'node:vm'
import type { ElectronApplication, JSHandle } from 'playwright/test'

/**
 * The inspector runs a test's function in the middle of whatever the main process is doing, and holds its result
 * weakly, so a busy app fails it with "promise was garbage collected". This makes each one wait for the event
 * loop, also on the handles that it returns.
 */
export function waitWhenBusy<Target extends ElectronApplication | JSHandle>(target: Target): Target {
  const remote = target as JSHandle
  const evaluate = remote.evaluate.bind(remote)
  const evaluateHandle = remote.evaluateHandle.bind(remote)
  return Object.assign(target, {
    evaluate: (run: unknown, arg: unknown) => evaluate(deferred(run), arg),
    async evaluateHandle(run: unknown, arg: unknown) {
      const handle = waitWhenBusy(await evaluateHandle(deferred(run), arg))
      return Object.assign(handle, { jsonValue: () => handle.evaluate((value) => value) })
    },
  })
}

/** Playwright sends a function as its source, so the wrapper has to hold the other's. */
function deferred(run: unknown): () => unknown {
  return runInThisContext(`(...args) => new Promise(setImmediate).then(() => (${String(run)})(...args))`)
}
