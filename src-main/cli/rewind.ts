import type { UndoResult } from '@shared/changes'
import { counted } from '@shared/words'
import { LoomError } from '../errors'
import { EXIT } from './exit-codes'
import type { UndoOptions } from './history'
import { print, printJson } from './print'
import { openerOf, withSession } from './sessions'
import { oneLine } from './terminal-text'

export interface RewindOptions extends Pick<UndoOptions, 'workspace' | 'json' | 'keep' | 'restore'> {
  turn: number
  files?: boolean
  conversation?: boolean
}

/** The files go first, since a conflict there must leave the conversation as it is. */
export function rewindSession(session_id: string, options: RewindOptions): Promise<number> {
  const { turn, json } = options
  const both = options.files === options.conversation
  const resolutions = (['keep', 'restore'] as const).flatMap((choice) =>
    (options[choice] ?? []).map((path) => ({ path, choice })),
  )
  return withSession(session_id, options, async (service, session) => {
    if (session.status === 'elsewhere') {
      throw new LoomError('busy', 'Another Loom is working in this session. Stop it there, then rewind it.')
    }
    const seq = await openerOf(service, session, turn)
    const files =
      both || options.files
        ? await service.call('changes.undo', { session_id, since: seq, resolutions })
        : null
    const conflicted = files?.status === 'conflict'
    if (conflicted) process.stderr.write(asLines(conflictLines(files)))
    else if (files && !json) print(asLines(undoneLines(files)))

    const rewinds = !conflicted && (both || options.conversation)
    const message = rewinds ? await service.call('sessions.rewind', { session_id, message: seq }) : null
    if (json) printJson({ id: session_id, files, message })
    else if (message) print(`The conversation is back before turn ${turn}. The old branch is kept.\n`)
    return conflicted ? EXIT.conflict : EXIT.done
  })
}

function conflictLines({ conflicts }: UndoResult): string[] {
  return [
    'Nothing was rewound, because of conflicts:',
    ...conflicts.map(({ path, reason }) => `  ${path}: ${reason}`),
    'Run it again with --keep PATH or --restore PATH for each, or with --conversation.',
  ]
}

function undoneLines({ changes, uncertain, not_covered }: UndoResult): string[] {
  return [
    changes.length === 0 ? 'There is nothing to undo.' : `Undid ${counted(changes.length, 'change')}.`,
    ...uncertain.map((path) => `${path} stays, since its change may not be the model's.`),
    ...not_covered,
  ]
}

function asLines(lines: string[]): string {
  return lines.map((line) => `${oneLine(line)}\n`).join('')
}
