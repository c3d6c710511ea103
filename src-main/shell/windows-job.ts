import { execFile } from 'node:child_process'
import type { IPty } from 'node-pty'
import { within } from '../time-limit'
import { type Job, type JobRequest, openTerminal } from './job'
import { looksLikePrompt } from './prompt-signs'
import { systemProgram } from './shell'

const PROMPT_QUIET_MS = 3000
const EXIT_LIMIT_MS = 3000

const IN_BASH = 'loom_command=$LOOM_COMMAND; unset LOOM_COMMAND; eval "$loom_command"'
/** The console ends with the shell, and would take a `server &` with it. */
const THEN_WAIT = '; loom_code=$?; wait; exit $loom_code'
const IN_POWERSHELL = [
  "$ProgressPreference = 'SilentlyContinue'",
  '$OutputEncoding = [Console]::OutputEncoding = [Text.UTF8Encoding]::new($false)',
  // By itself, PowerShell exits with 1 whatever the failed program's code was.
  "$loomCommand = $env:LOOM_COMMAND + [char]10 + 'if (-not $?) { exit $(if ($LASTEXITCODE) { $LASTEXITCODE } else { 1 }) }'",
  '$env:LOOM_COMMAND = $null',
  'Invoke-Expression $loomCommand',
].join('; ')

export async function startWindowsJob(request: JobRequest): Promise<Job> {
  const { shell, command, cwd, env, input, onData } = request
  // As a variable, the command passes through none of Windows' rules for quoting.
  const terminal = await openTerminal(shell.path, shellArguments(request), cwd, {
    ...env,
    LOOM_COMMAND: command,
  })
  terminal.onData(onData)
  let running = true
  const exited = new Promise<number>((resolve) => terminal.onExit(({ exitCode }) => resolve(exitCode)))
  void exited.then(() => (running = false))
  return {
    exited,
    // Windows cannot tell who reads the console, so this goes by the words.
    waitsForInput: async (lastLine, quietMs) =>
      input === 'none' && quietMs >= PROMPT_QUIET_MS && looksLikePrompt(lastLine),
    isRead: async () => undefined,
    modes: async () => undefined,
    write: (data) => terminal.write(data),
    hasProcesses: async () => false,
    async close() {
      if (running) await killTree(terminal.pid)
      const ended = (await within(EXIT_LIMIT_MS, exited)) !== undefined
      closeConsole(terminal)
      return { leftovers: [], survivors: ended ? [] : [shell.name] }
    },
  }
}

function shellArguments({ shell, background, input }: JobRequest): string[] {
  if (shell.kind === 'powershell')
    return [
      '-NoLogo',
      '-NoProfile',
      ...(input === 'none' ? ['-NonInteractive'] : []),
      '-Command',
      IN_POWERSHELL,
    ]
  return ['-c', IN_BASH + (input === 'stdin' ? '' : ' </dev/null') + (background ? THEN_WAIT : '')]
}

/** taskkill also fails where a process has just ended, so the caller judges by the shell's exit. */
export function killTree(pid: number): Promise<void> {
  return new Promise((resolve) => {
    execFile(systemProgram('taskkill.exe'), ['/pid', String(pid), '/t', '/f'], { windowsHide: true }, () =>
      resolve(),
    )
  })
}

/** Ends every program that is still attached to it. */
export function closeConsole(terminal: IPty): void {
  // node-pty 1.1 cannot list the programs of a shell that has exited. Five seconds later it would kill the
  // shell's id instead, which may be another program's by then.
  const agent: unknown = Reflect.get(terminal, '_agent')
  if (agent instanceof Object) Reflect.set(agent, '_getConsoleProcessList', async () => [])
  terminal.kill()
}
