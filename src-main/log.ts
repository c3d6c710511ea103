import { appendFile, mkdir } from 'node:fs/promises'
import { join } from 'node:path'
import { inspect } from 'node:util'
import { messageOf, toLoomError, troubleWriting } from './errors'
import { hideKeys } from './known-keys'

export interface Log {
  /** For a fault that is Loom's own, or that has no caller to go back to. */
  error(context: string, error: unknown): void
  flush(): Promise<void>
}

/** Stacks only: other fields of an error may hold a request, and with it a key. */
function stacksOf(error: unknown): string {
  if (!(error instanceof Error)) return inspect(error)
  const stack = error.stack ?? error.message
  return error.cause instanceof Error ? `${stack}\nCaused by: ${stacksOf(error.cause)}` : stack
}

export function openLog(home: string): Log {
  const folder = join(home, 'logs')
  let written = Promise.resolve()
  return {
    error(context, error) {
      const entry = hideKeys(`${new Date().toISOString()} ${context}\n${stacksOf(error)}\n`)
      process.stderr.write(hideKeys(`loom: ${context}: ${toLoomError(error).message}\n`))
      written = written
        .then(() => mkdir(folder, { recursive: true, mode: 0o700 }))
        .then(() => appendFile(join(folder, 'loom.log'), entry, { mode: 0o600 }))
        .catch(
          (failure: unknown) =>
            void process.stderr.write(
              `loom: Cannot log in ${folder}: ${troubleWriting(failure) ?? messageOf(failure)}\n`,
            ),
        )
    },
    flush: () => written,
  }
}
