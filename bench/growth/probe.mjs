// Loaded into each of Loom's threads with --import. It answers the benchmark's questions, and does nothing between them.
import { once } from 'node:events'
import { Session } from 'node:inspector/promises'
import { BroadcastChannel, isMainThread, threadId } from 'node:worker_threads'

/** @type {Set<import('node:worker_threads').Worker>} */
const workers = new Set()

/** @returns {Promise<number>} What this thread still holds after a collection. */
async function liveBytes() {
  const session = new Session()
  session.connect()
  await session.post('HeapProfiler.collectGarbage')
  session.disconnect()
  const { heapUsed, external } = process.memoryUsage()
  return heapUsed + external
}

/**
 * @param {import('node:worker_threads').Worker} worker
 * @returns {Promise<number>}
 */
async function liveBytesOf(worker) {
  const channel = new BroadcastChannel(`probe ${worker.threadId}`)
  // One that is still starting would miss a single question.
  const asking = setInterval(() => channel.postMessage('collect'), 200)
  /** @type {{ data: number }[]} */
  const [answer] = await Promise.race([once(channel, 'message'), once(worker, 'exit').then(() => [])])
  clearInterval(asking)
  channel.close()
  return answer?.data ?? 0
}

/** @param {unknown} collects */
async function answer(collects) {
  const live = collects ? await Promise.all([liveBytes(), ...[...workers].map(liveBytesOf)]) : []
  const { userCPUTime, systemCPUTime, maxRSS } = process.resourceUsage()
  process.send?.({
    cpuMs: (userCPUTime + systemCPUTime) / 1000,
    peakMiB: maxRSS / 1024,
    rssMiB: process.memoryUsage.rss() / 2 ** 20,
    liveMiB: live.reduce((all, bytes) => all + bytes, 0) / 2 ** 20,
  })
}

if (!isMainThread) {
  const channel = new BroadcastChannel(`probe ${threadId}`)
  channel.onmessage = () => void liveBytes().then((bytes) => channel.postMessage(bytes))
  channel.unref()
} else if (process.channel) {
  process.on('worker', (worker) => workers.add(worker.once('exit', () => workers.delete(worker))))
  process.on('message', (collects) => void answer(collects))
  // A benchmark that fails leaves no server behind.
  process.on('disconnect', () => process.kill(process.pid))
  process.channel.unref()
}
