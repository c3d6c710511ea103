import { z } from 'zod'
import { operation, Path } from './operation'
import { PageQuery } from './page'

/** Of the window and of the terminal. No file takes one of these names, so a name means the same everywhere. */
export const BUILT_IN_COMMANDS: readonly string[] = [
  'compact',
  'context',
  'exit',
  'help',
  'learned',
  'mode',
  'model',
  'new',
  'process',
  'quit',
  'resume',
  'thinking',
]

export const SlashCommand = z.object({
  /** Without the slash, in small letters. A file in a subfolder is `folder:name`. */
  name: z.string(),
  /** Other names that it answers to. */
  aliases: z.array(z.string()),
  description: z.string(),
  argument_hint: z.string().optional(),
  kind: z.enum(['command', 'skill']),
  /** Its file: relative with `/` in the workspace, else absolute. */
  source: z.string(),
})
export type SlashCommand = z.infer<typeof SlashCommand>

/** A file that is broken, or whose name is taken. */
export const CommandProblem = z.object({ name: z.string(), message: z.string() })
export type CommandProblem = z.infer<typeof CommandProblem>

export const CommandList = z.object({
  items: z.array(SlashCommand),
  next_cursor: z.string().nullable(),
  /** All of them, with each page. */
  problems: z.array(CommandProblem),
})
export type CommandList = z.infer<typeof CommandList>

/** The name and the arguments of a text that has the form of a command. There may be none of that name. */
export function commandCallIn(text: string): { name: string; args: string } | undefined {
  const trimmed = text.trim()
  const [call, name] = /^\/([^\s/]\S{0,199})(?=\s|$)/.exec(trimmed) ?? []
  if (call === undefined || name === undefined) return undefined
  return { name: name.normalize('NFC').toLowerCase(), args: trimmed.slice(call.length).trim() }
}

export function answersTo(command: Pick<SlashCommand, 'name' | 'aliases'>, name: string): boolean {
  return command.name === name || command.aliases.includes(name)
}

export function usageOf({ name, argument_hint }: SlashCommand): string {
  return argument_hint ? `/${name} ${argument_hint}` : `/${name}`
}

export const commandOperations = {
  /**
   * The commands that files and skills make, by name, as they are now. To use one, send `/name arguments` as a message.
   * Without a workspace, only the user's own.
   */
  'commands.list': operation('GET /commands', PageQuery.extend({ workspace: Path.optional() }), CommandList),
}
