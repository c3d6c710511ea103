import { stat } from 'node:fs/promises'
import type { CommandEnding } from '@shared/jobs'
import { LoomError } from '../errors'
import { within } from '../time-limit'
import { unlessCode } from '../workspace/paths'
import type { Enclose, Enclosure, Launch } from './enclosure'
import { commandEnvironment, userEnvironment } from './environment'
import { Exchange } from './exchange'
import { gitSettings } from './git-settings'
import type { Cleanup, Job } from './job'
import { findShell } from './shell'
import { TerminalText } from './terminal-text'
import type { Typist } from './typist'
import { startUnixJob } from './unix-job'
import { startWindowsJob } from './windows-job'

const FIRST_CHECK_MS = 250
const CHECK_INTERVAL_MS = 1000

/** Each check lists the system's processes, and a background command may live for days. */
const BACKGROUND_CHECK_INTERVAL_MS = 3000

export interface Command {
  command: string
  cwd: string
  timeoutMs: number
  signal: AbortSignal
  secretVariables: readonly string[]
  /** Settings for every git that it starts. */
  git?: Record<string, string>
  /** Puts it in a sandbox. Where that fails, the command does not run. */
  enclose?: Enclose
  /** With one who is present at its start, it waits for an answer where it asks for input. */
  typist?: Typist
  /** Whether the typist's words come on standard input too, which is otherwise empty. */
  opensStdin?: boolean
}

interface Supervision extends Command {
  /** It lasts until all of its processes have ended, not only its shell. */
  background: boolean
  /** The terminal's own bytes, and as clean text the lines that they finish and those that may still change. */
  onData(chunk: string, finished: string, partial: string): void
  onNote: Launch['onNote']
}

export interface CommandEnd extends Cleanup {
  ended: CommandEnding
  exitCode: number | null
  durationMs: number
}

type Outcome = Pick<CommandEnd, 'ended' | 'exitCode'>

interface Checks {
  /** For input that it cannot get. */
  waitsForInput(): Promise<boolean>
  leftMs(): number
  exchange: Exchange | undefined
}

const STOPPED: Outcome = { ended: 'stopped', exitCode: null }

/** Runs one command to its end, and leaves none of its processes behind. */
export async function supervise(request: Supervision): Promise<CommandEnd> {
  let onAbort = (): void => undefined
  const stopped = new Promise<void>((resolve) => (onAbort = () => resolve()))
  request.signal.addEventListener('abort', onAbort)
  try {
    await requireFolder(request.cwd)
    // The first command may have to wait for the login shell.
    if (!request.signal.aborted) await Promise.race([findShell(), stopped])
    if (request.signal.aborted) return { ...STOPPED, durationMs: 0, leftovers: [], survivors: [] }
    return await launch(request, stopped)
  } finally {
    request.signal.removeEventListener('abort', onAbort)
  }
}

async function launch(request: Supervision, stopped: Promise<void>): Promise<CommandEnd> {
  const { command, cwd, background, onNote, secretVariables } = request
  const own = commandEnvironment((await userEnvironment()).env, secretVariables)
  const env = { ...own, ...gitSettings(own, request.git ?? {}) }
  const plain: Launch = { shell: await findShell(), command, cwd, env, background, onNote }
  const enclosure = await request.enclose?.(plain)
  try {
    return await run(request, { ...plain, ...enclosure }, stopped)
  } finally {
    await enclosure?.close()
  }
}

async function run(
  request: Supervision,
  start: Launch & Partial<Enclosure>,
  stopped: Promise<void>,
): Promise<CommandEnd> {
  const text = new TerminalText({ eager: true })
  const started = performance.now()
  let lastOutput = started
  let listening = true

  const { command, typist, onNote } = request
  const exchange = typist?.isPresent() ? new Exchange({ command, typist, onNote }) : undefined

  function pass(chunk: string): void {
    if (!listening || chunk === '') return
    const finished = text.write(chunk)
    request.onData(chunk, finished, text.partial)
    exchange?.printed(finished, text.partial)
    lastOutput = performance.now()
  }

  const job = await (process.platform === 'win32' ? startWindowsJob : startUnixJob)({
    ...start,
    input: !exchange ? 'none' : request.opensStdin ? 'stdin' : 'terminal',
    onData: (chunk) => pass(exchange?.secrets.filter(chunk) ?? chunk),
  })
  exchange?.begin(job)

  const waitsForInput = async (): Promise<boolean> =>
    (await job.waitsForInput(text.partial, performance.now() - lastOutput)) ||
    ((await exchange?.waitsInVain()) ?? false)
  const deadline = performance.now() + request.timeoutMs
  const leftMs = (): number =>
    deadline + (start.waitedMs?.() ?? 0) + (exchange?.waitedMs ?? 0) - performance.now()
  let outcome: Outcome
  let cleanup: Cleanup
  try {
    outcome = await watch(job, request, stopped, { waitsForInput, leftMs, exchange })
  } finally {
    exchange?.end()
    cleanup = await job.close().finally(() => {
      pass(exchange?.secrets.flush() ?? '')
      listening = false
    })
  }
  return { ...outcome, ...cleanup, durationMs: Math.round(performance.now() - started) }
}

async function watch(
  job: Job,
  { background, signal }: Supervision,
  stopped: Promise<void>,
  { waitsForInput, leftMs, exchange }: Checks,
): Promise<Outcome> {
  const interval = background ? BACKGROUND_CHECK_INTERVAL_MS : CHECK_INTERVAL_MS
  let exit: Outcome | undefined
  // Racing the two promises anew at each check would hold memory for as long as they are pending.
  let wake = (): void => undefined
  void stopped.then(() => wake())
  void job.exited.then((exitCode) => {
    exit = { ended: 'exited', exitCode }
    wake()
  })

  let pause = FIRST_CHECK_MS
  if (exchange)
    exchange.onAnswer = () => {
      pause = FIRST_CHECK_MS / 2
      wake()
    }

  for (; ; pause = Math.min(2 * pause, interval)) {
    const woken = new Promise<void>((resolve) => (wake = resolve))
    if (exit && !(background && (await job.hasProcesses()))) return exit
    if (signal.aborted) return STOPPED
    if (leftMs() <= 0) return { ended: 'timed_out', exitCode: null }
    if (pause > FIRST_CHECK_MS && (await waitsForInput())) return { ended: 'needs_input', exitCode: null }
    await within(Math.min(pause, Math.max(leftMs(), FIRST_CHECK_MS)), woken)
  }
}

async function requireFolder(cwd: string): Promise<void> {
  if ((await unlessCode(stat(cwd), ['ENOENT', 'ENOTDIR']))?.isDirectory()) return
  throw new LoomError(
    'tool_failed',
    `The workspace ${cwd} is gone, so the command did not run. Restore the folder, or open another.`,
  )
}
