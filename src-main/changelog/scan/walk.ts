import { lstatSync, readdirSync, readlinkSync, type Stats } from 'node:fs'
import { counted } from '@shared/words'
import type { SnapshotLimits } from '../../config/schema'
import { systemCode } from '../../errors'
import type { BaselineEntry, LeftOutReason, SeenState } from '../../store/baselines'
import { MB } from '../../workspace/file-state'
import { isMarkedAsCache, type LeftOut } from './left-out'
import type { Verdicts } from './stat-helpers'

/** Well over one tick of the clock that stamps files: a few milliseconds, or two seconds on FAT. */
const FINE_TICK_MS = 100
const COARSE_TICK_MS = 3000

const QUIETLY = { throwIfNoEntry: false } as const
const GONE = ['ENOENT', 'ENOTDIR']

/** A file whose content has yet to be read has this hash. */
export const UNREAD = ''

export interface Child {
  name: string
  /** From the workspace, with `/`. */
  path: string
  absolute: string
  /** Its entry when the list for the helpers was made. This saves a look-up by path. */
  listed?: Known
}

/** An entry as it is held in memory. */
export interface Known extends BaselineEntry {
  /** A folder's content, good while its stamp is. Never stored, so that rows may be dropped one by one. */
  children?: Child[]
  /** When it was made, where the system knows. Only the look that found it needs this. */
  born?: number
  /** The latest walk that met it. */
  walk?: number
  /** Its place in the list that the helpers check. It has none once another entry has replaced it. */
  slot?: number
}

export class TooLarge extends Error {}

export interface WalkOptions {
  workspace: string
  known: ReadonlyMap<string, Known>
  leftOut: LeftOut
  /** Without limits, paths that are not known yet are passed over. */
  limits: SnapshotLimits | undefined
  /** The differences will be put down to a call. */
  isWatched: boolean
  verdicts?: Verdicts
  /** Called often. It returns a promise when it is time to let other work run. */
  pause(found: number): Promise<void> | undefined
}

let walks = 0

/** One stat for each path, and a listing only of the folders that have changed. It reads no file. */
export class Walk {
  /** The paths that may differ from what is known. Undefined for one that is no longer met. */
  readonly updates = new Map<string, Known | undefined>()
  readonly unwatched: string[] = []
  /** The paths that one stat showed to be the same, in the order of the walk. */
  readonly unchanged: Child[] = []
  private readonly options: WalkOptions
  private readonly id = ++walks
  private readonly started = Date.now()
  private found = 0
  private metAgain = 0
  private bytes = 0

  constructor(options: WalkOptions) {
    this.options = options
  }

  async run(): Promise<this> {
    const { workspace, known, pause } = this.options
    const waiting: Child[] = [{ name: '', path: '.', absolute: workspace }]
    for (let next = waiting.pop(); next; next = waiting.pop()) {
      const children = this.visit(next)
      if (children) for (const child of children) waiting.push(child)
      const rest = this.found % 256 === 0 ? pause(this.found) : undefined
      if (rest) await rest
    }
    if (this.metAgain < known.size) {
      for (const [path, entry] of known) if (entry.walk !== this.id) this.updates.set(path, undefined)
    }
    return this
  }

  private visit(child: Child): Child[] | undefined {
    const slot = child.listed?.slot
    const known = slot === undefined ? this.options.known.get(child.path) : child.listed
    if (!known && !this.options.limits) return undefined
    let entry: Known | undefined
    try {
      entry = known && this.isConfirmed(slot) ? this.same(child, known) : this.inspect(child, known)
    } catch (error) {
      const code = systemCode(error)
      if (code === undefined) throw error
      if (!GONE.includes(code)) entry = unreadable()
    }
    // A name that is not valid UTF-8 is listed with this character, and cannot be found by it.
    if (!entry && child.name.includes('\ufffd')) entry = unreadable()
    if (!entry) return undefined

    if (known) {
      known.walk = this.id
      this.metAgain++
    }
    if (entry !== known) this.updates.set(child.path, entry)
    this.count(child.path, entry)
    return entry.children
  }

  private isConfirmed(slot: number | undefined): boolean {
    const { verdicts } = this.options
    if (!verdicts || slot === undefined) return false
    if (Atomics.load(verdicts.unchanged, slot) === 1) return true
    Atomics.store(verdicts.walked, 0, slot)
    return false
  }

  /** Gives `known` itself where nothing can have changed. */
  private inspect(child: Child, known: Known | undefined): Known | undefined {
    const { name, path, absolute } = child
    const stats = lstatSync(absolute, QUIETLY)
    if (!stats) return undefined
    const reason = this.options.leftOut.reasonFor(path, name, stats)
    if (reason)
      return this.leaveOut(reason, reason === 'git' ? withLatestCommit(absolute, stats) : stats, known)

    const mode = stats.mode & 0o7777
    const same = known?.settled && hasStamp(known, stats) ? known : undefined
    if (stats.isFile()) {
      if (same?.state.type === 'file' && same.state.mode === mode) return this.same(child, same)
      return this.entry({ type: 'file', hash: UNREAD, mode }, stats)
    }
    if (stats.isSymbolicLink()) {
      if (same?.state.type === 'symlink') return same
      return this.entry({ type: 'symlink', target: readlinkSync(absolute) }, stats)
    }

    const folder = same?.state.type === 'directory' && same.state.mode === mode ? same : undefined
    // FAT and some network drives leave a folder's time alone when its content changes.
    if (folder?.children && hasFineClock(stats)) return this.same(child, folder)
    const names = readdirSync(absolute)
    const isMarked = path !== '.' && isMarkedAsCache(names)
    // A call that marks a folder must not hide what else it did there. The next look leaves it out.
    const staysInView = this.options.isWatched && known?.state.type === 'directory'
    if (isMarked && !staysInView) return this.leaveOut('cache', stats, known)
    const entry = (isMarked ? undefined : folder) ?? this.entry({ type: 'directory', mode }, stats)
    if (isMarked) entry.settled = false
    entry.children = names.map((each) => ({
      name: each,
      path: path === '.' ? each : `${path}/${each}`,
      absolute: `${absolute}/${each}`,
      listed: undefined,
    }))
    return entry
  }

  private same(child: Child, known: Known): Known {
    this.unchanged.push(child)
    return known
  }

  private leaveOut(reason: LeftOutReason, stats: Stamped, known: Known | undefined): Known {
    const same = known?.state.type === 'left_out' && known.state.reason === reason
    return same && (reason === 'own' || hasStamp(known, stats))
      ? known
      : this.entry({ type: 'left_out', reason }, stats)
  }

  private entry(state: SeenState, stats: Stamped): Known {
    const { size, mtimeMs: mtime, ctimeMs: ctime, ino: inode } = stats
    return {
      state,
      size,
      mtime,
      ctime,
      inode,
      settled: isSettled(stats, this.started),
      born: birthOf(stats),
      children: undefined,
      walk: 0,
      slot: undefined,
    }
  }

  private count(path: string, { state, size }: Known): void {
    if (state.type === 'file') this.bytes += size
    if (state.type === 'left_out' && ['git', 'cache', 'excluded', 'unreadable'].includes(state.reason)) {
      this.unwatched.push(path)
    }
    const { limits } = this.options
    // The workspace itself is not counted.
    const others = this.found++
    if (!limits) return
    if (others > limits.max_files) {
      throw new TooLarge(`${counted(limits.max_files, 'file')} and folders (snapshots.max_files)`)
    }
    if (this.bytes > limits.max_total_mb * MB) {
      throw new TooLarge(`${counted(limits.max_total_mb, 'MB', 'MB')} (snapshots.max_total_mb)`)
    }
  }
}

type Stamped = Pick<Stats, 'size' | 'mtimeMs' | 'ctimeMs' | 'ino'> & Partial<Pick<Stats, 'birthtimeMs'>>

function unreadable(): Known {
  return {
    state: { type: 'left_out', reason: 'unreadable' },
    size: 0,
    mtime: 0,
    ctime: 0,
    inode: 0,
    settled: false,
  }
}

function hasStamp(entry: BaselineEntry, stats: Stamped): boolean {
  return (
    entry.ctime === stats.ctimeMs &&
    entry.mtime === stats.mtimeMs &&
    entry.size === stats.size &&
    entry.inode === stats.ino
  )
}

export function sameStamp(a: BaselineEntry, b: BaselineEntry): boolean {
  return hasStamp(a, { size: b.size, mtimeMs: b.mtime, ctimeMs: b.ctime, ino: b.inode })
}

/** A second write within the same tick would leave the stamp as it is, so a file that new is read again. */
export function isSettled(stats: Stamped, now: number): boolean {
  const tick = hasFineClock(stats) ? FINE_TICK_MS : COARSE_TICK_MS
  return now - stats.ctimeMs > tick && Math.abs(now - stats.mtimeMs) > tick
}

/** On macOS, unpacking an archive sets it back to the modification time. */
function birthOf({ birthtimeMs, mtimeMs }: Stamped): number | undefined {
  return !birthtimeMs || (process.platform === 'darwin' && birthtimeMs === mtimeMs) ? undefined : birthtimeMs
}

/** FAT counts in steps of 10 ms at best. */
function hasFineClock({ ctimeMs }: Stamped): boolean {
  return ctimeMs % 10 !== 0
}

/** `git status` touches `.git` too. Its log moves only with a commit, a checkout or a reset. */
function withLatestCommit(folder: string, stats: Stats): Stamped {
  const log = stats.isDirectory() ? lstatSync(`${folder}/logs/HEAD`, QUIETLY) : stats
  return { size: log?.size ?? 0, mtimeMs: 0, ctimeMs: log?.ctimeMs ?? 0, ino: stats.ino }
}
