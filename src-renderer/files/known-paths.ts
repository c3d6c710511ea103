import { MAX_PATHS_RESOLVED } from '@shared/files'
import { call } from '../client/call'
import { coalesced } from '../ui/coalesced'
import { onFilesChanged } from './freshness'

/** Answers that nothing on screen needs are kept up to this many, for when the user scrolls back. */
const MAX_KEPT = 5000

interface Known {
  /** The file that it means, or null. Undefined until the first answer. */
  file?: string | null
  isFresh: boolean
  listeners: Set<() => void>
}

let shown = { workspace: '', paths: new Map<string, Known>() }
let isFollowing = false
let isScheduled = false

export function fileMeantBy(workspace: string, path: string): string | null | undefined {
  return shown.workspace === workspace ? shown.paths.get(path)?.file : undefined
}

/** Calls `listener` when what one of the paths means has changed. Returns the way to stop. */
export function followPaths(workspace: string, paths: string[], listener: () => void): () => void {
  if (!isFollowing) onFilesChanged(outdate)
  isFollowing = true
  if (shown.workspace !== workspace) shown = { workspace, paths: new Map() }
  const followed = paths.map((path) => {
    const known = shown.paths.get(path) ?? { isFresh: false, listeners: new Set() }
    shown.paths.set(path, known)
    known.listeners.add(listener)
    return known
  })
  if (followed.some(({ isFresh }) => !isFresh)) askSoon()
  return () => followed.forEach(({ listeners }) => listeners.delete(listener))
}

function outdate(): void {
  for (const known of shown.paths.values()) known.isFresh = false
  askSoon()
}

/** Once all that is drawn together has asked. */
function askSoon(): void {
  if (isScheduled) return
  isScheduled = true
  queueMicrotask(() => {
    isScheduled = false
    ask()
  })
}

const ask = coalesced(async () => {
  const { workspace, paths } = shown
  if (paths.size > MAX_KEPT)
    for (const [path, known] of paths) if (known.listeners.size === 0) paths.delete(path)
  const due = [...paths].filter(([, { isFresh, listeners }]) => !isFresh && listeners.size > 0)
  for (const [, known] of due) known.isFresh = true
  while (due.length > 0) {
    const batch = due.splice(0, MAX_PATHS_RESOLVED)
    // Nobody asked for this, so a failure is no toast. The paths stay text until the next look.
    const answer = await call('files.resolve', { workspace, paths: batch.map(([path]) => path) }).catch(
      (error: unknown) => console.warn('Paths could not be looked up.', error),
    )
    for (const [at, [, known]] of batch.entries()) {
      const file = answer ? (answer.paths[at] ?? null) : known.file
      if (file === known.file) continue
      known.file = file
      for (const listener of known.listeners) listener()
    }
  }
})
