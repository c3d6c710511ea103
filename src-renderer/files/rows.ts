import type { ChangeKind } from '@shared/changes'
import { byKindAndName } from '@shared/file-order'
import type { FolderEntry } from '@shared/files'
import type { Marks } from './marks'

export interface Listed {
  entries: FolderEntry[]
  /** It holds more than `entries`. */
  hasMore: boolean
  error?: string
}

export interface Row {
  /** `more` and `note` stand at the end of a folder, and their `path` is the folder's and a slash. */
  type: FolderEntry['type'] | 'more' | 'note'
  path: string
  name: string
  /** From 1. */
  level: number
  position: number
  siblings: number
  isOpen?: boolean
  mark?: ChangeKind
  holdsChanges?: boolean
  /** It shows only for its mark. */
  isGone?: boolean
}

export interface TreeView {
  /** By folder. The top is ''. */
  listed: ReadonlyMap<string, Listed>
  /** The folders that are open. With `changedOnly`, those that are closed. */
  toggled: ReadonlySet<string>
  changedOnly: boolean
}

/** What the tree shows, top to bottom. */
export function rowsOf(view: TreeView, marks: Marks): Row[] {
  const rows: Row[] = []
  function add(folder: string, level: number): void {
    const entries = entriesOf(folder, view, marks)
    const last = view.changedOnly ? undefined : lastRowOf(view.listed.get(folder), entries)
    const siblings = entries.length + (last ? 1 : 0)
    for (const [index, { name, type, isGone }] of entries.entries()) {
      const path = pathOf(folder, name)
      const row: Row = {
        type,
        path,
        name,
        level,
        position: index + 1,
        siblings,
        isGone,
        mark: marks.kinds.get(path),
      }
      rows.push(row)
      if (type === 'file') continue
      row.isOpen = view.toggled.has(path) !== view.changedOnly
      row.holdsChanges = marks.within.has(path)
      if (row.isOpen) add(path, level + 1)
    }
    if (last && (folder !== '' || last.type === 'more'))
      rows.push({ ...last, path: `${folder}/`, level, position: siblings, siblings })
  }
  add('', 1)
  return rows
}

/** What is changed shows though it is deleted, or beyond the part of a long folder that has loaded. */
function entriesOf(folder: string, view: TreeView, marks: Marks): (FolderEntry & Pick<Row, 'isGone'>)[] {
  const listed = view.changedOnly ? { entries: [], hasMore: true } : view.listed.get(folder)
  const changed = marks.within.get(folder)
  if (!listed || !changed) return listed?.entries ?? []
  const names = new Set(listed.entries.map(({ name }) => name))
  const others = [...changed].flatMap(([name, type]) => {
    const path = pathOf(folder, name)
    if (names.has(name) || !(listed.hasMore || marks.leadToDeleted.has(path))) return []
    return { name, type, isGone: !listed.hasMore || marks.kinds.get(path) === 'delete' }
  })
  return others.length === 0 ? listed.entries : [...listed.entries, ...others].sort(byKindAndName)
}

function pathOf(folder: string, name: string): string {
  return folder === '' ? name : `${folder}/${name}`
}

function lastRowOf(listed: Listed | undefined, shown: FolderEntry[]): Pick<Row, 'type' | 'name'> | undefined {
  if (!listed) return { type: 'note', name: 'Loading…' }
  if (listed.error) return { type: 'note', name: listed.error }
  if (listed.hasMore) return { type: 'more', name: 'Show more' }
  return shown.length === 0 ? { type: 'note', name: 'Empty' } : undefined
}
