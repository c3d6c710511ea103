import { Worker } from 'node:worker_threads'

/** Of processor time, so that a busy machine does not count. It ends a hang, and is too wide to test speed. */
const HANG_MS = Number(process.env.LOOM_TEST_HANG_MS ?? 10_000)

/** node:vm's timeout would not reach the code after an `await`. The inspector ends whatever is running. */
const WATCH = `
const { parentPort, workerData: running } = require('node:worker_threads')
const used = () => (process.cpuUsage().user + process.cpuUsage().system) / 1000
let [watched, since] = [0, 0]
setInterval(() => {
  const [id, limit] = [Atomics.load(running, 0), Atomics.load(running, 1)]
  if (id !== watched) [watched, since] = [id, used()]
  if (id === 0 || used() - since < limit) return
  Atomics.store(running, 0, 0)
  const session = new (require('node:inspector').Session)()
  session.connectToMainThread()
  session.post('Runtime.terminateExecution', () => {
    session.disconnect()
    parentPort.postMessage(id)
  })
}, 50)`

export class Hang extends Error {}

/** The number of the work that is running, and its limit. */
const running = new Int32Array(new SharedArrayBuffer(8))
let watcher: Worker | undefined
let count = 0

/** Rejects where the work does not end, also where it never lets go of the thread. One at a time. */
export async function unlessHung<Result>(
  work: () => Result | Promise<Result>,
  limitMs = HANG_MS,
): Promise<Result> {
  watcher ??= new Worker(WATCH, { eval: true, workerData: running, execArgv: [] })
  running.set([++count, limitMs])
  try {
    return await new Promise<Result>((resolve, reject) => {
      watcher?.once('message', () => reject(new Hang(`No end after ${limitMs} ms of processor time`)))
      // In a task of its own, as all its callers are ended with it.
      setImmediate(() => void Promise.resolve().then(work).then(resolve, reject))
    })
  } finally {
    Atomics.store(running, 0, 0)
    watcher.removeAllListeners('message').unref()
  }
}
