import { extname, sep } from 'node:path'
import { z } from 'zod'
import { PathArgument } from './files/arguments'
import { withEndingsOf } from '../workspace/endings'
import { defineWritingTool } from './files/file-tool'
import { pageRoom } from './files/room'
import { textChange } from './files/text-change'
import { openForWriting } from './files/text-file'
import { refusal } from './refusal'

/** Text under one of these names is a file that no program opens. */
const OFFICE_TOOLS = new Map([
  ['.docx', 'document_write'],
  ['.xlsx', 'spreadsheet'],
])

export const writeFileTool = defineWritingTool({
  name: 'write_file',
  description: 'Create a text file and its folders, or overwrite it. For changes, use edit_file.',
  parameters: z.object({ path: PathArgument, content: z.string() }),
  editsText: true,
  everyday: true,
  title: ({ path }) => `Write ${path}`,
  access: ({ path }) => ({ paths: [path] }),

  async prepare({ path, content }, context) {
    if (path.endsWith('/') || path.endsWith(sep)) {
      throw refusal(`${path} names a folder. Give the path of a file; its folders are made as needed.`)
    }
    const better = OFFICE_TOOLS.get(extname(path).toLowerCase())
    if (better) throw refusal(`${path} cannot be written as plain text. Use the ${better} tool.`)
    const file = await openForWriting(path, context)
    const text = await withEndingsOf(file.text, file.encoding.bom ? content.replace(/^\ufeff/, '') : content)
    const differs = text !== file.text
    if (differs && file.knowledge.type === 'outdated') {
      throw refusal(
        `${file.display} has changed since you last read all of it, so it was not overwritten. ` +
          `Read it again, from offset=${file.knowledge.firstUnseenLine} to its end, and keep those changes. ` +
          'For a long file, or one with lines too long to show, use edit_file.',
      )
    }

    const notes = []
    if (differs && file.knowledge.type === 'unread' && file.text !== '') {
      notes.push('The file already existed and you had not read it. Its old content was replaced.')
    }
    if (!differs && text !== content && content.includes('\r')) {
      notes.push("A file's line endings are kept. Use a shell command to convert them.")
    }
    const verb = file.state.type === 'absent' ? 'Created' : 'Overwrote'
    return textChange(file, { text, verb, notes, knowledge: { type: 'current' }, room: pageRoom(context) })
  },
})
