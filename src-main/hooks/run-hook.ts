import { type ChildProcess, spawn } from 'node:child_process'
import type { Hook } from '../config/schema'
import { messageOf } from '../errors'
import { commandEnvironment, loginEnvironment } from '../shell/environment'
import { signalProcess } from '../shell/process-tree'
import { findShell } from '../shell/shell'
import { startWatched } from '../shell/watchdog'
import { killTree } from '../shell/windows-job'
import { within } from '../time-limit'
import { cutLine } from '../workspace/lines'

const BLOCKING_CODE = 2
const MAX_OUTPUT = 10_000
/** What a hook leaves running may keep its output open for ever. */
const DRAIN_MS = 200

export interface HookRun {
  workspace: string
  secretVariables: readonly string[]
  signal: AbortSignal
}

export type HookEnd = { ended: 'passed' | 'blocked' | 'failed'; text: string }

/** Runs one hook with `input` as JSON on its standard input. Rejects only when aborted. */
export async function runHook(hook: Hook, input: object, run: HookRun): Promise<HookEnd> {
  const { workspace, secretVariables, signal } = run
  const shell = await findShell()
  const env = { ...commandEnvironment(await loginEnvironment(), secretVariables), LOOM_WORKSPACE: workspace }
  signal.throwIfAborted()
  const flags = shell.kind === 'powershell' ? ['-NoProfile', '-NonInteractive', '-Command'] : ['-c']
  const detached = process.platform !== 'win32'
  const { child, dismiss } = startWatched((marked) =>
    spawn(shell.path, [...flags, hook.command], {
      cwd: workspace,
      env: { ...env, ...marked },
      detached,
      windowsHide: true,
    }),
  )

  const output = { stdout: '', stderr: '' }
  for (const name of ['stdout', 'stderr'] as const) {
    child[name].setEncoding('utf8').on('data', (text: string) => {
      if (output[name].length <= MAX_OUTPUT) output[name] += text
    })
  }
  // A hook need not read its input.
  child.stdin.on('error', () => undefined).end(`${JSON.stringify(input)}\n`)
  const closed = new Promise((resolve) => child.on('close', resolve))
  const exited = new Promise<number | null | Error>((resolve) =>
    child.on('error', resolve).on('exit', resolve),
  )
  const end = (): void => endTree(child)
  signal.addEventListener('abort', end)
  const code = await within(hook.timeout * 1000, exited)
  signal.removeEventListener('abort', end)
  if (code === undefined) end()
  dismiss()
  await within(DRAIN_MS, closed)
  child.stdout.destroy()
  child.stderr.destroy()
  signal.throwIfAborted()

  const [stdout = '', stderr = ''] = [output.stdout, output.stderr].map((text) =>
    cutLine(text.trim(), MAX_OUTPUT),
  )
  if (code === 0) return { ended: 'passed', text: stdout }
  if (code === BLOCKING_CODE) return { ended: 'blocked', text: stderr || stdout || 'It gave no reason.' }
  return { ended: 'failed', text: `${describeFailure(code, hook)} ${cutLine(stderr, 1000)}`.trim() }
}

function describeFailure(code: number | null | Error | undefined, { timeout }: Hook): string {
  if (code === undefined)
    return `It timed out after ${timeout} s and was ended. A hook may set a longer timeout.`
  if (code instanceof Error) return `It could not start: ${messageOf(code)}.`
  return code === null ? 'It was killed.' : `It exited with code ${code}.`
}

function endTree(child: ChildProcess): void {
  const { pid } = child
  if (pid === undefined) return
  if (process.platform !== 'win32') return signalProcess(-pid, 'SIGKILL')
  void killTree(pid).then(() => child.kill())
}
