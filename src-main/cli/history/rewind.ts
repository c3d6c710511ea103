import { LoomError } from '../../errors'
import { requireConversation } from '../../service/history/kinds'
import type { ListOptions } from '../commands/options'
import { EXIT } from '../exit-codes'
import { print, printJson } from '../print'
import { withSession } from '../with-session'
import { openerOf } from './sessions'
import { choicesOf, reportUndo, type UndoChoices } from './undo-report'

export interface RewindOptions extends ListOptions, UndoChoices {
  turn: number
  files?: boolean
  conversation?: boolean
}

/** The files go first, since a conflict there must leave the conversation as it is. */
export function rewindSession(session_id: string, options: RewindOptions): Promise<number> {
  const { turn, json } = options
  const both = options.files === options.conversation
  return withSession(session_id, options, async (service, session) => {
    requireConversation(session, 'rewound')
    if (session.status === 'elsewhere') {
      throw new LoomError('busy', 'Another Loom is working in this session. Stop it there, then rewind it.')
    }
    const seq = await openerOf(service, session, turn)
    const files =
      both || options.files
        ? await service.call('changes.undo', { session_id, since: seq, ...choicesOf(options) })
        : null
    const exitCode = files ? reportUndo('undo', files, options) : EXIT.done

    const rewinds = exitCode === EXIT.done && (both || options.conversation)
    const message = rewinds ? await service.call('sessions.rewind', { session_id, message: seq }) : null
    if (json) printJson({ id: session_id, files, message })
    else if (message) print(`The conversation is back before turn ${turn}. The old branch is kept.\n`)
    return exitCode
  })
}
