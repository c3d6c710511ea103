import { readdir, realpath } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { LoomError } from '../errors'
import { inParallel } from '../in-parallel'
import type { StoredState } from '../store/changes'
import type { StoredWrite } from '../store/journal'
import { ABSENT } from '../workspace/file-state'
import { Pacer } from '../workspace/pacer'
import type { Contents } from './contents'
import { stateOnDisk } from './disk'
import { modeOf, sameState } from './states'

/** The disk as it would be after some steps, so that an undo is worked out in full before it touches a file. */
export class Overlay {
  private readonly entries = new Map<string, StoredWrite>()
  private readonly readings = new Map<string, Promise<StoredWrite | undefined>>()
  private readonly inFolder = new Map<string, StoredWrite[]>()
  private readonly planned: ReadonlySet<string>
  private readonly contents: Contents

  /** `planned` has every path that the steps name. */
  constructor(planned: ReadonlySet<string>, contents: Contents) {
    this.planned = planned
    this.contents = contents
  }

  /** Reads the planned paths side by side, which the steps would do one by one. */
  async readAhead(): Promise<void> {
    const pacer = new Pacer()
    await inParallel(this.planned, async (path) => {
      if (pacer.due) await pacer.rest()
      await this.entry(path)
    })
  }

  /** Undefined for what the changelog cannot hold, and so must not replace. */
  async read(path: string): Promise<StoredState | undefined> {
    return (await this.entry(path))?.after
  }

  async set(path: string, state: StoredState): Promise<void> {
    const entry = await this.entry(path)
    if (entry) entry.after = state
    if (state.type !== 'absent') await this.ensureFolder(dirname(path))
  }

  async ensureFolder(path: string, state: StoredState = { type: 'directory' }): Promise<void> {
    const entry = await this.entry(path)
    if (entry?.after.type === 'symlink') {
      throw new LoomError(
        'tool_failed',
        `No file was changed: the folder ${path} is now a link, so the undo would write to ${entry.after.target} ` +
          'instead. Put the folder back, leave it out with --keep, or undo the other changes one by one.',
      )
    }
    if (entry?.after.type !== 'absent') return
    await this.set(
      path,
      entry.before.type === 'directory' && modeOf(state) === undefined ? entry.before : state,
    )
  }

  async isEmptyFolder(path: string): Promise<boolean> {
    const entry = await this.entry(path)
    if (entry?.after.type !== 'directory') return false
    if (this.inFolder.get(path)?.some(({ after }) => after.type !== 'absent')) return false
    const onDisk = entry.before.type === 'directory' ? await readdir(path) : []
    return onDisk.every((name) => this.entries.has(join(path, name)))
  }

  /** One write a path: removals, folders last and from the leaves up; then the rest, folders first. */
  writes(): StoredWrite[] {
    const writes = [...this.entries.values()].filter(({ before, after }) => !sameState(before, after))
    const depthOf = ({ path, before, after }: StoredWrite): number =>
      (after.type === 'absent' ? before : after).type === 'directory' ? path.length : Number.MAX_SAFE_INTEGER
    writes.sort((a, b) => depthOf(a) - depthOf(b) || (a.path < b.path ? -1 : 1))
    return [
      ...writes.filter(({ after }) => after.type === 'absent').reverse(),
      ...writes.filter(({ after }) => after.type !== 'absent'),
    ]
  }

  private entry(path: string): Promise<StoredWrite | undefined> {
    const reading = this.readings.get(path) ?? this.readEntry(path)
    this.readings.set(path, reading)
    return reading
  }

  private async readEntry(path: string): Promise<StoredWrite | undefined> {
    const state = await this.readDisk(path)
    if (!state) return undefined
    const entry = { path, before: state, after: state }
    const siblings = this.inFolder.get(dirname(path)) ?? []
    siblings.push(entry)
    this.inFolder.set(dirname(path), siblings)
    this.entries.set(path, entry)
    this.contents.noteOnDisk(path, state)
    return entry
  }

  private async readDisk(path: string): Promise<StoredState | undefined> {
    if (path === dirname(path)) return { type: 'directory' }
    // Behind a link is another path's content.
    if ((await this.entry(dirname(path)))?.before.type !== 'directory') return ABSENT
    const state = await stateOnDisk(path)
    if (state?.type !== 'file' && state?.type !== 'directory') return state
    // On a disk that ignores case, `a` seems to exist after a move to `A`.
    const spelled = await realpath(path)
    return spelled !== path && this.planned.has(spelled) ? ABSENT : state
  }
}
