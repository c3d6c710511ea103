import { answersTo, commandCallIn, type CommandList, type SlashCommand, usageOf } from '@shared/commands'
import { PROCESS_COMMANDS } from '@shared/process-command'

export interface Hint {
  usage: string
  does: string
  /** What choosing it puts in the box. Missing where that is there already. */
  completion?: string
}

const BUILT_IN: readonly Hint[] = [
  { usage: '/compact', does: 'Summarise the conversation to make room. Words after it say what to keep' },
  { usage: '/learned', does: 'Show what Loom has learned from you' },
  ...PROCESS_COMMANDS,
]

/** The usage without the capitals that stand for the user's own words. */
export function stemOf(usage: string): string {
  return usage.replace(/[A-Z_]+$/, '')
}

/** The commands that the text may become, or else the one that it is. */
export function slashCommandsFor(text: string, custom: readonly SlashCommand[] = []): Hint[] {
  if (!text.startsWith('/')) return []
  const typed = text.slice(0, 200).toLowerCase().replace(/\s+/g, ' ')
  const isBegun = ({ name, aliases }: SlashCommand): boolean =>
    [name, ...aliases].some((each) => `/${each}`.startsWith(typed))
  const begun = [
    ...BUILT_IN.filter(({ usage }) => stemOf(usage).startsWith(typed)).map((hint) => ({
      ...hint,
      completion: `${stemOf(hint.usage).trim()} `,
    })),
    ...custom.filter(isBegun).map((command) => ({ ...hintOf(command), completion: `/${command.name} ` })),
  ]
  if (begun.length > 0)
    return begun.map((hint) => (hint.completion === typed ? { ...hint, completion: undefined } : hint))
  const name = commandCallIn(text)?.name ?? ''
  return [
    ...BUILT_IN.filter(({ usage }) => typed.startsWith(`${stemOf(usage).trim()} `)).slice(-1),
    ...custom.filter((command) => answersTo(command, name)).map(hintOf),
  ]
}

/** Why a file is not the command that the text may become. */
export function problemsFor(text: string, problems: CommandList['problems'] = []): string[] {
  const [, begun, after] = /^\/(\S*)(\s?)/.exec(text.slice(0, 200).toLowerCase()) ?? []
  if (begun === undefined) return []
  return problems
    .filter(({ name }) => (after ? name === begun : name.startsWith(begun)))
    .map(({ message }) => message)
}

function hintOf(command: SlashCommand): Hint {
  return { usage: usageOf(command), does: command.description }
}
