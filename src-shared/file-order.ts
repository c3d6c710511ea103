import type { FolderEntry } from './files'

let collator: Intl.Collator | undefined

/** As file managers have it: the folders first, and 2 before 10. */
export function byKindAndName(a: FolderEntry, b: FolderEntry): number {
  if (a.type !== b.type) return a.type === 'folder' ? -1 : 1
  collator ??= new Intl.Collator(undefined, { numeric: true })
  return collator.compare(a.name, b.name) || (a.name < b.name ? -1 : 1)
}
