import { readdir, realpath } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { LoomError } from '../errors'
import {
  ABSENT,
  type FileState,
  type FileWrite,
  modesDiffer,
  readState,
  sameContent,
} from '../workspace/file-state'
import { resolvePath } from '../workspace/paths'

/** The disk as it would be after some steps, so that an undo is worked out in full before it touches a file. */
export class Overlay {
  private readonly entries = new Map<string, FileWrite>()
  private readonly planned: ReadonlySet<string>

  /** `planned` has every path that the steps name. */
  constructor(planned: ReadonlySet<string>) {
    this.planned = planned
  }

  async read(path: string): Promise<FileState> {
    return (await this.entry(path)).after
  }

  async set(path: string, state: FileState): Promise<void> {
    const entry = await this.entry(path)
    entry.after = state
    if (state.type !== 'absent') await this.ensureFolder(dirname(path))
  }

  async ensureFolder(path: string): Promise<void> {
    const { before, after } = await this.entry(path)
    if (after.type === 'absent')
      await this.set(path, before.type === 'directory' ? before : { type: 'directory' })
  }

  async isEmptyFolder(path: string): Promise<boolean> {
    const { before, after } = await this.entry(path)
    if (after.type !== 'directory') return false
    const onDisk = before.type === 'directory' ? await readdir(path) : []
    if (onDisk.some((name) => !this.entries.has(join(path, name)))) return false
    return ![...this.entries.values()].some(
      (entry) => dirname(entry.path) === path && entry.after.type !== 'absent',
    )
  }

  /** One write a path: removals from the leaves up, then the rest from the root down. */
  writes(): FileWrite[] {
    const writes = [...this.entries.values()].filter(
      ({ before, after }) => !sameContent(before, after) || modesDiffer(before, after),
    )
    writes.sort((a, b) => a.path.length - b.path.length)
    return [
      ...writes.filter(({ after }) => after.type === 'absent').reverse(),
      ...writes.filter(({ after }) => after.type !== 'absent'),
    ]
  }

  private async entry(path: string): Promise<FileWrite> {
    const known = this.entries.get(path)
    if (known) return known
    const state = await this.readDisk(path)
    const entry = { path, before: state, after: state }
    this.entries.set(path, entry)
    return entry
  }

  private async readDisk(path: string): Promise<FileState> {
    if (this.replacesLinkAbove(path)) return ABSENT
    const { absolute } = await resolvePath(dirname(path), path, { followLinks: false })
    const state = await readState(path)
    const spelled = state.type === 'file' || state.type === 'directory' ? await realpath(path) : absolute
    if (spelled === path) return state
    // On a disk that ignores case, `a` seems to exist after a move to `A`.
    if (spelled.toLowerCase() === path.toLowerCase()) return this.planned.has(spelled) ? ABSENT : state
    throw new LoomError(
      'tool_failed',
      `No file was changed: a folder above ${path} is now a link, so the undo would write to ${spelled} ` +
        'instead. Put the folder back, or undo the other changes one by one.',
    )
  }

  private replacesLinkAbove(path: string): boolean {
    for (let parent = dirname(path); parent !== dirname(parent); parent = dirname(parent)) {
      const entry = this.entries.get(parent)
      if (entry?.before.type === 'symlink' && entry.after.type !== 'symlink') return true
    }
    return false
  }
}
