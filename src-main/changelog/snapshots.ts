import { mkdir, readFile } from 'node:fs/promises'
import { dirname, join, sep } from 'node:path'
import { LoomError, messageOf, systemCode } from '../errors'
import type { StoredState } from '../store/changes'
import { writeAtomic } from '../workspace/atomic-write'
import { type FileState, hashBytes } from '../workspace/file-state'
import { unlessCode } from '../workspace/paths'
import { storedStateOf } from './states'

export function snapshotFolder(home: string): string {
  return join(home, 'snapshots')
}

export function copyPath(folder: string, hash: string): string {
  return `${folder}${sep}${hash.slice(0, 2)}${sep}${hash.slice(2)}`
}

const REASONS: Record<string, string> = {
  ENOSPC: 'the disk is full',
  EDQUOT: 'your quota is used up',
  EACCES: 'no permission',
  EPERM: 'no permission',
  EROFS: 'the disk is read-only',
  ENOTDIR: 'it is not a folder',
}

export function cannotSave(folder: string, error: unknown): string {
  return (
    `Loom could not save a copy for undo in ${folder} (${REASONS[systemCode(error) ?? ''] ?? messageOf(error)}). ` +
    'Check that the disk has room and that the folder is writable.'
  )
}

/** Nothing has been changed, and the user may choose to go on without undo. */
export class SnapshotFailure extends LoomError {
  readonly problem: string

  constructor(problem: string, cause?: unknown) {
    super('storage', `No file was changed, because ${problem}`, { cause })
    this.problem = problem
  }
}

/** File contents, stored once each under their hash. */
export class Snapshots {
  private readonly folder: string

  constructor(folder: string) {
    this.folder = folder
  }

  async save(state: FileState): Promise<StoredState> {
    const stored = await storedStateOf(state)
    if (state.type !== 'file' || stored.type !== 'file') return stored
    const path = copyPath(this.folder, stored.hash)
    try {
      // Compared, not just found, so that a damaged copy is mended while the real bytes are at hand.
      if (!(await unlessCode(readFile(path), ['ENOENT']))?.equals(state.bytes)) {
        await mkdir(dirname(path), { recursive: true, mode: 0o700 })
        await writeAtomic(path, state.bytes, { mode: 0o600 })
      }
    } catch (error) {
      throw new SnapshotFailure(cannotSave(this.folder, error), error)
    }
    return stored
  }

  /** Undefined where the copy is missing, or fails its hash. */
  async read(hash: string): Promise<Buffer | undefined> {
    const bytes = await unlessCode(readFile(copyPath(this.folder, hash)), ['ENOENT', 'ENOTDIR'])
    return bytes && (await hashBytes(bytes)) === hash ? bytes : undefined
  }

  async load(state: StoredState): Promise<FileState> {
    if (state.type !== 'file') return state
    const bytes = await this.read(state.hash)
    if (bytes) return { type: 'file', bytes, mode: state.mode }
    throw new LoomError(
      'storage',
      `The saved copy ${copyPath(this.folder, state.hash)} is missing or damaged, so no file was changed. ` +
        'Restore it from a backup.',
    )
  }
}
