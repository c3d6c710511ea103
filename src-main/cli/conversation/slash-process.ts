import type { Input } from '@shared/contract'
import { parseProcessCommand } from '@shared/process-command'
import type { ActiveProcess } from '@shared/processes'
import { LoomError } from '../../errors'
import { activeLines } from '../processes/process-text'
import { listLines, readListing } from '../processes/processes'
import { type Conversation, requireUsable } from './conversation'

const NONE = 'No process is active. /process list shows them, and /process use NAME chooses one.'

/** The lines to show, or a task to start. */
export type SlashReply = string[] | Input<'tasks.create'>

export async function slashProcess(conversation: Conversation, words: string): Promise<SlashReply> {
  const { service, workspace, choices } = conversation
  const command = parseProcessCommand(words)
  switch (command.type) {
    case 'mistake':
      throw new LoomError('invalid_input', command.message)
    case 'show':
      return describe(await conversation.activeProcess())
    case 'list': {
      const listing = await readListing(service, workspace, await conversation.activeProcess())
      return listLines(listing, '/process use NAME')
    }
    case 'use':
      return describe(await conversation.useProcess(command.process))
    case 'run': {
      const { name, source, chosen_by } = requireUsable(await conversation.activeProcess())
      if (name === null) throw new LoomError('invalid_input', NONE)
      // A task finds the folder's process by itself, but not the session's.
      const process = chosen_by === 'session' ? (source?.file ?? name) : undefined
      const { model, permission_mode } = choices
      return { goal: command.goal, workspace, process, model, permission_mode }
    }
  }
}

function describe(active: ActiveProcess): string[] {
  if (active.name === null) return [NONE]
  const next =
    active.problem === null ? ['/process run GOAL runs it as a task, and /process off ends it.'] : []
  return [...activeLines(active), ...next]
}
