import type { Change } from '@shared/changes'
import type { TimelineTurn } from '@shared/history'
import { allItems, type Page, type PageQuery } from '@shared/page'
import type { Engine } from '../engine'

const MAX_FILES = 20

type TurnFile = TimelineTurn['files'][number]

export async function timelineOf(
  { store, changelog }: Engine,
  id: string,
  query: PageQuery,
): Promise<Page<TimelineTurn>> {
  const page = await store.branches.turns(id, query)
  const byTurn = new Map(page.items.map(({ turn }) => [turn, new Map<string, Change[]>()]))
  for (const change of await allItems((each) => changelog.list(id, each))) {
    const files = change.entry === 'directory' ? undefined : byTurn.get(change.turn)
    files?.set(change.path, [...(files.get(change.path) ?? []), change])
  }
  const items = page.items.map((opening) => {
    const files = [...(byTurn.get(opening.turn) ?? [])].map(([path, changes]) => netChange(path, changes))
    return { ...opening, files: files.slice(0, MAX_FILES), file_count: files.length }
  })
  return { ...page, items }
}

/** A file counts once in a turn, however often it changed. */
function netChange(path: string, changes: Change[]): TurnFile {
  const kept = changes[0]?.kind === 'create' ? 'create' : 'modify'
  const kind = changes.at(-1)?.kind === 'delete' ? 'delete' : kept
  return { path, kind, undone: changes.every(({ undone }) => undone) }
}
