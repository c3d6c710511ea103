import { LoomError, messageOf } from '../errors'
import { inParallel } from '../in-parallel'
import type { StoredState, StoredStep } from '../store/changes'
import { type FileState, hashBytes, MB } from '../workspace/file-state'
import { changedMeanwhile, readDisk } from './disk'
import { mergeBytes, type Merged } from './merge'
import type { ScanClient } from './scan/client'
import type { Snapshots } from './snapshots'
import { WORTH_A_THREAD } from './stages'

type StoredFile = Extract<StoredState, { type: 'file' }>

/** The bytes behind the hashes of one plan. They are read only when needed, so an undo of gigabytes holds little. */
export class Contents {
  private readonly snapshots: Snapshots
  private readonly scanner: ScanClient
  private readonly drafts = new Map<string, Buffer>()
  private readonly onDisk = new Map<string, string>()

  constructor({ snapshots, scanner }: { snapshots: Snapshots; scanner: ScanClient }) {
    this.scanner = scanner
    this.snapshots = snapshots
  }

  noteOnDisk(path: string, state: StoredState): void {
    if (state.type === 'file') this.onDisk.set(state.hash, path)
  }

  /** New content, such as a merge, that is stored only if the plan is carried out. */
  async draft(bytes: Buffer, mode: number | undefined): Promise<StoredFile> {
    const hash = await hashBytes(bytes)
    this.drafts.set(hash, bytes)
    return { type: 'file', hash, mode }
  }

  /** Large files are merged off the main thread. */
  async merge(base: Buffer, mine: Buffer, theirs: Buffer): Promise<Merged<Buffer> | undefined> {
    if (base.length + mine.length + theirs.length < MB) return mergeBytes(base, mine, theirs)
    const merged = await this.scanner.send({ type: 'merge', base, mine, theirs })
    return merged && { ...merged, value: Buffer.from(merged.value) }
  }

  /** Whether it can be had without a saved copy. */
  isAtHand(hash: string): boolean {
    return this.drafts.has(hash) || this.onDisk.has(hash)
  }

  /** Undefined where only a damaged copy is left. */
  async read(hash: string): Promise<Buffer | undefined> {
    const path = this.onDisk.get(hash)
    if (path === undefined) return this.drafts.get(hash) ?? this.snapshots.read(hash)
    const state = await readDisk(path)
    if (state?.type === 'file' && (await hashBytes(state.bytes)) === hash) return state.bytes
    throw changedMeanwhile(path)
  }

  async load(state: StoredState): Promise<FileState | undefined> {
    if (state.type !== 'file') return state
    const bytes = await this.read(state.hash)
    return bytes && { type: 'file', bytes, mode: state.mode }
  }

  /** Saves what is not in the snapshots yet, so that a redo can bring it back. */
  async save(steps: StoredStep[]): Promise<void> {
    const hashes = new Set<string>()
    for (const { before, after } of steps) {
      for (const state of [before, after])
        if (state.type === 'file' && this.isAtHand(state.hash)) hashes.add(state.hash)
    }
    const all = [...hashes]
    const lacking =
      all.length < WORTH_A_THREAD ? all : await this.scanner.send({ type: 'find_damaged', hashes: all })
    await inParallel(lacking, async (hash) => {
      const bytes = await this.read(hash)
      if (!bytes) return
      await this.snapshots.save({ type: 'file', bytes }).catch((error: unknown) => {
        const path = this.onDisk.get(hash)
        if (path === undefined) throw error
        const wayOut = `A redo would need that copy of ${path}. You can also leave the file out.`
        throw new LoomError('storage', `${messageOf(error)} ${wayOut}`, { cause: error })
      })
    })
  }
}
