import { createHash } from 'node:crypto'
import { mkdir } from 'node:fs/promises'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import type { DownloadProgress } from '@shared/downloads'
import { tryLock } from '../store/file-lock'

/** What the steps of adding a model share. */
export interface Job {
  home: string
  env: NodeJS.ProcessEnv
  fetch: typeof fetch
  report(progress: DownloadProgress): void
  signal: AbortSignal
}

const POLL_MS = 100

export function announce({ report }: Job, step: string): void {
  report({ step, done_bytes: 0, total_bytes: null })
}

/** Runs the work while no other job, in any Loom, works on this path. */
export async function alone<Result>(job: Job, path: string, work: () => Promise<Result>): Promise<Result> {
  const folder = join(job.home, 'locks')
  await mkdir(folder, { recursive: true, mode: 0o700 })
  // Most disks on macOS and Windows ignore case.
  const name = createHash('sha256').update(path.toLowerCase()).digest('hex').slice(0, 24)
  for (;;) {
    const lock = tryLock(join(folder, `download-${name}`))
    if (lock) return work().finally(() => lock.close())
    announce(job, 'Waiting for another download')
    await sleep(POLL_MS, undefined, { signal: job.signal })
  }
}
