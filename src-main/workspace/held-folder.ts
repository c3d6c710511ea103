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

  /** While a folder is open, the system gives its number to no other. One that is not open is known by its number alone. */
  async hold(): Promise<void> {
    this.first = await statOf(this.path)
    // There, an open folder keeps the user from renaming any folder above it.
    if (process.platform === 'win32') return
    this.handle = await open(this.path).catch(() => undefined)
  }

  async release(): Promise<void> {
    await this.handle?.close()
    this.handle = undefined
  }

  /** Throws unless the path still leads to it. */
  async confirm(): Promise<void> {
    const now = await statOf(this.path)
    if (!(await this.is(now))) throw lostWorkspace(this.path, await this.fate(), now !== undefined)
  }

  /** Whether it lives on under another path. */
  async hasMoved(): Promise<boolean> {
    return !(await this.is(await statOf(this.path))) && (await this.fate()) === 'moved'
  }

  /** Some network and FAT drives renumber a folder, and some give another number each time that they are asked. */
  private async is(now: BigIntStats | undefined): Promise<boolean> {
    if (!now) return false
    if (isSame(now, this.first) || isSame(now, await this.statOfHandle())) return true
    const again = await statOf(this.path)
    return again !== undefined && !isSame(now, again)
  }

  private async fate(): Promise<'moved' | 'deleted' | undefined> {
    const held = await this.statOfHandle()
    if (!held) return undefined
    // There, a deleted folder may keep its count of links. One that exists can be found by its number.
    const exists =
      process.platform === 'darwin' ? await statOf(`/.vol/${held.dev}/${held.ino}`) : held.nlink > 0
    return exists ? 'moved' : 'deleted'
  }

  private async statOfHandle(): Promise<BigIntStats | undefined> {
    return this.handle && unlessCode(this.handle.stat({ bigint: true }), GONE)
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

function isSame(one: BigIntStats, other: BigIntStats | undefined): boolean {
  return one.ino === other?.ino && one.dev === other.dev
}
