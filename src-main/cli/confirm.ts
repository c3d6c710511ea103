import { createInterface } from 'node:readline/promises'

export const YES = /^y(es)?$/i

/** Anything but a yes is a no, also the end of the input. */
export async function confirm(question: string, interrupted: AbortSignal): Promise<boolean> {
  return YES.test(await ask(`${question} y = yes, n = no: `, interrupted))
}

/** Empty at the end of the input. */
export function ask(prompt: string, interrupted: AbortSignal): Promise<string> {
  process.stdout.write(prompt)
  const input = createInterface({ input: process.stdin, terminal: false, signal: interrupted })
  return new Promise<string>((resolve) => {
    input.once('line', (line) => resolve(line.trim())).once('close', () => resolve(''))
  }).finally(() => input.close())
}

export function personIsThere(): boolean {
  return process.stdin.isTTY && process.stdout.isTTY
}
