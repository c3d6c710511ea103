import { createInterface } from 'node:readline/promises'

/** Anything but a yes is a no, also the end of the input. */
export function confirm(question: string, interrupted: AbortSignal): Promise<boolean> {
  process.stdout.write(`${question} y = yes, n = no: `)
  const input = createInterface({ input: process.stdin, terminal: false, signal: interrupted })
  return new Promise<boolean>((resolve) => {
    input.once('line', (line) => resolve(/^y(es)?$/i.test(line.trim()))).once('close', () => resolve(false))
  }).finally(() => input.close())
}

export function personIsThere(): boolean {
  return process.stdin.isTTY && process.stdout.isTTY
}
