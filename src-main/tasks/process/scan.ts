import { join } from 'node:path'
import { splitNote } from '@shared/process-definition'
import { messageOf } from '@shared/words'
import { globFilter } from '../../tools/files/glob'
import { runRipgrep } from '../../tools/files/ripgrep'
import { displayPath } from '../../workspace/paths'
import type { TaskHost } from '../host'

const MAX_WALKED = 100_000
/** For each glob: the files that are named, and the matches that are tried to find that many readable ones. */
export const MAX_NAMED = 20
const MAX_TRIED = 200

export interface Scanned {
  glob: string
  note: string
  /** In the order of their names. */
  files: string[]
  /** False where more may match. */
  isWhole: boolean
  /** Why it could not be looked for. */
  fault?: string
}

type Scanner = Pick<TaskHost, 'workspace' | 'signal' | 'mayRead'>
type Search = Omit<Scanned, 'files'> & { matches(path: string): boolean; found: string[] }

/** Looks for each entry of `scan_for`, in one bounded walk. What a model may not read is left out. */
export async function scanWorkspace(host: Scanner, entries: readonly string[]): Promise<Scanned[]> {
  if (entries.length === 0) return []
  const searches = entries.map((entry) => searchFor(entry, host.workspace))
  await walk(host, searches).catch((error: unknown) => {
    host.signal.throwIfAborted()
    for (const search of searches) search.fault ??= messageOf(error)
  })
  const scanned: Scanned[] = []
  for (const { glob, note, fault, isWhole, found } of searches) {
    const files: string[] = []
    for (const path of found)
      if (files.length <= MAX_NAMED && (await host.mayRead(path)))
        files.push(displayPath(host.workspace, path))
    const isAll = isWhole && files.length <= MAX_NAMED
    scanned.push({ glob, note, fault, files: files.slice(0, MAX_NAMED), isWhole: isAll })
  }
  return scanned
}

function searchFor(entry: string, workspace: string): Search {
  const { path: glob, note } = splitNote(entry)
  const search = { glob, note, found: [], isWhole: true }
  try {
    return { ...search, matches: globFilter(glob, workspace, workspace) }
  } catch (error) {
    return { ...search, matches: () => false, fault: messageOf(error) }
  }
}

async function walk({ workspace, signal }: Scanner, searches: Search[]): Promise<void> {
  let walked = 0
  const { rejection, warning } = await runRipgrep({
    args: ['--files', '--sort=path'],
    folder: workspace,
    separator: '\0',
    signal,
    take(record) {
      const path = join(workspace, record.toString())
      for (const search of searches.filter(({ isWhole, matches }) => isWhole && matches(path)))
        search.isWhole = search.found.push(path) < MAX_TRIED
      return ++walked < MAX_WALKED && searches.some(({ isWhole }) => isWhole)
    },
  })
  for (const search of searches) {
    search.fault ??= rejection
    search.isWhole &&= !warning && walked < MAX_WALKED
  }
}
