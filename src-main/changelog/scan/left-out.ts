import { fstatSync, type Stats } from 'node:fs'
import { slashed } from '../../workspace/paths'
import type { SnapshotLimits } from '../../config/schema'
import type { LeftOutReason } from '../../store/baselines'
import { MB } from '../../workspace/file-state'

const VERSION_CONTROL = new Set(['.git', '.hg', '.svn', '.jj'])

/** Only names that never hold a person's own work: `build`, `dist`, `target` and `vendor` may. */
const CACHES = new Set([
  'node_modules',
  'bower_components',
  '.pnpm-store',
  '.venv',
  '__pycache__',
  '.mypy_cache',
  '.pytest_cache',
  '.ruff_cache',
  '.tox',
  '.gradle',
  '.next',
  '.nuxt',
  '.turbo',
  '.parcel-cache',
  '.cache',
])

/** Cargo and other tools tag their caches, and a Python environment may have any name. */
const CACHE_MARKS = ['CACHEDIR.TAG', 'pyvenv.cfg']

/** NTFS keeps a small file inside its record, where it has no blocks either. */
const SMALLEST_PLACEHOLDER: Partial<Record<NodeJS.Platform, number>> = { darwin: 1, win32: 1024 }

type Facts = Pick<Stats, 'size' | 'blocks' | 'ino' | 'dev' | 'isFile' | 'isDirectory' | 'isSymbolicLink'>

/** Decides what a snapshot leaves out, from a path's name and stat alone. */
export class LeftOut {
  private readonly excluded: ReadonlySet<string>
  private readonly maxBytes: number
  private readonly ownFolder: string
  private readonly smallestPlaceholder: number
  /** As in `loom cowork > run.log`, where the log grows during each command. */
  private readonly ownOutputs = (process.platform === 'win32' ? [] : [1, 2])
    .map((stream) => fstatSync(stream))
    .filter((stats) => stats.isFile())

  /** `ownFolder` is Loom's home, as a path of the changelog. */
  constructor(limits: SnapshotLimits, ownFolder: string, platform = process.platform) {
    this.excluded = new Set(limits.exclude.map((path) => slashed(path).replace(/^\.\/|\/$/g, '')))
    this.maxBytes = limits.max_file_mb * MB
    this.ownFolder = ownFolder
    this.smallestPlaceholder = SMALLEST_PLACEHOLDER[platform] ?? Infinity
  }

  reasonFor(path: string, name: string, stats: Facts): LeftOutReason | undefined {
    if (path === this.ownFolder) return 'own'
    if (VERSION_CONTROL.has(name)) return 'git'
    if (this.excluded.has(name) || this.excluded.has(path)) return 'excluded'
    if (stats.isFile()) {
      if (this.ownOutputs.some(({ ino, dev }) => ino === stats.ino && dev === stats.dev)) return 'own'
      // Reading a placeholder would download it.
      if (stats.blocks === 0 && stats.size >= this.smallestPlaceholder) return 'cloud'
      return stats.size > this.maxBytes ? 'large' : undefined
    }
    if (stats.isDirectory()) return CACHES.has(name) ? 'cache' : undefined
    return stats.isSymbolicLink() ? undefined : 'special'
  }
}

export function isMarkedAsCache(names: readonly string[]): boolean {
  return CACHE_MARKS.some((mark) => names.includes(mark))
}
