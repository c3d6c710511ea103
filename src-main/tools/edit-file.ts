import { z } from 'zod'
import { Flag, PathArgument } from './files/arguments'
import { defineWritingTool } from './files/file-tool'
import { missing } from './files/inspect'
import { type Edit, replaceIn } from './files/replace'
import { pageRoom } from './files/room'
import { textChange } from './files/text-change'
import { openForWriting } from './files/text-file'
import { refusal } from './refusal'

const OneEdit = z.object({ old_string: z.string(), new_string: z.string(), replace_all: Flag.optional() })
const EditArguments = z
  .object({
    path: PathArgument,
    ...OneEdit.partial().shape,
    edits: z.array(OneEdit).optional().describe('Several edits instead, all or none'),
  })
  .meta({ examples: [{ path: 'some/path', old_string: 'old text', new_string: 'new text' }] })

export const editFileTool = defineWritingTool({
  name: 'edit_file',
  description:
    'Replace old_string with new_string in a file. Copy old_string exactly, without line numbers. ' +
    'It must match once, unless replace_all.',
  parameters: EditArguments,
  editsText: true,
  everyday: true,
  title: ({ path }) => `Edit ${path}`,
  access: ({ path }) => ({ paths: [path] }),

  async prepare(args, context) {
    const edits = editsOf(args)
    const file = await openForWriting(args.path, context)
    const creates = file.state.type === 'absent'
    if (creates && edits[0]?.old_string !== '') throw await missing(file, context)

    let { text } = file
    const notes: string[] = []
    for (const [index, edit] of edits.entries()) {
      context.signal.throwIfAborted()
      const which = edits.length > 1 ? `Edit ${index + 1} of ${edits.length}: ` : ''
      const result = await replaceIn(text, edit)
      if ('problem' in result) throw refusal(`${file.display} was not changed. ${which}${result.problem}`)
      if (result.note && result.text !== text) notes.push(which + result.note)
      text = result.text
    }
    if (file.knowledge.type === 'outdated') {
      notes.push('The file had changed since you last read it. Those changes are kept.')
    }
    const verb = creates ? 'Created' : 'Edited'
    return textChange(file, { text, verb, notes, knowledge: file.knowledge, room: pageRoom(context) })
  },
})

/** Some models fill every field, so an empty list, and strings that are empty or repeat the list, count as not given. */
function editsOf({ old_string, new_string, replace_all, edits }: z.infer<typeof EditArguments>): Edit[] {
  if (edits?.length) {
    const isInList = edits.some(
      (edit) =>
        edit.old_string === old_string &&
        edit.new_string === new_string &&
        !edit.replace_all === !replace_all,
    )
    if ((old_string || new_string) && !isInList)
      throw refusal('Give either old_string and new_string, or edits, not both.')
    return edits
  }
  if (old_string === undefined || new_string === undefined) {
    throw refusal('Give both old_string and new_string, or a list of edits.')
  }
  return [{ old_string, new_string, replace_all }]
}
