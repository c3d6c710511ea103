import { constants, lstat, open, readdir, readFile, readlink } from 'node:fs/promises'
import { dirname, isAbsolute, join, relative } from 'node:path'
import { isMarkedAsCache } from '../../changelog/scan/left-out'
import { inParallel } from '../../in-parallel'
import { isInside, resolvePath, slashed, unlessCode } from '../../workspace/paths'
import { type Entry, isLeftOut, isManifest, PACKAGE_LIMITS } from './entry'

/** How deep to look for packages in a folder that is none. */
const SEARCH_DEPTH = 6
export const MAX_LISTED = 2 * PACKAGE_LIMITS.files

/** Follows no link, and stops once it has more than a package may. `root` is a real path. */
export async function listFolder(root: string, signal: AbortSignal): Promise<Entry[]> {
  const isPackage = (await readdir(root)).some(isManifest)
  const entries: Entry[] = []
  const folders = ['']
  for (const folder of folders) {
    const names = await unlessCode(readdir(join(root, folder)), isPackage ? [] : ['EACCES', 'EPERM'])
    // Its mark is enough to have a cache left out.
    const isCache = folder !== '' && isMarkedAsCache(names ?? [])
    const wanted = (names ?? []).filter((name) => (isCache ? isMarkedAsCache([name]) : !isLeftOut(name)))
    await inParallel(wanted, async (name) => {
      signal.throwIfAborted()
      if (entries.length > MAX_LISTED && !isManifest(name)) return
      const entry = await entryAt(root, folder ? `${folder}/${name}` : name)
      entries.push(entry)
      if (entry.kind === 'folder' && (isPackage || entry.path.split('/').length < SEARCH_DEPTH))
        folders.push(entry.path)
    })
  }
  return entries
}

export async function entryAt(root: string, path: string): Promise<Entry> {
  const absolute = join(root, path)
  const stats = await lstat(absolute)
  if (stats.isSymbolicLink()) return { path, kind: 'link', target: await targetOf(root, absolute) }
  if (!stats.isFile()) return { path, kind: stats.isDirectory() ? 'folder' : 'special' }
  const read = (): Promise<Buffer> => readFile(absolute, { flag: constants.O_RDONLY | constants.O_NOFOLLOW })
  return { path, kind: 'file', bytes: stats.size, executable: (stats.mode & 0o100) !== 0, read }
}

/** In a folder, a link may name a place within it by its full path. */
async function targetOf(root: string, link: string): Promise<string> {
  const target = await readlink(link)
  if (!isAbsolute(target)) return slashed(target)
  const { absolute } = await resolvePath(root, target, { followLinks: false })
  return isInside(root, absolute) ? slashed(relative(dirname(link), absolute)) : target
}

/** A file's first bytes, one character each. */
export async function headOf(file: string, bytes: number): Promise<string> {
  const handle = await open(file)
  const { buffer, bytesRead } = await handle
    .read(Buffer.alloc(bytes), 0, bytes, 0)
    .finally(() => handle.close())
  return buffer.toString('latin1', 0, bytesRead)
}
