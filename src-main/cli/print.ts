import { EXIT } from './exit-codes'
import { linesText, printable } from './terminal-text'

/** Writes a command's answer, and gives its exit code. */
export function print(text: string): number {
  process.stdout.write(text)
  return EXIT.done
}

export function printLines(lines: string[]): number {
  return print(linesText(lines))
}

export function printJson(value: unknown): number {
  return print(`${JSON.stringify(value)}\n`)
}

export function warn(text: string): void {
  process.stderr.write(`loom: ${printable(text)}\n`)
}
