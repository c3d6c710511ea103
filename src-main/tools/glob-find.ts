import { lstat } from 'node:fs/promises'
import { join } from 'node:path'
import { z } from 'zod'
import { counted } from '@shared/words'
import { displayPath, resolvePath, unlessCode } from '../workspace/paths'
import { defineReadingTool } from './files/file-tool'
import { globFilter } from './files/glob'
import { requireFolder } from './files/inspect'
import { IGNORE_HINT, runRipgrep } from './files/ripgrep'
import { linesWithin, pageRoom } from './files/room'
import { withNotes } from './files/words'
import { refusal } from './refusal'

const MAX_FILES = 200
const BATCH_FILES = 256

interface DatedFile {
  path: string
  modified: number
}

export const globFindTool = defineReadingTool({
  name: 'glob_find',
  description: 'Find files by name. Skips ignored files.',
  parameters: z.object({
    pattern: z.string().min(1).describe('Such as *.md or src/**/*.ts'),
    path: z.string().optional(),
  }),
  everyday: true,
  title: ({ pattern, path }) => `Find ${pattern}${path ? ` in ${path}` : ''}`,
  access: ({ path }) => ({ paths: [path || '.'] }),

  async read({ pattern, path = '.' }, context) {
    const { workspace, signal } = context
    const root = await resolvePath(workspace, path)
    await requireFolder(root, context)
    const matches = globFilter(pattern, root.absolute, workspace)

    let newest: DatedFile[] = []
    let total = 0
    const batch: string[] = []
    const { rejection, warning } = await runRipgrep({
      args: ['--files'],
      folder: root.absolute,
      separator: '\0',
      signal,
      async take(record) {
        const file = join(root.absolute, record.toString())
        if (!matches(file) || context.isOffLimits(file, root.absolute)) return true
        total++
        if (batch.push(file) === BATCH_FILES) newest = await newestOf(newest, batch.splice(0))
        return true
      },
    })
    if (rejection) throw refusal(`The search failed: ${rejection}`)
    newest = await newestOf(newest, batch)
    const shown = linesWithin(
      newest.map((file) => displayPath(workspace, file.path)),
      pageRoom(context),
    )

    return {
      text: withNotes(shown, [
        total === 0 && `No files match. ${IGNORE_HINT}`,
        total > shown.length &&
          `The newest ${shown.length} of ${total} files. Narrow the pattern or the path.`,
        warning,
      ]),
      summary: `Found ${counted(total, 'file')} for ${pattern}`,
    }
  },
})

async function newestOf(known: DatedFile[], paths: string[]): Promise<DatedFile[]> {
  const dated = await Promise.all(
    paths.map(async (path) => {
      const stats = await unlessCode(lstat(path), ['ENOENT', 'ENOTDIR', 'EACCES', 'EPERM'])
      return { path, modified: stats?.mtimeMs ?? 0 }
    }),
  )
  return [...known, ...dated]
    .sort((a, b) => b.modified - a.modified || (a.path < b.path ? -1 : 1))
    .slice(0, MAX_FILES)
}
