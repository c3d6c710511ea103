import type { DownloadProgress } from '@shared/downloads'
import { underLock } from '../locks/under-lock'

/** What the steps of adding a model share. */
export interface Job {
  home: string
  env: NodeJS.ProcessEnv
  fetch: typeof fetch
  report(progress: DownloadProgress): void
  signal: AbortSignal
}

export function announce({ report }: Job, step: string): void {
  report({ step, done_bytes: 0, total_bytes: null })
}

/** Runs the work while no other job, in any Loom, works on this path. */
export function alone<Result>(job: Job, path: string, work: () => Promise<Result>): Promise<Result> {
  // Most disks on macOS and Windows ignore case.
  const lock = { home: job.home, kind: 'download', subject: path.toLowerCase() }
  const onWait = (): void => announce(job, 'Waiting for another download')
  return underLock(lock, work, { signal: job.signal, onWait })
}
