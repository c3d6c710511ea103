import { PROCESS_COMMANDS } from '@shared/process-command'

export interface SlashCommand {
  usage: string
  does: string
}

const SLASH_COMMANDS: readonly SlashCommand[] = [
  { usage: '/compact', does: 'Summarise the conversation to make room. Words after it say what to keep' },
  { usage: '/learned', does: 'Show what Loom has learned from you' },
  ...PROCESS_COMMANDS,
]

/** The usage without the capitals that stand for the user's own words. */
export function stemOf(usage: string): string {
  return usage.replace(/[A-Z_]+$/, '')
}

/** The commands that the text may become, or else the one that it is. */
export function slashCommandsFor(text: string): SlashCommand[] {
  if (!text.startsWith('/')) return []
  const typed = text.slice(0, 40).toLowerCase().replace(/\s+/g, ' ')
  const begun = SLASH_COMMANDS.filter(({ usage }) => stemOf(usage).startsWith(typed))
  if (begun.length > 0) return begun
  return SLASH_COMMANDS.filter(({ usage }) => typed.startsWith(`${stemOf(usage).trim()} `)).slice(-1)
}
