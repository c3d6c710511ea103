import type { FolderEntry } from '@shared/files'
import { MAX_PAGE } from '@shared/page'
import { messageOf } from '@shared/words'
import { create } from 'zustand'
import { call, hasCode } from '../client/call'
import { coalesced } from '../ui/coalesced'
import { folderOf } from './place'
import type { Listed } from './rows'

interface TreeState {
  workspace: string
  listed: ReadonlyMap<string, Listed>
  open: ReadonlySet<string>
  /** Among the changed files alone, a folder starts open. */
  closedAmongChanged: ReadonlySet<string>
  changedOnly: boolean
  /** The path of the row that the keys act on. */
  active: string | undefined
}

const fresh = (workspace: string): TreeState => ({
  workspace,
  listed: new Map(),
  open: new Set(),
  closedAmongChanged: new Set(),
  changedOnly: false,
  active: undefined,
})

/** It outlasts the panel, which is mounted only while it shows. */
export const useTree = create<TreeState>(() => fresh(''))

/** The number of each folder's latest load. */
const loads = new Map<string, number>()

export function showTreeOf(workspace: string): void {
  if (useTree.getState().workspace !== workspace) useTree.setState(fresh(workspace))
  refreshTree()
}

/** Only the folders in sight are read again. */
export const refreshTree = coalesced(async () => {
  await Promise.all(openWithin('').map((folder) => loadFolder(folder)))
})

export function toggleFolder(path: string): void {
  const state = useTree.getState()
  const key = state.changedOnly ? 'closedAmongChanged' : 'open'
  const folders = new Set(state[key])
  if (!folders.delete(path)) folders.add(path)
  useTree.setState({ [key]: folders })
  if (key === 'open' && folders.has(path)) for (const folder of openWithin(path)) void loadFolder(folder)
}

export function closeFolders(): void {
  useTree.setState({ open: new Set() })
}

/** Opens the folders above it, and makes it the active row. */
export function revealInTree(path: string): void {
  const open = new Set(useTree.getState().open)
  const before = open.size
  for (let folder = folderOf(path); folder !== ''; folder = folderOf(folder)) open.add(folder)
  useTree.setState({ active: path, ...(open.size > before && { open }) })
  if (open.size > before) refreshTree()
}

export function loadMore(folder: string): Promise<void> {
  return loadFolder(folder, MAX_PAGE)
}

function openWithin(top: string): string[] {
  const { open } = useTree.getState()
  const isReached = (folder: string): boolean =>
    folder === top || (open.has(folder) && isReached(folderOf(folder)))
  return [...new Set([top, ...open])].filter(isReached)
}

/** As many entries as it has loaded before, and `more`. */
async function loadFolder(folder: string, more = 0): Promise<void> {
  const { workspace, listed } = useTree.getState()
  const load = (loads.get(folder) ?? 0) + 1
  loads.set(folder, load)
  const wanted = (listed.get(folder)?.entries.length ?? 0) + more
  const result = await read(workspace, folder, wanted).catch((error: unknown) => ({
    entries: [],
    hasMore: false,
    // A folder that was deleted still shows, for the deleted files in it.
    ...(!hasCode(error, 'not_found') && { error: messageOf(error) }),
  }))
  const now = useTree.getState()
  if (now.workspace === workspace && loads.get(folder) === load)
    useTree.setState({ listed: new Map(now.listed).set(folder, result) })
}

async function read(workspace: string, folder: string, wanted: number): Promise<Listed> {
  // By name, as the folder may change between two pages.
  const entries = new Map<string, FolderEntry>()
  let cursor: string | undefined
  do {
    const page = await call('files.list', { workspace, path: folder || '.', limit: MAX_PAGE, cursor })
    for (const entry of page.items) entries.set(entry.name, entry)
    cursor = page.next_cursor ?? undefined
  } while (cursor !== undefined && entries.size < wanted)
  return { entries: [...entries.values()], hasMore: cursor !== undefined }
}
