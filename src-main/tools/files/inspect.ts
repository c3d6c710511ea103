import { constants, type Stats } from 'node:fs'
import { access, readdir } from 'node:fs/promises'
import { basename, dirname, join, parse } from 'node:path'
import type { LoomError } from '../../errors'
import { statIfPresent } from '../../workspace/file-state'
import { displayPath, type ResolvedPath, unlessCode } from '../../workspace/paths'
import { refusal } from '../refusal'
import type { ToolContext } from '../tool'

const MAX_SUGGESTIONS = 5

export async function statExisting(path: ResolvedPath, context: ToolContext): Promise<Stats> {
  const stats = await statIfPresent(path.absolute)
  if (!stats) throw await missing(path, context)
  return stats
}

export async function requireFolder(path: ResolvedPath, context: ToolContext): Promise<void> {
  const stats = await statExisting(path, context)
  if (!stats.isDirectory()) throw refusal(`${path.display} is not a folder. Use read_file for a file.`)
}

/** Opening a pipe or a device can wait for ever. */
export function requireRegularFile(stats: Stats, display: string): void {
  if (stats.isFile()) return
  if (stats.isDirectory()) throw refusal(`${display} is a folder. Use list_directory to see what is in it.`)
  const kind = stats.isFIFO() ? 'a named pipe (FIFO)' : stats.isSocket() ? 'a socket' : 'a device'
  throw refusal(`${display} is ${kind}, not a regular file, so the file tools leave it alone.`)
}

/** Checked first, so that nobody approves a write that cannot succeed. */
export async function requireWritableParent(path: string, { workspace }: ToolContext): Promise<void> {
  const { folder, stats } = await nearestParent(path)
  if (!stats?.isDirectory()) {
    const [inner, outer] = [displayPath(workspace, path), displayPath(workspace, folder)]
    throw refusal(`Cannot create ${inner}: ${outer} is not a folder.`)
  }
  await access(folder, constants.W_OK)
}

/** Names the likely slips: another case, another extension, a part of the name. */
export async function missing(path: ResolvedPath, context: ToolContext): Promise<LoomError> {
  const { folder, child } = await nearestParent(path.absolute)
  const wanted = stemOf(basename(child))
  const names = (await unlessCode(readdir(folder), ['EACCES', 'EPERM', 'ENOTDIR', 'ENOENT'])) ?? []
  const similar = names
    .filter((name) => stemOf(name).startsWith(wanted) && !context.isOffLimits(join(folder, name), folder))
    .slice(0, MAX_SUGGESTIONS)
    .map((name) => displayPath(context.workspace, join(folder, name)))
  const hint =
    similar.length > 0 && path.inside
      ? `Did you mean ${similar.join(' or ')}?`
      : 'Paths start at the workspace. Use glob_find to look for it.'
  return refusal(`${path.display} does not exist. ${hint}`)
}

async function nearestParent(child: string): Promise<{ folder: string; child: string; stats?: Stats }> {
  const folder = dirname(child)
  const stats = await statIfPresent(folder)
  return stats || folder === child ? { folder, child, stats } : nearestParent(folder)
}

function stemOf(name: string): string {
  return parse(name)
    .name.normalize()
    .toLowerCase()
    .replace(/[-_\s]/g, '')
}
