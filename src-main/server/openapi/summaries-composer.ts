import type { composerOperations } from '@shared/composer'

export const COMPOSER_SUMMARIES: Record<keyof typeof composerOperations, string> = {
  'drafts.list': 'List what was typed and not sent',
  'drafts.save': 'Store the draft of a session, or of a workspace',
  'inbox.edit': 'Change the text of a message that waits for the next step',
  'inbox.withdraw': 'Take back a message that waits for the next step',
  'composer.history': 'List the texts that were sent in a workspace',
  'composer.locate': 'Find how a message would mention a path',
  'composer.read_file': 'Read a file as text, for a message to bring',
}
