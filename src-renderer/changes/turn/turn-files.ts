import { REVIEW } from '@shared/change-origin'
import type { Change, ChangeKind, Entry } from '@shared/changes'
import { folderOf } from '../../files/place'

/** All that a turn did to one path. */
export interface TurnFile {
  path: string
  kind: ChangeKind
  entry: Entry
  /** Oldest first. */
  changes: [Change, ...Change[]]
  undone: boolean
  uncertain: boolean
}

/**
 * Each path once, with those that Loom wrote itself first. A path that came and went is left out, and so is a folder
 * that only came or went with what is in it.
 */
export function filesOf(changes: Change[]): TurnFile[] {
  const byPath = new Map<string, TurnFile['changes']>()
  for (const change of changes) {
    if (change.tool === REVIEW) continue
    const earlier = byPath.get(change.path)
    if (earlier) earlier.push(change)
    else byPath.set(change.path, [change])
  }
  const files = [...byPath.values()].flatMap((ofPath) => fileOf(ofPath) ?? [])
  const holders = new Set(files.map(({ path }) => folderOf(path)))
  const listed = files.filter(({ entry, path }) => entry !== 'directory' || !holders.has(path))
  const isWritten = (file: TurnFile): boolean => file.changes.some(({ certainty }) => certainty === 'exact')
  return [...listed.filter(isWritten), ...listed.filter((file) => !isWritten(file))]
}

/** An undo leaves uncertain changes out, so they count only where a path has no other. */
function fileOf(all: TurnFile['changes']): TurnFile | undefined {
  const [certain, ...more] = all.filter(({ certainty }) => certainty !== 'uncertain')
  const changes: TurnFile['changes'] = certain ? [certain, ...more] : all
  const [first] = changes
  const { path, entry, kind: lastKind } = changes.at(-1) ?? first
  if (first.kind === 'create' && lastKind === 'delete') return undefined
  const kind = first.kind === 'create' ? 'create' : lastKind === 'delete' ? 'delete' : 'modify'
  return { path, kind, entry, changes, undone: changes.every(({ undone }) => undone), uncertain: !certain }
}

/** Whether there is a file to open, as far as the changelog knows. */
export function isOnDisk({ kind, entry, undone }: Pick<TurnFile, 'kind' | 'entry' | 'undone'>): boolean {
  return entry !== 'directory' && kind !== (undone ? 'create' : 'delete')
}
