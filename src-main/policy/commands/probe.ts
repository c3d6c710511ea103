import { execFile } from 'node:child_process'

const TIME_LIMIT_MS = 4000
const MAX_BYTES = 32 * 1024 * 1024

/** Asks a program a question. Undefined where it gives no full answer, and the caller must assume the worst. */
export function probe(
  program: string,
  args: string[],
  cwd: string,
  env: NodeJS.ProcessEnv,
): Promise<string | undefined> {
  if ([cwd, ...args].some((text) => text.includes('\0') || text.length > 30_000))
    return Promise.resolve(undefined)
  return new Promise((done) => {
    const options = { cwd, env, timeout: TIME_LIMIT_MS, maxBuffer: MAX_BYTES, windowsHide: true }
    // With code 1, these programs say that they found nothing, or a difference.
    execFile(program, args, options, (error, output) =>
      done(!error || error.code === 1 ? output : undefined),
    ).stdin?.end()
  })
}
