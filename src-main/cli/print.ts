import { EXIT } from './exit-codes'

/** Writes a command's answer, and gives its exit code. */
export function print(text: string): number {
  process.stdout.write(text)
  return EXIT.done
}

export function printJson(value: unknown): number {
  return print(`${JSON.stringify(value)}\n`)
}
