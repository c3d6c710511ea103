import { PermissionMode } from '@shared/permissions'
import { LoomError } from '../errors'
import type { Conversation } from './conversation'

const HELP = [
  'Type while Loom works, and the model reads it at its next step. Esc or Ctrl+C stops the turn.',
  `/mode ${PermissionMode.options.join('|')}   what may run unasked`,
  '/model NAME   switch the model',
  '/exit         leave (also Ctrl+D)',
]

type SlashCommand = (conversation: Conversation, argument: string) => Promise<string[]>

const COMMANDS: Record<string, SlashCommand> = {
  '/help': () => Promise.resolve(HELP),
  async '/mode'(conversation, argument) {
    const mode = PermissionMode.safeParse(argument).data
    if (argument && !mode)
      throw new LoomError('invalid_input', `The modes are ${PermissionMode.options.join(', ')}.`)
    await conversation.choose({ permission_mode: mode })
    return [`The mode is ${conversation.choices.permission_mode}.`]
  },
  async '/model'(conversation, argument) {
    await conversation.choose({ model: argument || undefined })
    return [`The model is ${conversation.choices.model}.`]
  },
}

/** The lines to show, or undefined where the text is a message, such as one that starts with a path. */
export async function runSlashCommand(
  conversation: Conversation,
  text: string,
  { answering }: { answering: boolean },
): Promise<string[] | undefined> {
  const [, name = '', argument = ''] = /^(\/[a-z]+)(?: +(.*))?$/.exec(text.trim()) ?? []
  const command = COMMANDS[name]
  if (command) return command(conversation, argument)
  return name && !argument && !answering ? [`There is no command ${name}. /help lists them.`] : undefined
}
