import { randomBytes } from 'node:crypto'
import { ProcessTree } from './process-tree'

/** They take under two seconds, unless the machine is very busy. */
const WAIT_LIMIT_MS = 10_000

/** The variable that this Loom's supervisors and watchdogs have. If it is killed, they end its commands, and leave. */
export const KEEPER_MARK = `LOOM_KEEPER_${randomBytes(8).toString('hex')}`

/** Resolves once the commands of a Loom that was killed can change nothing more. */
export async function keepersGone(mark: string): Promise<void> {
  if (process.platform === 'win32' || mark === '' || mark === KEEPER_MARK) return
  await ProcessTree.marked(mark).remainingAfter(WAIT_LIMIT_MS)
}
