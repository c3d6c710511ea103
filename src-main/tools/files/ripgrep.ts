import { spawn } from 'node:child_process'
import { constants } from 'node:fs'
import { access } from 'node:fs/promises'
import { Readable } from 'node:stream'
import { LoomError, messageOf } from '../../errors'
import { ripgrepPath } from '../../ripgrep-path'
import { Pacer } from '../../workspace/pacer'
import { rootAbove } from '../../workspace/places'

const TIME_LIMIT_SECONDS = 60
const MAX_ERROR_CHARACTERS = 2000

export const IGNORE_HINT = 'Ignored files are left out, unless path points into their folder.'

export interface RipgrepRun {
  args: string[]
  folder: string
  /** Standard input, in pieces. */
  input?: string[]
  /** The byte that ends each record of the output. */
  separator: '\n' | '\0'
  signal: AbortSignal
  /** Returns false once it has enough. */
  take(record: Buffer): Promise<boolean> | boolean
}

export interface RipgrepEnd {
  /** Why ripgrep would not start, such as a bad pattern. */
  rejection?: string
  /** Why the answer may not be whole. */
  warning?: string
}

/** Walks with hidden files, without `.git`, by the ignore files and not by the user's ripgrep settings. */
export async function runRipgrep(run: RipgrepRun): Promise<RipgrepEnd> {
  const { args, folder, input = [], separator, signal, take } = run
  await access(folder, constants.X_OK)
  // Inside a repository, this flag would bring in ignore files from above its root, which git does not use.
  const ignoring = (await rootAbove(folder)) ? [] : ['--no-require-git']
  const common = ['--no-config', '--no-messages', '--hidden', '--glob=!.git', '--null', ...ignoring]
  const program = await ripgrepPath().catch((error: unknown) => Promise.reject(cannotStart(error)))
  signal.throwIfAborted()
  const child = spawn(program, [...common, ...args], {
    cwd: folder,
    windowsHide: true,
  })
  // The pipe breaks when ripgrep ends early, and its end says why.
  Readable.from(input).pipe(child.stdin.on('error', () => undefined))
  let errors = ''
  child.stderr.setEncoding('utf8').on('data', (text: string) => {
    errors = (errors + text).slice(0, MAX_ERROR_CHARACTERS)
  })
  const ended = new Promise<number | null | Error>((resolve) =>
    child.on('error', resolve).on('close', resolve),
  )
  const stop = (): void => void child.kill()
  const timer = setTimeout(stop, TIME_LIMIT_SECONDS * 1000)
  signal.addEventListener('abort', stop)

  const pacer = new Pacer()
  try {
    for await (const record of recordsOf(child.stdout, separator)) {
      if (pacer.due) await pacer.rest()
      signal.throwIfAborted()
      if (!(await take(record))) return {}
    }
    const end = await ended
    signal.throwIfAborted()
    if (end instanceof Error) throw cannotStart(end)
    if (child.killed) return { warning: `Stopped after ${TIME_LIMIT_SECONDS} seconds. Give a narrower path.` }
    if (end === null) return { warning: 'ripgrep was ended before it had finished.' }
    if (end !== 2) return {}
    return errors
      ? { rejection: errors.replace(/^rg: /, '').trim() }
      : { warning: 'Some files could not be searched.' }
  } finally {
    clearTimeout(timer)
    signal.removeEventListener('abort', stop)
    stop()
    await ended
  }
}

async function* recordsOf(stream: AsyncIterable<Buffer>, separator: string): AsyncGenerator<Buffer> {
  let rest: Buffer = Buffer.alloc(0)
  for await (const chunk of stream) {
    rest = Buffer.concat([rest, chunk])
    for (let end = rest.indexOf(separator); end !== -1; end = rest.indexOf(separator)) {
      yield rest.subarray(0, end)
      rest = rest.subarray(end + 1)
    }
  }
}

function cannotStart(cause: unknown): LoomError {
  return new LoomError('tool_failed', `ripgrep could not be started: ${messageOf(cause)}`, { cause })
}
