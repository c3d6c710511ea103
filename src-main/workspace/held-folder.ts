import type { BigIntStats } from 'node:fs'
import { type FileHandle, open, stat } from 'node:fs/promises'
import { LoomError } from '../errors'
import { unlessCode } from './paths'

/** A drive that was unplugged answers in several ways. */
const GONE = ['ENOENT', 'ENOTDIR', 'ESTALE', 'ENODEV', 'ENOTCONN', 'EIO']

/** The very folder in which some work began. Its path may come to lead nowhere, or to another. */
export class HeldFolder {
  private readonly path: string
  private first: BigIntStats | undefined
  private handle: FileHandle | undefined

  constructor(path: string) {
    this.path = path
  }

  async during<Result>(work: () => Promise<Result>): Promise<Result> {
    await this.hold()
    return work().finally(() => this.release())
  }

  /** While a folder is open, the system gives its number to no other. */
  async hold(): Promise<void> {
    // One that cannot be opened is known by its number alone.
    this.handle = await open(this.path).catch(() => undefined)
    this.first = await statOf(this.path)
  }

  async release(): Promise<void> {
    await this.handle?.close()
    this.handle = undefined
  }

  /** Throws unless the path still leads to it. */
  async confirm(): Promise<void> {
    const now = await statOf(this.path)
    if (this.is(now)) return
    throw lostWorkspace(this.path, (await this.exists()) ? 'moved' : 'deleted', now !== undefined)
  }

  /** Whether it lives on under another path. */
  async hasMoved(): Promise<boolean> {
    return !this.is(await statOf(this.path)) && this.exists()
  }

  private is(stats: BigIntStats | undefined): boolean {
    return stats !== undefined && stats.ino === this.first?.ino && stats.dev === this.first.dev
  }

  private async exists(): Promise<boolean> {
    const { first, handle } = this
    if (!first || !handle) return false
    // There, a deleted folder may keep its count of links. One that exists can be found by its number.
    if (process.platform === 'darwin') return (await statOf(`/.vol/${first.dev}/${first.ino}`)) !== undefined
    return ((await unlessCode(handle.stat(), GONE))?.nlink ?? 0) > 0
  }
}

export function lostWorkspace(path: string, how = 'moved or deleted', isReplaced = false): LoomError {
  const rest = isReplaced
    ? ', and something else has its name now. Put the folder back first, unless Loom is to go on in the new one.'
    : '. Put the folder back and try again, or open another folder.'
  return new LoomError('workspace_lost', `The workspace ${path} was ${how} while Loom worked in it${rest}`)
}

function statOf(path: string): Promise<BigIntStats | undefined> {
  return unlessCode(stat(path, { bigint: true }), GONE)
}
