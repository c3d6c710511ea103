import { z } from 'zod'
import { diffText } from '../../workspace/diff'
import { Count, PathArgument } from '../files/arguments'
import { defineWritingTool } from '../files/file-tool'
import { missing } from '../files/inspect'
import { pageRoom } from '../files/room'
import { textChange } from '../files/text-change'
import { openForWriting } from '../files/text-file'
import { refusal } from '../refusal'
import { asSeen, knownCells } from './notebook/known-cells'

const DONE = { replace: 'Replaced', insert: 'Inserted', delete: 'Deleted' }

export const notebookEditTool = defineWritingTool({
  name: 'notebook_edit',
  description:
    'Edit a Jupyter notebook: replace, insert or delete one cell. ' +
    'insert goes after the given cell (0: at the top; none: at the end), and creates a missing notebook.',
  parameters: z.object({
    path: PathArgument,
    action: z.enum(['replace', 'insert', 'delete']),
    cell: Count.optional().describe('Number, from 1'),
    cell_id: z.coerce.string().optional().describe('Instead of cell'),
    source: z.string().optional().describe("The cell's whole text"),
    cell_type: z.enum(['code', 'markdown', 'raw']).optional(),
  }),
  title: ({ path }) => `Edit ${path}`,
  access: ({ path }) => ({ paths: [path] }),

  async prepare({ path, ...edit }, context) {
    if (!/\.ipynb$/i.test(path))
      throw refusal(`${path} is not a notebook (.ipynb). Use edit_file for other files.`)
    const file = await openForWriting(path, context)
    const { absolute, display, knowledge } = file
    const creates = file.state.type === 'absent'
    if (creates && edit.action !== 'insert') throw await missing(file, context)

    const known = knowledge.type === 'outdated' ? ((await knownCells(absolute, context)) ?? []) : undefined
    const { text, before, after, ...edited } = await context.offload(
      'documents',
      'editCells',
      file.text,
      edit,
      known,
    )
    const change = await textChange(file, {
      text,
      verb: 'Edited',
      notes: [],
      knowledge,
      room: pageRoom(context),
    })
    if (text === file.text) return { writes: [], run: change.run }

    return {
      preview: { type: 'edit', path: display, before: creates ? null : before, after },
      writes: change.writes,
      async run(clearance) {
        const { seen = [] } = await change.run(clearance)
        const summary = creates
          ? `Created ${display}`
          : `${DONE[edit.action]} cell ${edited.number} of ${display}`
        const unread = knowledge.type === 'unread' && edit.action !== 'insert' ? ['You had not read it.'] : []
        return {
          text: [creates ? `${summary} with cell 1.` : `${summary}.`, ...unread, ...edited.notes].join(' '),
          summary,
          details: { type: 'diff', path: display, diff: await diffText(before, after) },
          seen: [...seen, asSeen(absolute, edited.known)],
        }
      },
    }
  },
})
