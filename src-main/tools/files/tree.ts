import { constants } from 'node:fs'
import { access, lstat, readdir } from 'node:fs/promises'
import { join } from 'node:path'
import type { Preview } from '@shared/prompts'
import { counted, sizeInWords } from '@shared/words'
import { type FileState, MAX_TRACKED_BYTES, readState } from '../../workspace/file-state'
import { displayPath, isInside, type ResolvedPath } from '../../workspace/paths'
import { refusal } from '../refusal'
import type { ToolContext } from '../tool'
import { requireRegularFile, requireWritableParent, statExisting } from './inspect'

export const MAX_TREE_ENTRIES = 2000
const MAX_PREVIEW_LINES = 200

export interface Entry {
  path: string
  state: FileState
}

/** All that a move or a delete takes away, each folder before what it holds. Links are not followed. */
export async function readTree(root: ResolvedPath, context: ToolContext): Promise<Entry[]> {
  if (isInside(root.absolute, context.workspace)) {
    throw refusal('The workspace itself, or a folder that holds it, cannot be moved or deleted.')
  }
  if (isInside(root.absolute, context.home)) {
    throw refusal(`${root.display} holds Loom's own data, so it cannot be moved or deleted.`)
  }
  await statExisting(root, context)
  await requireWritableParent(root.absolute, context)

  const entries: Entry[] = []
  for (const path of await survey(root, context)) {
    context.signal.throwIfAborted()
    entries.push({ path, state: await readState(path) })
  }
  return entries
}

/** Such as " (a folder with 3 files)". Empty for a plain file. */
export function describeTree(entries: Entry[]): string {
  const state = entries[0]?.state
  if (state?.type === 'symlink') return ` (only the link, which leads to ${state.target})`
  if (state?.type !== 'directory') return ''
  return ` (a folder with ${counted(entries.filter((entry) => entry.state.type !== 'directory').length, 'file')})`
}

export function treePreview(heading: string, entries: Entry[], lineFor: (path: string) => string): Preview {
  const inner = entries.slice(1, MAX_PREVIEW_LINES)
  const rest = entries.length - 1 - inner.length
  const lines = [heading, ...inner.map(({ path }) => lineFor(path))]
  return { type: 'list', lines: rest > 0 ? [...lines, `… and ${rest} more`] : lines }
}

/** Finds every obstacle before any content is read, so that a refusal is quick and nothing stops half-way. */
async function survey(root: ResolvedPath, { workspace, signal }: ToolContext): Promise<string[]> {
  const tooMuch = (limit: string): Error =>
    refusal(
      `${root.display} holds over ${limit}, more than Loom keeps for undo. ` +
        'Take it in parts, or use a shell command.',
    )
  const paths = [root.absolute]
  let bytes = 0
  for (const path of paths) {
    signal.throwIfAborted()
    const stats = await lstat(path)
    if (stats.isDirectory()) {
      const names = await readdir(path)
      if (paths.length + names.length > MAX_TREE_ENTRIES) {
        throw tooMuch(counted(MAX_TREE_ENTRIES, 'entry', 'entries'))
      }
      if (names.length > 0) await access(path, constants.W_OK)
      paths.push(...names.sort().map((name) => join(path, name)))
    } else if (!stats.isSymbolicLink()) {
      requireRegularFile(stats, displayPath(workspace, path))
      bytes += stats.size
      if (bytes > MAX_TRACKED_BYTES) throw tooMuch(sizeInWords(MAX_TRACKED_BYTES))
    }
  }
  return paths.sort()
}
