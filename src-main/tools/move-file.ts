import { readdir } from 'node:fs/promises'
import { basename, dirname, join, relative, sep } from 'node:path'
import { z } from 'zod'
import { ABSENT, statIfPresent } from '../workspace/file-state'
import { displayPath, isInside, type ResolvedPath, resolvePath } from '../workspace/paths'
import { PathArgument } from './files/arguments'
import { defineWritingTool } from './files/file-tool'
import { requireWritableParent, statExisting } from './files/inspect'
import { describeTree, type Entry, readTree, treePreview } from './files/tree'
import { refusal } from './refusal'
import type { ToolContext, ToolOutput } from './tool'

export const moveFileTool = defineWritingTool({
  name: 'move_file',
  description: 'Move or rename a file or folder. destination is the whole new path.',
  parameters: z.object({ source: PathArgument, destination: PathArgument }),
  everyday: true,
  title: ({ source, destination }) => `Move ${source} to ${destination}`,
  access: ({ source, destination }) => ({ paths: [source, destination], followLinks: false }),

  async prepare(args, context) {
    const { workspace } = context
    const source = await resolvePath(workspace, args.source, { followLinks: false })
    const destination = await resolvePath(workspace, args.destination, { followLinks: false })
    const entries = await readTree(source, context)
    const respelled = await respelling(source, destination, basename(args.destination))
    if (respelled === undefined) await requireFree(source, destination, args.destination, context)

    const target = respelled ?? destination.absolute
    const moved = (path: string): string => join(target, relative(source.absolute, path))
    const route = (path: string): string =>
      `${displayPath(workspace, path)} to ${displayPath(workspace, moved(path))}`
    const creates = entries.map(({ path, state }) => ({ path: moved(path), before: ABSENT, after: state }))
    const deletes = entries.toReversed().map(({ path, state }) => ({ path, before: state, after: ABSENT }))
    const what = route(source.absolute) + describeTree(entries)
    return {
      preview: treePreview(`Move ${what}`, entries, (path) => `Move ${route(path)}`),
      // Creating first means that a crash leaves two copies, not none. One entry cannot be there twice.
      writes: respelled === undefined ? [...creates, ...deletes] : [...deletes, ...creates],
      run: async () => ({
        text: `Moved ${what}.`,
        summary: `Moved ${route(source.absolute)}`,
        seen: await seenAfterMove(entries, moved, context),
      }),
    }
  },
})

/** The new path, where the disk ignores case and only the case of the name is to change. */
async function respelling(
  source: ResolvedPath,
  destination: ResolvedPath,
  name: string,
): Promise<string | undefined> {
  const folder = dirname(source.absolute)
  const oldName = basename(source.absolute)
  const alike = name !== oldName && name.toLowerCase() === oldName.toLowerCase()
  if (!alike || dirname(destination.absolute) !== folder) return undefined
  const path = join(folder, name)
  return (await statIfPresent(path)) && !(await readdir(folder)).includes(name) ? path : undefined
}

async function requireFree(
  source: ResolvedPath,
  destination: ResolvedPath,
  given: string,
  context: ToolContext,
): Promise<void> {
  if (source.absolute === destination.absolute) throw refusal('source and destination are the same path.')
  const movesFolder = (await statExisting(source, context)).isDirectory()
  if (movesFolder && isInside(source.absolute, destination.absolute)) {
    throw refusal(`${source.display} cannot be moved into itself.`)
  }
  const existing = await statIfPresent(destination.absolute)
  if (existing?.isDirectory() || (!movesFolder && (given.endsWith('/') || given.endsWith(sep)))) {
    const inner = displayPath(context.workspace, join(destination.absolute, basename(source.absolute)))
    const problem = existing ? 'already exists' : 'names a folder'
    throw refusal(`${destination.display} ${problem}. To move into it, give the whole new path: ${inner}`)
  }
  if (existing) throw refusal(`${destination.display} already exists. Pick another name, or delete it first.`)
  await requireWritableParent(destination.absolute, context)
}

/** What the model knew of a file goes along with it, and so does the guard against overwriting newer text. */
async function seenAfterMove(
  entries: Entry[],
  moved: (path: string) => string,
  context: ToolContext,
): Promise<ToolOutput['seen']> {
  const seen = []
  for (const { path, state } of entries) {
    const hash = state.type === 'file' ? await context.seenHash(path) : undefined
    if (hash !== undefined) seen.push({ path: moved(path), hash })
  }
  return seen
}
