import { z } from 'zod'
import { ABSENT } from '../workspace/file-state'
import { displayPath, resolvePath } from '../workspace/paths'
import { PathArgument } from './files/arguments'
import { defineWritingTool } from './files/file-tool'
import { describeTree, readTree, treePreview } from './files/tree'

export const deleteFileTool = defineWritingTool({
  name: 'delete_file',
  description: 'Delete a file, or a folder with all that it holds.',
  parameters: z.object({ path: PathArgument }),
  everyday: true,
  title: ({ path }) => `Delete ${path}`,
  access: ({ path }) => ({ paths: [path], followLinks: false }),

  async prepare(args, context) {
    const { workspace } = context
    const root = await resolvePath(workspace, args.path, { followLinks: false })
    const entries = await readTree(root, context)
    const what = root.display + describeTree(entries)
    return {
      preview: treePreview(`Delete ${what}`, entries, (path) => `Delete ${displayPath(workspace, path)}`),
      writes: entries.toReversed().map(({ path, state }) => ({ path, before: state, after: ABSENT })),
      run: async () => ({ text: `Deleted ${what}.`, summary: `Deleted ${root.display}` }),
    }
  },
})
