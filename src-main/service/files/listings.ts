import { LoomError } from '../../errors'
import { BoundedCache } from '../../tools/files/bounded-cache'
import { runRipgrep } from '../../tools/files/ripgrep'
import { slashed } from '../../workspace/paths'

const MAX_FILES = 300_000
/** Up to here a listing takes too little time to be worth an old answer. */
const QUICK_FILES = 3000
const KEEP_MS = 15_000

export interface Listing {
  files: string[]
  /** Those that hold any of the files. */
  folders: string[]
}

interface Kept {
  listing: Promise<Listing>
  era: number
  isReused: boolean
}

/** The paths of workspaces, but for the ignored ones. */
export class Listings {
  private readonly kept = new BoundedCache<Kept>({ weight: 2, keepMs: KEEP_MS })
  private era = 0
  private readonly closing: AbortSignal

  constructor(closing: AbortSignal) {
    this.closing = closing
  }

  outdate(): void {
    this.era++
  }

  /** With `mayBeOld`, a large workspace answers from a listing of the last seconds. */
  async of(workspace: string, { mayBeOld }: { mayBeOld: boolean }): Promise<Listing> {
    const kept = this.kept.get(workspace)
    if (mayBeOld && kept?.isReused && kept.era === this.era) return kept.listing
    const entry = { listing: list(workspace, this.closing), era: this.era, isReused: true }
    this.kept.set(workspace, entry, 1)
    try {
      const listing = await entry.listing
      entry.isReused = listing.files.length > QUICK_FILES
      return listing
    } catch (error) {
      entry.isReused = false
      throw error
    }
  }
}

async function list(workspace: string, signal: AbortSignal): Promise<Listing> {
  const files: string[] = []
  const folders = new Set<string>()
  const { rejection } = await runRipgrep({
    args: ['--files'],
    folder: workspace,
    separator: '\0',
    signal,
    take(record) {
      const path = slashed(record.toString())
      for (let end = path.lastIndexOf('/'); end > 0; end = path.lastIndexOf('/', end - 1)) {
        const folder = path.slice(0, end)
        if (folders.has(folder)) break
        folders.add(folder)
      }
      return files.push(path) < MAX_FILES
    },
  })
  // A faulty line in an ignore file is reported too, though all else is listed.
  if (rejection && files.length === 0)
    throw new LoomError('tool_failed', `The workspace's files could not be listed: ${rejection}`)
  return { files, folders: [...folders] }
}
