import { mkdir, readFile } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { LoomError, messageOf } from '../errors'
import type { StoredState, StoredStep } from '../store/changes'
import { writeAtomic } from '../workspace/atomic-write'
import { type FileState, hashBytes } from '../workspace/file-state'
import { unlessCode } from '../workspace/paths'

export interface Step {
  before: FileState
  after: FileState
}

/** File contents, stored once each under their hash. */
export class Snapshots {
  private readonly folder: string

  constructor(folder: string) {
    this.folder = folder
  }

  async saveStep({ before, after }: Step): Promise<StoredStep> {
    return { before: await this.save(before), after: await this.save(after) }
  }

  async loadStep({ before, after }: StoredStep): Promise<Step> {
    return { before: await this.load(before), after: await this.load(after) }
  }

  private async save(state: FileState): Promise<StoredState> {
    if (state.type !== 'file') return state
    const hash = await hashBytes(state.bytes)
    try {
      // Compared, not just found, so that a damaged copy is mended while the real bytes are at hand.
      if (!(await this.read(hash))?.equals(state.bytes)) {
        await mkdir(dirname(this.pathOf(hash)), { recursive: true, mode: 0o700 })
        await writeAtomic(this.pathOf(hash), state.bytes, { mode: 0o600 })
      }
    } catch (error) {
      throw new LoomError(
        'storage',
        `No file was changed, because Loom could not save a copy for undo in ${this.folder} ` +
          `(${messageOf(error)}). Check that the disk has room and that the folder is writable.`,
        { cause: error },
      )
    }
    return { type: 'file', hash, mode: state.mode }
  }

  private async load(state: StoredState): Promise<FileState> {
    if (state.type !== 'file') return state
    const bytes = await this.read(state.hash)
    if (!bytes || (await hashBytes(bytes)) !== state.hash) {
      throw new LoomError(
        'storage',
        `The saved copy ${this.pathOf(state.hash)} is missing or damaged, so no file was changed. ` +
          'Restore it from a backup, or undo the other changes one by one.',
      )
    }
    return { type: 'file', bytes, mode: state.mode }
  }

  private read(hash: string): Promise<Buffer | undefined> {
    return unlessCode(readFile(this.pathOf(hash)), ['ENOENT'])
  }

  private pathOf(hash: string): string {
    return join(this.folder, hash.slice(0, 2), hash.slice(2))
  }
}
