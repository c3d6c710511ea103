import { readdir, stat } from 'node:fs/promises'
import { homedir } from 'node:os'
import { basename, dirname, join } from 'node:path'
import type { Output, ParsedInput } from '@shared/contract'
import type { Workspace } from '@shared/sessions'
import { LoomError, messageOf, systemCode } from '../errors'
import { pageOfList } from '../store/paging'
import type { WorkspaceRow } from '../store/workspaces'
import { resolvePath } from '../workspace/paths'

/** The real path of a folder, or an error that says why it cannot be a workspace. */
export async function existingFolder(path: string): Promise<string> {
  const { absolute } = await resolvePath(process.cwd(), path)
  const problem = await problemWith(absolute)
  if (problem) throw new LoomError('invalid_input', `${absolute} ${problem}. Choose another folder.`)
  return absolute
}

/** The real path of a folder that narrows a list of sessions. It need not exist any more. */
export function workspaceFilter(path: string): Promise<string>
export function workspaceFilter(path: string | undefined): Promise<string | undefined>
export async function workspaceFilter(path: string | undefined): Promise<string | undefined> {
  return path === undefined ? undefined : (await resolvePath(process.cwd(), path)).absolute
}

export async function toWorkspace(row: WorkspaceRow): Promise<Workspace> {
  return { ...row, name: basename(row.path) || row.path, exists: (await problemWith(row.path)) === undefined }
}

export async function listFolders(query: ParsedInput<'folders.list'>): Promise<Output<'folders.list'>> {
  const path = await existingFolder(query.path ?? homedir())
  const entries = await readdir(path, { withFileTypes: true }).catch((error: unknown) => {
    throw new LoomError('invalid_input', `${path} cannot be listed: ${messageOf(error)}`, { cause: error })
  })
  const names: string[] = []
  for (const entry of entries.filter(({ name }) => !name.startsWith('.'))) {
    const linked = entry.isSymbolicLink() && (await problemWith(join(path, entry.name))) === undefined
    if (entry.isDirectory() || linked) names.push(entry.name)
  }
  names.sort(new Intl.Collator(undefined, { numeric: true }).compare)
  const folders = names.map((name) => ({ name, path: join(path, name) }))
  return {
    path,
    parent: dirname(path) === path ? null : dirname(path),
    folders: pageOfList(folders, query),
  }
}

async function problemWith(path: string): Promise<string | undefined> {
  try {
    return (await stat(path)).isDirectory() ? undefined : 'is not a folder'
  } catch (error) {
    return systemCode(error) === 'ENOENT'
      ? 'does not exist, or has been moved'
      : `cannot be opened (${messageOf(error)})`
  }
}
