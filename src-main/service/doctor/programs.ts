import { execFile } from 'node:child_process'
import { tmpdir } from 'node:os'
import { promisify } from 'node:util'
import type { Diagnosis } from '@shared/doctor'
import type { SandboxStatus } from '@shared/permissions'
import { ripgrepPath } from '../../ripgrep-path'
import { loginEnvironment, userEnvironment } from '../../shell/environment'
import { runCommand } from '../../shell/run-command'
import { findProgram, findShell } from '../../shell/shell'
import { brief, failed, ok, warning } from './diagnosis'

const LIMIT_MS = 10_000

export async function checkShell(signal: AbortSignal): Promise<Diagnosis> {
  const { name, path } = await findShell()
  const { output, exitCode } = await runCommand({
    command: 'echo ready',
    cwd: tmpdir(),
    outputFolder: tmpdir(),
    outputBytes: 10_000,
    timeoutMs: LIMIT_MS,
    secretVariables: [],
    signal,
    onOutput: () => undefined,
  })
  if (exitCode !== 0 || !output.includes('ready')) {
    const said = brief(output) || 'no output'
    return failed(`${path} did not run a plain command (${said}). Check the shell and its start-up files.`)
  }
  const { problem } = await userEnvironment()
  return problem === undefined
    ? ok(`${name} (${path}) runs commands in a terminal`)
    : warning(`Commands run, but without the PATH of your profile: ${problem}. Mend your shell's profile.`)
}

export function judgeSandbox({ state, required, detail }: SandboxStatus): Diagnosis {
  if (state === 'on') return ok(detail)
  return required
    ? failed(`${detail} Until then no command runs, as permissions.sandbox is "required".`)
    : warning(state === 'off' ? detail : `Commands run without a sandbox. ${detail}`)
}

export async function checkGit(): Promise<Diagnosis> {
  const advice = 'Install git to use the git tool. Undo works without it.'
  const git = await findProgram(process.platform === 'win32' ? 'git.exe' : 'git', await loginEnvironment())
  if (git === undefined) return warning(`There is no git on the PATH. ${advice}`)
  return versionOf(git).then(ok, (error) => warning(`${git} does not run (${brief(error)}). ${advice}`))
}

export function checkRipgrep(): Promise<Diagnosis> {
  return ripgrepPath()
    .then(versionOf)
    .then(ok, (error) =>
      failed(
        `Loom's own ripgrep does not run (${brief(error)}). Install Loom again, or in a checkout run "npm ci".`,
      ),
    )
}

async function versionOf(program: string): Promise<string> {
  const { stdout } = await promisify(execFile)(program, ['--version'], { timeout: LIMIT_MS })
  return stdout.trim().split(/\r?\n/)[0] ?? program
}
