import { createHash } from 'node:crypto'
import { mkdir } from 'node:fs/promises'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { tryLock } from './file-lock'

const POLL_MS = 100

/** Runs the work while nobody else, in any Loom on this home, holds the lock of this kind for this subject. */
export async function underLock<Result>(
  { home, kind, subject }: { home: string; kind: string; subject: string },
  work: () => Promise<Result>,
  { signal, onWait }: { signal?: AbortSignal; onWait?(): void } = {},
): Promise<Result> {
  const folder = join(home, 'locks')
  await mkdir(folder, { recursive: true, mode: 0o700 })
  const file = join(folder, `${kind}-${createHash('sha256').update(subject).digest('hex').slice(0, 24)}`)
  for (;;) {
    const lock = tryLock(file)
    if (lock) return work().finally(() => lock.close())
    onWait?.()
    await sleep(POLL_MS, undefined, { signal })
  }
}
