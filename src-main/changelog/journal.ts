import { rm } from 'node:fs/promises'
import { setTimeout as sleep } from 'node:timers/promises'
import { LoomError, messageOf, systemCode } from '../errors'
import type { Log } from '../log'
import { oneAtATime } from '../one-at-a-time'
import type { Effect, PendingOperation, StoredWrite } from '../store/journal'
import type { Store } from '../store/store'
import { temporaryBeside } from '../workspace/atomic-write'
import { type FileState, type FileWrite, readState, sameContent } from '../workspace/file-state'
import { applyWrite } from './apply'
import type { Snapshots } from './snapshots'

const LOCK_POLL_MS = 10
const LOCK_LIMIT_MS = 20_000

export interface Target {
  id: string
  workspace: string
}

/** Applies a set of writes all or nothing, also across a crash. */
export class Journal {
  private readonly store: Store
  private readonly snapshots: Snapshots
  private readonly log: Log

  constructor(store: Store, snapshots: Snapshots, log: Log) {
    this.log = log
    this.store = store
    this.snapshots = snapshots
  }

  /** Saves the copies, notes the intent, writes the files, and only then lets the effect count. */
  async commit(
    session: Target,
    writes: FileWrite[],
    effectOf: (saved: StoredWrite[]) => Effect,
  ): Promise<void> {
    const saved: StoredWrite[] = []
    for (const write of writes) saved.push({ path: write.path, ...(await this.snapshots.saveStep(write)) })
    const id = await this.store.journal.begin({
      sessionId: session.id,
      workspace: session.workspace,
      writes: saved,
      effect: effectOf(saved),
    })

    const applied: FileWrite[] = []
    try {
      for (const write of writes) {
        await applyWrite(write, temporaryOf(id, write))
        applied.push(write)
      }
      await this.store.journal.finish(id)
    } catch (error) {
      const failed = writes[applied.length]
      const stale = error instanceof LoomError && error.code === 'stale_file'
      await this.rollBack(id, failed && !stale ? [...applied, failed] : applied)
      throw failed && !(error instanceof LoomError) ? explainFailure(failed, error) : error
    }
  }

  /**
   * Runs `work` as the workspace's only writer, across processes. It first settles what was left half done: a
   * whole set of writes counts, and a part is taken back.
   */
  locked<Result>(workspace: string, work: () => Promise<Result>): Promise<Result> {
    return oneAtATime(`workspace ${workspace}`, async () => {
      await this.lock(workspace)
      try {
        for (const operation of await this.store.journal.pending(workspace)) {
          await this.settle(operation).catch(async (error: unknown) => {
            // Trying again later would take back work that the user has built on since.
            this.log.error(`Cannot settle a write to ${workspace} that was cut off`, error)
            await this.store.journal.abandon(operation.id)
          })
        }
        return await work()
      } finally {
        await this.store.locks.unlock(workspace)
      }
    })
  }

  private async lock(workspace: string): Promise<void> {
    for (let waited = 0; !(await this.store.locks.tryLock(workspace)); waited += LOCK_POLL_MS) {
      if (waited > LOCK_LIMIT_MS) {
        throw new LoomError(
          'busy',
          `Another Loom is writing to ${workspace}. Try again when it has finished.`,
        )
      }
      await sleep(LOCK_POLL_MS)
    }
  }

  private async settle({ id, writes: saved }: PendingOperation): Promise<void> {
    const writes: FileWrite[] = []
    let whole = true
    for (const step of saved) {
      const write = { path: step.path, ...(await this.snapshots.loadStep(step)) }
      await removeTemporary(temporaryOf(id, write))
      // A path that holds neither side was written, and edited afterwards.
      const current = await readState(write.path)
      if (!sameContent(current, write.after) && wasNotWritten(write, current)) whole = false
      writes.push(write)
    }
    await (whole ? this.store.journal.finish(id) : this.rollBack(id, writes))
  }

  private async rollBack(id: number, writes: FileWrite[]): Promise<void> {
    for (const write of writes.toReversed()) {
      const current = await readState(write.path)
      const ours = sameContent(current, write.after) || isHalfReplaced(write, current)
      if (!ours) continue
      try {
        await applyWrite({ path: write.path, before: current, after: write.before }, temporaryOf(id, write))
      } catch (error) {
        // Someone has put their own files into a folder that this operation made.
        if (systemCode(error) !== 'ENOTEMPTY') throw error
      }
    }
    await this.store.journal.abandon(id)
  }
}

function wasNotWritten(write: FileWrite, current: FileState): boolean {
  return sameContent(current, write.before) || isHalfReplaced(write, current)
}

/** A link, or an entry that changes its type, is removed before its successor is made. */
function isHalfReplaced({ before, after }: FileWrite, current: FileState): boolean {
  return current.type === 'absent' && (before.type !== after.type || after.type === 'symlink')
}

function temporaryOf(operation: number, { path }: FileWrite): string {
  return temporaryBeside(path, `write-${operation}`)
}

async function removeTemporary(path: string): Promise<void> {
  if ((await readState(path)).type === 'file') await rm(path)
}

function explainFailure({ path }: FileWrite, error: unknown): LoomError {
  return new LoomError(
    'tool_failed',
    `No file was changed, because ${path} could not be written (${messageOf(error)}). Check its ` +
      'permissions, that the disk has room and that no other program has it locked, then try again.',
    { cause: error },
  )
}
