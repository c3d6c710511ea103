import type { Change, ChangeKind } from '@shared/changes'
import type { FolderEntry } from '@shared/files'
import { folderOf, nameOf } from './place'

export interface Marks {
  /** What the changes that still hold come to, for each path. */
  kinds: Map<string, ChangeKind>
  /** For each folder with a change in it, the entries that are changed or lead to one. The top is ''. */
  within: Map<string, Map<string, FolderEntry['type']>>
  /** The deleted paths, and the folders above them. */
  leadToDeleted: Set<string>
  /** How many files are marked. */
  count: number
}

type Marked = Pick<Change, 'id' | 'path' | 'kind' | 'entry' | 'undone'>

export function marksOf(changes: readonly Marked[]): Marks {
  const spans = new Map<string, { first: Marked; last: Marked }>()
  for (const change of changes.filter(({ undone }) => !undone).sort((a, b) => a.id - b.id)) {
    const isOutside = /^(\/|[a-z]:[\\/]|\\\\)/i.test(change.path)
    if (!isOutside) spans.set(change.path, { first: spans.get(change.path)?.first ?? change, last: change })
  }
  const marks: Marks = { kinds: new Map(), within: new Map(), leadToDeleted: new Set(), count: 0 }
  for (const [path, { first, last }] of spans) {
    const [wasThere, isThere] = [first.kind !== 'create', last.kind !== 'delete']
    if (!wasThere && !isThere) continue
    marks.kinds.set(path, !isThere ? 'delete' : wasThere ? 'modify' : 'create')
    if (last.entry !== 'directory') marks.count++
    for (let inner = path; inner !== ''; inner = folderOf(inner)) {
      if (!isThere) marks.leadToDeleted.add(inner)
      const entries = marks.within.get(folderOf(inner)) ?? new Map<string, FolderEntry['type']>()
      marks.within.set(folderOf(inner), entries)
      const isFolder = inner !== path || last.entry === 'directory'
      if (inner !== path || !entries.has(nameOf(inner)))
        entries.set(nameOf(inner), isFolder ? 'folder' : 'file')
    }
  }
  return marks
}
