import { stat } from 'node:fs/promises'
import type { ToolDetails } from '@shared/tool-details'
import { LoomError } from '../errors'
import { unlessCode } from '../workspace/paths'
import { commandEnvironment, userEnvironment } from './environment'
import { type Cleanup, type Job, within } from './job'
import { LiveOutput, type OutputListener } from './live-output'
import { OutputLog } from './output-log'
import { findShell } from './shell'
import { TerminalText } from './terminal-text'
import { startUnixJob } from './unix-job'
import { startWindowsJob } from './windows-job'

const FIRST_CHECK_MS = 250
const CHECK_INTERVAL_MS = 1000

export type Ending = Extract<ToolDetails, { type: 'command' }>['ended']

export interface CommandRequest {
  command: string
  cwd: string
  timeoutMs: number
  signal: AbortSignal
  secretVariables: readonly string[]
  /** Where the output is saved if it is longer than `outputBytes`. */
  outputFolder: string
  outputBytes: number
  onOutput: OutputListener
}

export interface CommandResult extends Cleanup {
  ended: Ending
  exitCode: number | null
  /** Clean text, within `outputBytes`. */
  output: string
  durationMs: number
}

type Outcome = Pick<CommandResult, 'ended' | 'exitCode'>

const STOPPED: Outcome = { ended: 'stopped', exitCode: null }

/** Runs one command to its end, and leaves none of its processes behind. */
export async function runCommand(request: CommandRequest): Promise<CommandResult> {
  let onAbort = (): void => undefined
  const stopped = new Promise<Outcome>((resolve) => (onAbort = () => resolve(STOPPED)))
  request.signal.addEventListener('abort', onAbort)
  try {
    await requireFolder(request.cwd)
    // The first command may have to wait for the login shell.
    if (!request.signal.aborted) await Promise.race([findShell(), stopped])
    if (request.signal.aborted) return { ...STOPPED, output: '', durationMs: 0, leftovers: [], survivors: [] }
    return await run(request, stopped)
  } finally {
    request.signal.removeEventListener('abort', onAbort)
  }
}

async function run(request: CommandRequest, stopped: Promise<Outcome>): Promise<CommandResult> {
  const text = new TerminalText({ eager: false })
  const liveText = new TerminalText({ eager: true })
  const log = new OutputLog(request.outputFolder)
  const live = new LiveOutput(request.onOutput)
  const started = performance.now()
  let lastOutput = started
  let listening = true

  const job = await (process.platform === 'win32' ? startWindowsJob : startUnixJob)({
    shell: await findShell(),
    command: request.command,
    cwd: request.cwd,
    env: commandEnvironment((await userEnvironment()).env, request.secretVariables),
    onData(chunk) {
      if (!listening) return
      log.append(text.write(chunk))
      live.push(liveText.write(chunk), liveText.partial)
      lastOutput = performance.now()
    },
  })

  const waitsForInput = (): Promise<boolean> =>
    job.waitsForInput(liveText.partial, performance.now() - lastOutput)
  let outcome: Outcome
  let cleanup: Cleanup
  try {
    outcome = await watch(job, stopped, request.timeoutMs, waitsForInput)
  } finally {
    cleanup = await job.close().finally(() => {
      listening = false
      live.end()
    })
  }
  log.append(text.partial)
  const durationMs = Math.round(performance.now() - started)
  return { ...outcome, ...cleanup, durationMs, output: await log.finish(request.outputBytes) }
}

async function watch(
  job: Job,
  stopped: Promise<Outcome>,
  timeoutMs: number,
  waitsForInput: () => Promise<boolean>,
): Promise<Outcome> {
  const deadline = performance.now() + timeoutMs
  const over = Promise.race([
    job.exited.then((exitCode): Outcome => ({ ended: 'exited', exitCode })),
    stopped,
  ])
  for (let pause = FIRST_CHECK_MS; ; pause = Math.min(2 * pause, CHECK_INTERVAL_MS)) {
    const outcome = await within(Math.max(Math.min(pause, deadline - performance.now()), 0), over)
    if (outcome) return outcome
    if (performance.now() >= deadline) return { ended: 'timed_out', exitCode: null }
    if (await waitsForInput()) return { ended: 'needs_input', exitCode: null }
  }
}

async function requireFolder(cwd: string): Promise<void> {
  if ((await unlessCode(stat(cwd), ['ENOENT', 'ENOTDIR']))?.isDirectory()) return
  throw new LoomError(
    'tool_failed',
    `The workspace ${cwd} is gone, so the command did not run. Restore the folder, or open another.`,
  )
}
