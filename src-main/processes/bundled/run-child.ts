import { type ChildProcess, spawn } from 'node:child_process'
import { randomBytes } from 'node:crypto'
import { createRequire } from 'node:module'
import { sizeInWords } from '@shared/words'
import { hideKeys } from '../../known-keys'
import { commandEnvironment, loginEnvironment } from '../../shell/environment'
import { KEEPER_MARK } from '../../shell/keepers'
import { newest } from '../../shell/live-output'
import { ProcessTree, signalProcess } from '../../shell/process-tree'
import { killTree } from '../../shell/windows-job'
import { within } from '../../time-limit'
import { untilAborted } from '../../until-aborted'
import { Answer, type Order } from './child/protocol'
import { wordingOf } from './child/results'
import { serve } from './child/serve'
import { sourcesOf } from './child/sources'
import { watch } from './child/watch'

const PARTS = Object.entries({ sourcesOf, wordingOf, watch }).map(
  ([name, part]) => `${name}: ${part.toString()}`,
)
const PROGRAM = `(${serve.toString()})({ need: require, load: (url) => import(url), ${PARTS.join(', ')} })`

const MAX_MEMORY_BYTES = 2 * 1024 ** 3
/** For a tool to clean up once its signal is aborted. */
const STOP_GRACE_MS = 1000
const DRAIN_MS = 500
const LOG_CHARS = 8000

export interface ChildRun extends Pick<Order, 'file' | 'packageDir' | 'call' | 'maxChars'> {
  limitMs: number
  maxBytes?: number
  secretVariables: readonly string[]
  signal: AbortSignal
  onOutput?(text: string): void
}

/** Where it is not `ok`, `text` says why. */
export interface ChildEnd extends Answer {
  isLate?: boolean
  /** The end of what it printed. */
  log: string
}

type Ending = Answer | { exit: string } | undefined

/** One order in a process of its own. Nothing of it runs any more when this settles. Rejects only when aborted. */
export async function runChild(run: ChildRun): Promise<ChildEnd> {
  const { file, packageDir, call, maxChars, limitMs, signal, maxBytes = MAX_MEMORY_BYTES } = run
  const mark = `LOOM_TOOL_${randomBytes(8).toString('hex')}`
  // The child is its own keeper: see watch.ts.
  const marks = { [mark]: '1', [KEEPER_MARK]: '1' }
  const env = { ...(await environmentFor(run.secretVariables)), ...marks, ELECTRON_RUN_AS_NODE: '1' }
  const { resolve } = createRequire(import.meta.url)
  const libraries = { sucrase: resolve('sucrase'), undici: resolve('undici') }
  signal.throwIfAborted()
  const child = spawn(process.execPath, ['--eval', PROGRAM], {
    // Windows looks for libraries in the working folder, so the child moves to the workspace only once it runs.
    cwd: packageDir,
    env,
    stdio: ['ignore', 'pipe', 'pipe', 'ipc'],
    detached: process.platform !== 'win32',
    windowsHide: true,
  })

  let log = ''
  for (const stream of [child.stdout, child.stderr]) {
    stream?.setEncoding('utf8').on('data', (text: string) => {
      log = newest(log + text, LOG_CHARS)
      run.onOutput?.(text)
    })
  }
  const closed = new Promise((resolve) => child.on('close', resolve))
  const ended = endingOf(child)
  tell(child, {
    file,
    packageDir,
    call,
    maxChars,
    ...libraries,
    watch: { loom: process.pid, mark, maxBytes },
  })
  // `ended` never rejects, and the abort is thrown below, once the process is gone.
  const ending = await within(
    limitMs,
    untilAborted(ended, signal).catch(() => undefined),
  )
  if (!ending && call) {
    tell(child, 'stop')
    await within(STOP_GRACE_MS, ended)
  }
  await endTree(child, mark)
  await within(DRAIN_MS, closed)
  child.stdout?.destroy()
  child.stderr?.destroy()

  if (!ending) {
    signal.throwIfAborted()
    return { ok: false, isLate: true, text: `It took more than ${limitMs / 1000} s, and was ended`, log }
  }
  if (!('exit' in ending)) return { ...ending, log }
  if (!/FATAL ERROR.*out of memory/.test(log)) return { ok: false, text: ending.exit, log }
  return { ok: false, text: `It ran out of memory, of which it may use ${sizeInWords(maxBytes)}`, log: '' }
}

/** As for a command, and without any variable that holds a key of Loom's under another name. */
async function environmentFor(secrets: readonly string[]): Promise<NodeJS.ProcessEnv> {
  const { NODE_OPTIONS: _, ...env } = commandEnvironment(await loginEnvironment(), secrets)
  return Object.fromEntries(Object.entries(env).filter(([, value = '']) => hideKeys(value) === value))
}

function tell(child: ChildProcess, message: Order | 'stop'): void {
  // The order then fails by the end of the process, which says more than a broken pipe.
  if (child.connected) child.send(message, (error) => error && child.kill('SIGKILL'))
}

function endingOf(child: ChildProcess): Promise<Ending> {
  return new Promise((resolve) => {
    child.on('message', (message) => {
      const answer = Answer.safeParse(message).data
      if (answer) resolve(answer)
    })
    child.on('error', (error) => resolve({ exit: `Its process did not start: ${error.message}` }))
    child.on('exit', (code, signal) => {
      const how = signal ? `was ended by ${signal}` : `exited with code ${code}`
      resolve({ exit: `Its process ${how} before it answered` })
    })
  })
}

async function endTree(child: ChildProcess, mark: string): Promise<void> {
  const { pid } = child
  if (pid === undefined) return
  if (process.platform === 'win32') {
    if (child.exitCode === null) await killTree(pid)
    return void child.kill()
  }
  try {
    const tree = ProcessTree.marked(mark)
    const members = await tree.members()
    // Most tools start nothing, and a gentle end would look through all processes again.
    if (members.some((member) => member.pid !== pid)) await tree.end(members)
  } finally {
    signalProcess(-pid, 'SIGKILL')
  }
}
