import { rm } from 'node:fs/promises'
import { dirname } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { LoomError, messageOf, systemCode } from '../errors'
import { inParallel } from '../in-parallel'
import type { Log } from '../log'
import { oneAtATime } from '../one-at-a-time'
import type { StoredState } from '../store/changes'
import type { Effect, PendingOperation, StoredWrite } from '../store/journal'
import type { Store } from '../store/store'
import { EVERY_WORKSPACE } from '../store/workspace-locks'
import { temporaryBeside } from '../workspace/atomic-write'
import { statIfPresent } from '../workspace/file-state'
import { applyWrite, evenIfReadOnly } from './apply'
import { ownStateOnDisk } from './disk'
import type { Snapshots } from './snapshots'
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
  private readonly log: Log

  constructor(store: Store, snapshots: Snapshots, log: Log) {
    this.log = log
    this.store = store
    this.snapshots = snapshots
  }

  /** Notes the intent, writes the files, and only then lets the effect count. Both sides are saved already. */
  async commit(session: Target, writes: StoredWrite[], effect: Effect): Promise<void> {
    const id = await this.store.journal.begin({
      sessionId: session.id,
      workspace: session.workspace,
      writes,
      effect,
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
      for (const stage of stagesOf(writes)) {
        await inParallel(stage, async (inOneFolder) => {
          for (const each of inOneFolder) await apply(each)
        })
      }
      await this.store.journal.finish(id)
    } catch (error) {
      await this.rollBack(id, [...begun], write)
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
    for (const temporary of new Set(writes.map(({ path }) => temporaryOf(id, path)))) {
      if ((await statIfPresent(temporary))?.isFile()) await rm(temporary)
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
      if (!sameContent(current, each.after) && !isHalfReplaced(each, current)) continue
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

/**
 * The writes in stages, each a list of folders' writes that may run side by side: neighbours in the list that all
 * remove a plain file, or all leave one. Within a folder they keep their order, and share one temporary name.
 */
function stagesOf(writes: StoredWrite[]): StoredWrite[][][] {
  const stages: Map<string, StoredWrite[]>[] = []
  let last: string | undefined
  for (const write of writes) {
    const isPlain = [write.before, write.after].every(({ type }) => type === 'file' || type === 'absent')
    const kind = isPlain ? write.after.type : undefined
    if (kind === undefined || kind !== last) stages.push(new Map())
    last = kind
    const inFolder = stages.at(-1)?.get(dirname(write.path)) ?? []
    inFolder.push(write)
    stages.at(-1)?.set(dirname(write.path), inFolder)
  }
  return stages.map((stage) => [...stage.values()])
}

/** A path that holds neither side was written, and edited afterwards. */
function isUnfinished(write: StoredWrite, current: StoredState): boolean {
  if (sameState(current, write.after)) return false
  // A folder gets its mode after it is made.
  const isHalfMade = current.type === 'directory' && write.after.type === 'directory'
  return sameContent(current, write.before) || isHalfMade || isHalfReplaced(write, current)
}

/** A link, or an entry that changes its type, is removed before its successor is made. */
function isHalfReplaced({ before, after }: StoredWrite, current: StoredState): boolean {
  return current.type === 'absent' && (before.type !== after.type || after.type === 'symlink')
}

function temporaryOf(operation: number, path: string): string {
  return temporaryBeside(path, `write-${operation}`)
}

function explainFailure({ path }: StoredWrite, error: unknown): LoomError {
  return new LoomError(
    'tool_failed',
    `No file was changed, because ${path} could not be written (${messageOf(error)}). Check its ` +
      'permissions, that the disk has room and that no other program has it locked, then try again.',
    { cause: error },
  )
}
