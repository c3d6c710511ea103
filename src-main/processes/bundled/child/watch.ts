import type { Require, Watch } from './protocol'

/**
 * Runs in a thread of the child, which a busy tool cannot hold up, and uses nothing outside itself. It ends the child
 * when that takes too much memory, and all that it started when Loom has died. Windows does the latter by itself.
 */
export function watch(need: Require, { loom, mark, maxBytes }: Watch): void {
  const { readdirSync, readFileSync, writeSync } = need('node:fs')

  /** A process may end at any moment, or be another user's. */
  function unlessGone<Value>(step: () => Value): Value | undefined {
    try {
      return step()
    } catch {
      return undefined
    }
  }

  function marked(): number[] {
    if (process.platform === 'linux') {
      const hasMark = (pid: string): boolean => readFileSync(`/proc/${pid}/environ`).includes(`${mark}=`)
      return readdirSync('/proc')
        .filter((pid) => /^\d+$/.test(pid) && unlessGone(() => hasMark(pid)))
        .map(Number)
    }
    const flags = ['-axww', process.platform === 'darwin' ? '-E' : '-e', '-o', 'pid=', '-o', 'command=']
    const listing = need('node:child_process').execFileSync('/bin/ps', flags, { maxBuffer: 2 ** 28 })
    const lines = listing.toString().split('\n')
    return lines.filter((line) => line.includes(`${mark}=`)).map((line) => parseInt(line))
  }

  setInterval(() => {
    if (process.platform !== 'win32' && process.ppid !== loom) {
      for (const pid of unlessGone(marked) ?? [])
        if (pid > 1 && pid !== process.pid) unlessGone(() => process.kill(pid, 'SIGKILL'))
      process.kill(-process.pid, 'SIGKILL')
    }
    if (process.memoryUsage.rss() > maxBytes) {
      unlessGone(() => writeSync(2, '\nFATAL ERROR: out of memory\n'))
      process.kill(process.pid, 'SIGKILL')
    }
  }, 100)
}
