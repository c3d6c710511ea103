import type { Dirent } from 'node:fs'
import { opendir, readlink } from 'node:fs/promises'
import { join } from 'node:path'
import { z } from 'zod'
import { displayPath, resolvePath, unlessCode } from '../workspace/paths'
import { Count } from './files/arguments'
import { defineReadingTool } from './files/file-tool'
import { requireFolder } from './files/inspect'
import { pageRoom } from './files/room'
import { withNotes } from './files/words'
import type { ToolContext } from './tool'

const DEFAULT_DEPTH = 2
const MAX_ENTRIES = 500
const MAX_CHARACTERS = 30_000
const MAX_READ_ENTRIES = 10_000
const UNREADABLE = ' (cannot be read)'

/** Listed, but opened only when they are the path asked for. */
const CLOSED_FOLDERS = new Set(
  '.git .hg .svn node_modules bower_components .venv venv site-packages __pycache__ .tox .gradle Pods vendor'.split(
    ' ',
  ),
)

interface Item {
  path: string
  depth: number
  /** What follows the path on its line. */
  suffix: string
  opens: boolean
  children: Item[]
}

export const listDirectoryTool = defineReadingTool({
  name: 'list_directory',
  description: 'List what is in a folder.',
  parameters: z.object({
    path: z.string().optional(),
    depth: Count.optional().describe(`Levels, default ${DEFAULT_DEPTH}`),
  }),
  everyday: true,
  title: ({ path }) => `List ${path || '.'}`,
  access: ({ path }) => ({ paths: [path || '.'] }),

  async read({ path = '.', depth = DEFAULT_DEPTH }, context) {
    const folder = await resolvePath(context.workspace, path)
    await requireFolder(folder, context)
    const root: Item = { path: folder.absolute, depth: 0, suffix: '', opens: true, children: [] }
    const whole = await fill(root, Math.max(depth, 1), context)
    const linesOf = (item: Item): string[] => [
      displayPath(context.workspace, item.path) + item.suffix,
      ...item.children.flatMap(linesOf),
    ]
    return {
      text: withNotes(root.children.flatMap(linesOf), [
        whole && root.children.length === 0 && 'The folder is empty.',
        !whole && 'There is more than fits in one list. List a subfolder, or use glob_find.',
      ]),
      summary: `Listed ${folder.display}`,
    }
  },
})

/** Goes level by level, so that one large folder cannot crowd out the top. False if it had to stop. */
async function fill(root: Item, depth: number, context: ToolContext): Promise<boolean> {
  const items = [root]
  let room = pageRoom(context, MAX_CHARACTERS)
  for (const item of items) {
    if (!item.opens || item.depth === depth) continue
    context.signal.throwIfAborted()
    const reading = entriesOf(item.path)
    const entries = await (item === root ? reading : unlessCode(reading, ['EACCES', 'EPERM', 'ENOENT']))
    if (!entries) {
      if ((room -= UNREADABLE.length) < 0) return false
      item.suffix += UNREADABLE
    }
    for (const entry of entries ?? []) {
      const path = join(item.path, entry.name)
      if (context.isOffLimits(path, root.path)) continue
      const child = { path, depth: item.depth + 1, children: [], ...(await describe(entry, path)) }
      room -= `${displayPath(context.workspace, path)}${child.suffix}\n`.length
      if (items.length > MAX_ENTRIES || room < 0) return false
      item.children.push(child)
      items.push(child)
    }
  }
  return true
}

async function entriesOf(folder: string): Promise<Dirent[]> {
  const entries: Dirent[] = []
  for await (const entry of await opendir(folder, { bufferSize: 256 })) {
    if (entries.push(entry) === MAX_READ_ENTRIES) break
  }
  const { compare } = new Intl.Collator('en', { numeric: true })
  return entries.sort((a, b) => Number(b.isDirectory()) - Number(a.isDirectory()) || compare(a.name, b.name))
}

async function describe(entry: Dirent, path: string): Promise<Pick<Item, 'suffix' | 'opens'>> {
  if (entry.isDirectory()) {
    return CLOSED_FOLDERS.has(entry.name)
      ? { suffix: '/ (not opened)', opens: false }
      : { suffix: '/', opens: true }
  }
  if (entry.isSymbolicLink()) {
    const target = await unlessCode(readlink(path), ['ENOENT', 'EINVAL', 'EACCES', 'EPERM'])
    return { suffix: target === undefined ? '' : ` -> ${target}`, opens: false }
  }
  return { suffix: entry.isFile() ? '' : ' (pipe, socket or device)', opens: false }
}
