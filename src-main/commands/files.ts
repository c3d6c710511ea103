import { readdir, stat } from 'node:fs/promises'
import { join } from 'node:path'
import { messageOf } from '../errors'
import type { Places } from '../skills/catalog'
import { displayPath, resolvePath, unlessCode } from '../workspace/paths'

/** The first has the say. */
const IN_WORKSPACE = ['.loom/commands', '.claude/commands']
const MAX_DEPTH = 4
const MAX_ENTRIES = 1000

/** A Markdown file that may be a command, or a folder that cannot be looked into. */
export interface CommandFile {
  name: string
  source: string
  /** The workspace, or Loom's home. */
  base: string
  path: string
  isUsers: boolean
  problem?: string
}

/** Reads none of them. Of two with one name, the first has the say. It never rejects. */
export async function findCommandFiles({ home, workspace }: Places): Promise<CommandFile[]> {
  const own =
    workspace === undefined ? [] : IN_WORKSPACE.map((folder) => ({ base: workspace, folder, isUsers: false }))
  const roots = [...own, { base: home, folder: 'commands', isUsers: true }]
  const found = await Promise.all(roots.map((root) => filesIn(root, workspace)))
  // Loom's home may be the `.loom` of the workspace. It is then the user's own.
  const users = new Set(found.at(-1)?.map(({ path }) => path))
  return found.flat().filter(({ path, isUsers }) => isUsers || !users.has(path))
}

async function filesIn(
  { base, folder, isUsers }: { base: string; folder: string; isUsers: boolean },
  workspace: string | undefined,
): Promise<CommandFile[]> {
  const files: CommandFile[] = []
  const visited = new Set<string>()
  let left = MAX_ENTRIES

  function add(names: string[], problem?: string): void {
    const path = join(base, folder, ...names)
    const source = workspace === undefined ? path : displayPath(workspace, path)
    files.push({ name: nameOf(names), source, base, path, isUsers, problem })
  }

  async function walk(names: string[]): Promise<void> {
    const path = join(base, folder, ...names)
    const entries = await unlessCode(readdir(path, { withFileTypes: true }), ['ENOENT', 'ENOTDIR'])
    if (!entries) return
    const { absolute, inside } = await resolvePath(base, path)
    if (!inside && !isUsers)
      return add(names, 'it is a link that leads out of the workspace. Copy the files here instead.')
    if (visited.has(absolute)) return
    visited.add(absolute)
    if (names.length > MAX_DEPTH) return add(names, `commands are ${MAX_DEPTH} folders deep at most.`)
    for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
      if (entry.name.startsWith('.') || entry.name === 'node_modules') continue
      if (--left < 0) return
      const below = [...names, entry.name]
      const linked =
        entry.isSymbolicLink() && (await unlessCode(stat(join(path, entry.name)), ['ENOENT', 'ELOOP']))
      if ((linked || entry).isDirectory())
        await walk(below).catch((error: unknown) => add(below, messageOf(error)))
      else if (/\.md$/i.test(entry.name)) add(below)
    }
  }

  await walk([]).catch((error: unknown) => add([], messageOf(error)))
  if (left < 0) add([], `Loom reads only its first ${MAX_ENTRIES} files. Take some out.`)
  return files
}

function nameOf(names: string[]): string {
  return names
    .join(':')
    .replace(/\.md$/i, '')
    .normalize('NFC')
    .toLowerCase()
    .replace(/[\s\p{C}]+/gu, '-')
}
