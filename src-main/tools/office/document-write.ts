import { z } from 'zod'
import { withEndingsOf } from '../../workspace/endings'
import { hashBytes } from '../../workspace/file-state'
import { headOf, toLf } from '../../workspace/lines'
import { PathArgument } from '../files/arguments'
import { defineWritingTool } from '../files/file-tool'
import { pageRoom } from '../files/room'
import { textChange } from '../files/text-change'
import { openForWriting } from '../files/text-file'
import { withNotes } from '../files/words'
import { refusal } from '../refusal'
import type { Action, ToolContext } from '../tool'
import { loadPictures } from './document/pictures'
import { isOpenElsewhere, type OfficeFile, openFile, requireRead, writeOf } from './office-file'

const MAX_CHARACTERS = 1_000_000
const CARD_CHARACTERS = 4000
const REPLACED = '(The whole existing document is replaced, with its formatting, images and comments.)\n'

export const documentWriteTool = defineWritingTool({
  name: 'document_write',
  description:
    'Write a Word .docx: the whole file from Markdown, with tables, footnotes and workspace images. Also .md.',
  parameters: z.object({ path: PathArgument, content: z.string().max(MAX_CHARACTERS) }),
  title: ({ path }) => `Write ${path}`,
  access: ({ path }) => ({ paths: [path] }),

  async prepare({ path, content }, context) {
    if (!/\.(docx|md|markdown)$/i.test(path)) throw refusal(`Give ${path} the ending .docx or .md.`)
    if (content.trim() === '') throw refusal('content is empty. Give the document as Markdown.')
    if (!/\.docx$/i.test(path)) return markdownAction(path, content, context)

    const file = await openFile(path, context)
    requireRead(file)
    if (await isOpenElsewhere(file)) {
      throw refusal(
        `${file.display} is open in another program. Ask the user to close it, or choose another path.`,
      )
    }
    return wordAction(file, toLf(content), toLf(content), context)
  },
})

async function markdownAction(path: string, content: string, context: ToolContext): Promise<Action> {
  const file = await openForWriting(path, context)
  requireRead(file)
  return textChange(file, {
    text: await withEndingsOf(file.text, content),
    verb: file.state.type === 'absent' ? 'Created' : 'Overwrote',
    notes: [],
    knowledge: { type: 'current' },
    room: pageRoom(context),
  })
}

/** `markdown` differs from `proposed` where the user changed it. */
async function wordAction(
  file: OfficeFile,
  proposed: string,
  markdown: string,
  context: ToolContext,
): Promise<Action> {
  const { absolute, display, state } = file
  const { pictures, notes } = await loadPictures(markdown, absolute, context)
  const write = await writeOf(file, await context.offload('office', 'toDocx', markdown, pictures), context)
  const summary = `${state.type === 'absent' ? 'Created' : 'Overwrote'} ${display}`
  const amended = markdown !== proposed
  return {
    preview: {
      type: 'edit',
      path: display,
      before: state.type === 'absent' ? null : REPLACED,
      after: markdown,
    },
    writes: [write],
    amend: (edited) => wordAction(file, proposed, toLf(edited), context),
    run: async () => ({
      text: withNotes(
        [`${summary}.`],
        [
          amended && 'The user changed your text before approving it. Read the file to see their version.',
          ...notes,
        ],
      ),
      summary,
      details: { type: 'document', markdown: headOf(markdown, CARD_CHARACTERS) },
      seen: amended ? [] : [{ path: absolute, hash: await hashBytes(write.after.bytes) }],
    }),
  }
}
