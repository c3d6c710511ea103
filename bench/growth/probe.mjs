// Loaded into Loom's process with --import. It answers the benchmark's questions, and does nothing between them.
import { Session } from 'node:inspector/promises'
import { isMainThread } from 'node:worker_threads'

/** @param {unknown} collects */
async function answer(collects) {
  if (collects) {
    const session = new Session()
    session.connect()
    await session.post('HeapProfiler.collectGarbage')
    session.disconnect()
  }
  const { userCPUTime, systemCPUTime, maxRSS } = process.resourceUsage()
  const { rss, heapUsed, external } = process.memoryUsage()
  process.send?.({
    cpuMs: (userCPUTime + systemCPUTime) / 1000,
    peakMiB: maxRSS / 1024,
    rssMiB: rss / 2 ** 20,
    liveMiB: (heapUsed + external) / 2 ** 20,
  })
}

if (isMainThread && process.channel) {
  process.on('message', (collects) => void answer(collects))
  // A benchmark that fails leaves no server behind.
  process.on('disconnect', () => process.kill(process.pid))
  process.channel.unref()
}
