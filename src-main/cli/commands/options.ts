import { InvalidArgumentError } from 'commander'
import { Rule } from '@shared/permissions'

export const ONLY_IN = 'refuse a session of any other folder'
export const IN_FOLDER = "also heed this folder's own settings (default: the current one)"

export function wholeNumber(text: string): number {
  if (!/^\d{1,15}$/.test(text)) throw new InvalidArgumentError('Expected a whole number.')
  return Number(text)
}

export function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value]
}

export function collectRule(value: string, earlier: string[] = []): string[] {
  const { error } = Rule.safeParse(value)
  if (error) throw new InvalidArgumentError(`${error.issues[0]?.message}.`)
  return collect(value, earlier)
}

/** Each command is loaded when it is used, and resolves to the exit code. */
export async function exitWith(command: Promise<number>): Promise<void> {
  process.exitCode = await command
}
