import { codeBlock } from '@shared/code-block'
import { commandCallIn } from '@shared/commands'
import { MAX_MESSAGE_CHARS, type UserBody } from '@shared/messages'
import { keptBack, type Reader, readMentioned } from '../../agent/instructions'
import { findCommand } from '../../commands/catalog'
import { fillTemplate } from '../../commands/template'
import { LoomError } from '../../errors'
import { estimateTokens } from '../../models/tokens'
import type { Engine } from '../engine'

export const MAX_ATTACHED = 20
/** Of the model's context, for all the files of one command or message. */
export const ATTACHED_SHARE = 0.2
const RUN_FIRST =
  '[Loom] The text above wants the output of these commands. None has run yet. First run each with shell_execute, and then go on.'

/** The one place where `/name arguments` becomes what the model gets. Any other message stays as it is. */
export async function withCommand(engine: Engine, reader: Reader, message: UserBody): Promise<UserBody> {
  const call = commandCallIn(message.text)
  const command = call && (await findCommand({ home: engine.home, workspace: reader.workspace }, call.name))
  if (!call || !command) return message
  const { name, source } = command
  if (keptBack(await reader.policy(), true)(command.path))
    throw new LoomError(
      'blocked',
      `/${name} is not sent: a permission rule keeps the model from reading ${source}.`,
    )
  const filled = fillTemplate(command.template, call.args, MAX_MESSAGE_CHARS)
  if (!filled)
    throw new LoomError(
      'invalid_input',
      `With these arguments, /${name} is too long for a message. Save them as a file and name that.`,
    )
  const commands = filled.commands.map((each, index) => `Command ${index + 1}:\n${codeBlock(each)}`)
  const sent = [
    filled.text,
    ...(await attachments(reader, filled.paths)),
    ...(commands.length > 0 ? [RUN_FIRST, ...commands] : []),
  ].join('\n\n')
  // Such as a template of one placeholder, with no arguments. A provider would refuse it.
  if (sent.trim() === '') throw new LoomError('invalid_input', `/${name} needs words after it.`)
  return { ...message, command: { name, source, sent } }
}

async function attachments(reader: Reader, paths: string[]): Promise<string[]> {
  const parts: string[] = []
  let tokens = 0
  for (const path of [...new Set(paths)].slice(0, MAX_ATTACHED)) {
    const file = await readMentioned(reader, path)
    if (!file) continue
    const size = 'text' in file ? estimateTokens(file.text) : 0
    if ('problem' in file) {
      parts.push(`[Loom] ${path} is not attached: ${file.problem}`)
    } else if (tokens + size > (await reader.window()) * ATTACHED_SHARE) {
      parts.push(`[Loom] ${path} is too long to attach. Read what you need of it with read_file.`)
    } else {
      tokens += size
      parts.push(`[Loom] The file ${path} holds:\n${codeBlock(file.text)}`)
    }
  }
  return parts
}
