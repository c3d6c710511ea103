import type { Dirent } from 'node:fs'
import { opendir } from 'node:fs/promises'
import type { FolderEntry } from '@shared/files'
import { byKindAndName } from '@shared/file-order'
import type { Page, PageQuery } from '@shared/page'
import { LoomError, messageOf, systemCode } from '../../errors'
import { readCursor, toPage } from '../../store/paging'
import type { Offload } from '../../tools/offload/offload'
import { statIfPresent } from '../../workspace/file-state'
import { Pacer } from '../../workspace/pacer'
import { resolvePath, unlessCode } from '../../workspace/paths'
import { gone, placeInside } from './locate'

/** More than these take too long to sort on the main thread. */
const SORTED_IN_LINE = 3000
const HIDDEN = new Set(['.git', '.DS_Store'])

export async function listFolder(
  offload: Offload,
  workspace: string,
  path: string,
  { limit, cursor }: PageQuery,
): Promise<Page<FolderEntry>> {
  const { absolute } = await placeInside(workspace, path)
  const entries = await entriesOf(workspace, absolute).catch((error: unknown) => {
    if (['ENOENT', 'ENOTDIR'].includes(systemCode(error) ?? '')) throw gone(path)
    throw new LoomError('invalid_input', `${path} cannot be listed: ${messageOf(error)}`, { cause: error })
  })
  const { at } = readCursor(cursor, 0)
  const end = at + limit + 1
  const part =
    entries.length <= SORTED_IN_LINE
      ? entries.sort(byKindAndName).slice(at, end)
      : await offload('previews', 'sortedPart', packed(entries), at, end)
  return toPage(part, limit, () => String(at + limit))
}

async function entriesOf(workspace: string, folder: string): Promise<FolderEntry[]> {
  const entries: FolderEntry[] = []
  const pacer = new Pacer()
  for await (const entry of await opendir(folder, { bufferSize: 512 })) {
    if (pacer.due) await pacer.rest()
    if (HIDDEN.has(entry.name)) continue
    const isFolder = entry.isSymbolicLink()
      ? await leadsToFolder(workspace, folder, entry)
      : entry.isDirectory()
    entries.push({ name: entry.name, type: isFolder ? 'folder' : 'file' })
  }
  return entries
}

/** Any other link is listed as a file, and opening it says what is wrong with it. */
async function leadsToFolder(workspace: string, folder: string, { name }: Dirent): Promise<boolean> {
  try {
    const { absolute, inside } = await resolvePath(workspace, `${folder}/${name}`)
    return inside && (await unlessCode(statIfPresent(absolute), ['EACCES', 'EPERM']))?.isDirectory() === true
  } catch (error) {
    if (error instanceof LoomError) return false
    throw error
  }
}

/** Two strings cross to a thread far faster than an object for each entry. No name holds a slash. */
function packed(entries: FolderEntry[]): Record<FolderEntry['type'], string> {
  const names = { folder: [] as string[], file: [] as string[] }
  for (const { name, type } of entries) names[type].push(name)
  return { folder: names.folder.join('/'), file: names.file.join('/') }
}
