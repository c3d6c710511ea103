import { type Command, InvalidArgumentError, Option } from 'commander'
import { PermissionMode, Rule } from '@shared/permissions'

export const ONLY_IN = 'refuse a session of any other folder'
export const IN_FOLDER = "also heed this folder's own settings (default: the current one)"

export function wholeNumber(text: string): number {
  if (!/^\d{1,15}$/.test(text)) throw new InvalidArgumentError('Expected a whole number.')
  return Number(text)
}

export function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value]
}

export function filled(value: string): string {
  if (value.trim() === '') throw new InvalidArgumentError('It is empty.')
  return value
}

function collectRule(value: string, earlier: string[] = []): string[] {
  const { error } = Rule.safeParse(value)
  if (error) throw new InvalidArgumentError(`${error.issues[0]?.message}.`)
  return collect(value, earlier)
}

export interface ListOptions {
  workspace?: string
  json?: boolean
}

export interface WorkOptions extends ListOptions {
  model?: string
  process?: string
  permissionMode?: PermissionMode
  allow?: string[]
  deny?: string[]
}

/** For the commands that set a model to work. */
export function withWorkOptions(command: Command): Command {
  return withChoices(command).option('--json', 'print one event a line; never asks')
}

/** Where and how a model works, and what it may do. */
export function withChoices(command: Command): Command {
  return command
    .option('-w, --workspace <dir>', 'the folder to work in (default: the current one)')
    .option('--model <name>', 'a model from config.yaml')
    .option('--process <name-or-path>', 'the process to work with, or "off" for none', filled)
    .addOption(new Option('--permission-mode <mode>', 'what may run unasked').choices(PermissionMode.options))
    .option('--allow <rule>', 'allow calls for this run, such as "shell_execute(npm test*)"', collectRule)
    .option('--deny <rule>', 'deny calls for this run', collectRule)
}

export function withFolderOptions(command: Command): Command {
  return command.option('-w, --workspace <dir>', IN_FOLDER).option('--json', 'print JSON')
}

/** Each command is loaded when it is used, and resolves to the exit code. */
export async function exitWith(command: Promise<number>): Promise<void> {
  process.exitCode = await command
}

/** For the commands that take changes back. */
export function withUndoChoices(command: Command): Command {
  return command
    .option('--include-uncertain', 'also take changes that may be your own')
    .option('--keep <path>', 'leave this file as it is', collect)
    .option('--restore <path>', 'settle a conflict in this file against the later edit', collect)
}
