import { rm } from 'node:fs/promises'
import { dirname } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { DISK_IS_FULL, isDiskFull, LoomError, messageOf, systemCode } from '../errors'
import { inParallel } from '../in-parallel'
import type { Log } from '../log'
import { oneAtATime } from '../one-at-a-time'
import type { StoredState } from '../store/changes'
import type { Effect, PendingOperation, StoredWrite } from '../store/journal'
import type { Store } from '../store/store'
import { EVERY_WORKSPACE } from '../store/workspace-locks'
import { statIfPresent } from '../workspace/file-state'
import { mapPaced } from '../workspace/pacer'
import { applyWrite, evenIfReadOnly } from './apply'
import { ownStateOnDisk } from './disk'
import type { ScanClient } from './scan/client'
import type { Snapshots } from './snapshots'
import { byFolder, stagesOf, temporariesOf, temporaryOf, writeInBulk } from './stages'
import { sameContent, sameState } from './states'

const LOCK_POLL_MS = 10
const LOCK_LIMIT_MS = 120_000

export interface Target {
  id: string
  workspace: string
}

type Writer = (write: StoredWrite) => Promise<void>

/** Applies a set of writes all or nothing, also across a crash. */
export class Journal {
  private readonly store: Store
  private readonly snapshots: Snapshots
  private readonly scanner: ScanClient
  private readonly log: Log

  constructor(store: Store, snapshots: Snapshots, scanner: ScanClient, log: Log) {
    this.scanner = scanner
    this.log = log
    this.store = store
    this.snapshots = snapshots
  }

  /** Notes the intent, writes the files, and only then lets the effect count. Both sides are saved already. */
  async commit(session: Target, writes: StoredWrite[], effect: Effect): Promise<void> {
    const id = await this.store.journal.begin({
      sessionId: session.id,
      workspace: session.workspace,
      ...(await asJson(writes, effect)),
    })
    const write = this.writerFor({ id, writes })
    const begun = new Set<StoredWrite>()
    async function apply(each: StoredWrite): Promise<void> {
      begun.add(each)
      await write(each).catch((error: unknown) => {
        if (!(error instanceof LoomError)) throw explainFailure(each, error)
        begun.delete(each)
        throw error
      })
    }

    try {
      for (const stage of await stagesOf(writes)) {
        // If the thread fails, any of them may have been made.
        for (const each of stage) begun.add(each)
        const rest = await writeInBulk(this.scanner, id, stage)
        for (const each of rest) begun.delete(each)
        await inParallel(byFolder(rest), async (inOneFolder) => {
          for (const each of inOneFolder) await apply(each)
        })
      }
      await this.store.journal.finish(id)
    } catch (error) {
      await this.rollBack(id, [...begun], write).catch((failure: unknown) => {
        throw isDiskFull(failure) ? leftHalfDone(failure) : failure
      })
      throw error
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
            if (isDiskFull(error)) throw leftHalfDone(error)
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
        const place = workspace === EVERY_WORKSPACE ? 'the snapshots' : workspace
        throw new LoomError('busy', `Another Loom is writing to ${place}. Try again when it has finished.`)
      }
      await sleep(LOCK_POLL_MS)
    }
  }

  private writerFor({ id, writes }: PendingOperation): Writer {
    const paths = new Set(writes.map(({ path }) => path))
    return async ({ path, before, after }) => {
      const loaded = { path, before, after: await this.snapshots.load(after) }
      const apply = (): Promise<void> => applyWrite(loaded, temporaryOf(id, path))
      await (paths.has(dirname(path)) ? evenIfReadOnly(dirname(path), apply) : apply())
    }
  }

  private async settle(operation: PendingOperation): Promise<void> {
    const { id, writes } = operation
    for (const stage of await stagesOf(writes)) {
      await inParallel(temporariesOf(id, stage), async (temporary) => {
        if ((await statIfPresent(temporary))?.isFile()) await rm(temporary)
      })
    }
    for (const write of writes) {
      const current = await ownStateOnDisk(write.path)
      if (current && isUnfinished(write, current)) return this.rollBack(id, writes, this.writerFor(operation))
    }
    await this.store.journal.finish(id)
  }

  private async rollBack(id: number, writes: StoredWrite[], write: Writer): Promise<void> {
    for (const each of writes.toReversed()) {
      const current = await ownStateOnDisk(each.path)
      if (!current || sameState(current, each.before)) continue
      // An earlier roll-back may have been cut off too.
      const isHalfway = isHalfReplaced(each, current) || isHalfMade(each.before, current)
      if (!sameContent(current, each.after) && !isHalfway) continue
      try {
        await write({ path: each.path, before: current, after: each.before })
      } catch (error) {
        // Someone has put their own files into a folder that this operation made.
        if (systemCode(error) !== 'ENOTEMPTY') throw error
      }
    }
    await this.store.journal.abandon(id)
  }
}

/** In pieces, since an undo may have a hundred thousand of each. */
async function asJson(
  writes: StoredWrite[],
  { changes, ...rest }: Effect,
): Promise<{ writes: string; effect: string }> {
  const list = async (items: object[]): Promise<string> =>
    `[${(await mapPaced(items, (item) => JSON.stringify(item))).join()}]`
  return {
    writes: await list(writes),
    effect: `{"changes":${await list(changes)},${JSON.stringify(rest).slice(1)}`,
  }
}

/** A path that holds neither side was written, and edited afterwards. */
function isUnfinished(write: StoredWrite, current: StoredState): boolean {
  if (sameState(current, write.after)) return false
  return (
    sameContent(current, write.before) || isHalfMade(write.after, current) || isHalfReplaced(write, current)
  )
}

/** A folder gets its mode after it is made. */
function isHalfMade(wanted: StoredState, current: StoredState): boolean {
  return current.type === 'directory' && wanted.type === 'directory'
}

/** A link, or an entry that changes its type, is removed before its successor is made. */
function isHalfReplaced({ before, after }: StoredWrite, current: StoredState): boolean {
  return current.type === 'absent' && (before.type !== after.type || after.type === 'symlink')
}

function explainFailure({ path }: StoredWrite, error: unknown): LoomError {
  const why = isDiskFull(error)
    ? `: ${DISK_IS_FULL}`
    : ` (${messageOf(error)}). Check its permissions, and that no other program has it locked, then try again.`
  return new LoomError('tool_failed', `No file was changed, because ${path} could not be written${why}`, {
    cause: error,
  })
}

/** The operation stays pending, and nothing else is written to its workspace until it is settled. */
function leftHalfDone(cause: unknown): LoomError {
  if (cause instanceof LoomError) return cause
  const message = `Some files of a change are written, and Loom cannot put them back yet: ${DISK_IS_FULL}`
  return new LoomError('storage', message, { cause })
}
