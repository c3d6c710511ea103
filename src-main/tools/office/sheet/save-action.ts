import { hashBytes } from '../../../workspace/file-state'
import { seenAfterWrite } from '../../files/knowledge'
import { linesWithin, pageRoom } from '../../files/room'
import { textChange } from '../../files/text-change'
import { withNotes } from '../../files/words'
import type { Action, ToolContext, ToolOutput } from '../../tool'
import { copyOf, isOpenElsewhere, type OfficeFile, writeOf } from '../office-file'
import type { Revision } from './revision'

/** The model hears the first changes only, as a check. */
const ECHOED_LINES = 12

export async function saveAction(
  original: OfficeFile,
  revision: Revision,
  context: ToolContext,
): Promise<Action> {
  const { texts, details, did } = revision
  const isOpen = await isOpenElsewhere(original)
  const why =
    revision.copyBecause ??
    (isOpen ? 'it is open in another program, whose next save would undo the change' : undefined)
  const file = why ? await copyOf(original, context) : original
  const copyNote = why
    ? [`${original.display} stays as it is, as ${why}. The change goes into the copy ${file.display}.`]
    : []
  const write = await writeOf(file, revision.bytes, context)
  const notes = [
    ...copyNote,
    ...(why ? ['Tell the user, and make further changes to the copy.'] : []),
    ...revision.notes,
  ]

  async function run(): Promise<ToolOutput> {
    const hash = seenAfterWrite(file.knowledge, await hashBytes(write.after.bytes))
    const echoed = revision.lines.filter((line) => !notes.includes(line))
    const room = pageRoom(context) - notes.join('').length
    const lines = linesWithin(echoed.slice(0, ECHOED_LINES), room)
    return {
      text: withNotes(
        [`${did} ${file.display}.`, ...lines, ...(lines.length < echoed.length ? ['…'] : [])],
        notes,
      ),
      summary: `${did} ${file.display}`,
      details,
      seen: hash === undefined ? [] : [{ path: file.absolute, hash }],
    }
  }

  if (!texts || why)
    return { preview: { type: 'list', lines: [...copyNote, ...revision.lines] }, writes: [write], run }
  const change = await textChange(
    { ...file, text: texts.before, encoding: texts.encoding },
    {
      text: texts.after,
      verb: file.state.type === 'file' ? 'Edited' : 'Created',
      notes,
      knowledge: file.knowledge,
      room: pageRoom(context),
    },
  )
  // `amend` keeps its own result, which tells the model what the user changed.
  return { ...change, run }
}
