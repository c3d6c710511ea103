import { rm } from 'node:fs/promises'
import { LoomError, messageOf, systemCode } from '../errors'
import type { Effect, PendingOperation, StoredWrite } from '../store/journal'
import type { Store } from '../store/store'
import { temporaryBeside } from '../workspace/atomic-write'
import { type FileState, type FileWrite, readState, sameContent } from '../workspace/file-state'
import { applyWrite } from './apply'
import type { Snapshots } from './snapshots'

export interface Target {
  id: string
  workspace: string
}

/** Applies a set of writes all or nothing, also across a crash. */
export class Journal {
  private readonly store: Store
  private readonly snapshots: Snapshots

  constructor(store: Store, snapshots: Snapshots) {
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

  /** Settles what dead processes left half done: a whole set of writes counts, and a part is taken back. */
  async recover(onError: (error: unknown) => void): Promise<void> {
    for (const operation of await this.store.journal.adoptOrphans())
      await this.settle(operation).catch(onError)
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
