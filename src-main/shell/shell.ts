import { access, constants } from 'node:fs/promises'
import { delimiter, isAbsolute, join } from 'node:path'
import { loginEnvironment } from './environment'

export interface Shell {
  kind: 'posix' | 'git-bash' | 'powershell'
  /** As the model is told. */
  name: string
  path: string
}

let found: Promise<Shell> | undefined

export function findShell(): Promise<Shell> {
  found ??= loginEnvironment().then(process.platform === 'win32' ? findOnWindows : findOnUnix)
  return found
}

export async function describeShell(): Promise<string> {
  // On Unix the name alone does not need the login shell, which may take seconds to start.
  if (process.platform !== 'win32' && (await firstProgram(['/bin/bash']))) return 'bash'
  return (await findShell()).name
}

async function findOnUnix(env: NodeJS.ProcessEnv): Promise<Shell> {
  const bash = await firstProgram([...onPath(env, 'bash'), '/bin/bash'])
  return bash ? { kind: 'posix', name: 'bash', path: bash } : { kind: 'posix', name: 'sh', path: '/bin/sh' }
}

async function findOnWindows(env: NodeJS.ProcessEnv): Promise<Shell> {
  // The bash.exe on the PATH is usually WSL's, which sees other paths and tools. Git's is found through Git.
  const gitFolders = [
    ...onPath(env, '..'),
    ...[
      env.ProgramFiles,
      env['ProgramFiles(x86)'],
      env.LOCALAPPDATA && join(env.LOCALAPPDATA, 'Programs'),
    ].flatMap((folder) => (folder ? [join(folder, 'Git')] : [])),
  ]
  for (const folder of gitFolders) {
    const bash =
      (await firstProgram([join(folder, 'cmd', 'git.exe')])) &&
      (await firstProgram([join(folder, 'bin', 'bash.exe')]))
    if (bash) return { kind: 'git-bash', name: 'Git Bash', path: bash }
  }
  return findPowerShell(env)
}

export async function findPowerShell(env: NodeJS.ProcessEnv): Promise<Shell> {
  const pwsh = await firstProgram(onPath(env, 'pwsh.exe'))
  if (pwsh) return { kind: 'powershell', name: 'PowerShell 7', path: pwsh }
  const path = systemProgram('WindowsPowerShell', 'v1.0', 'powershell.exe')
  return { kind: 'powershell', name: 'Windows PowerShell 5.1', path }
}

/** By its full path, because Windows looks for a bare name in the current folder first. */
export function systemProgram(...names: string[]): string {
  return join(process.env.SystemRoot ?? 'C:\\Windows', 'System32', ...names)
}

export function findProgram(name: string, env: NodeJS.ProcessEnv): Promise<string | undefined> {
  return firstProgram(onPath(env, name))
}

/** A relative entry would let a workspace supply the shell. */
function onPath(env: NodeJS.ProcessEnv, name: string): string[] {
  return (env.PATH ?? '')
    .split(delimiter)
    .filter((folder) => isAbsolute(folder))
    .map((folder) => join(folder, name))
}

export async function firstProgram(paths: string[]): Promise<string | undefined> {
  const checks = await Promise.allSettled(paths.map((path) => access(path, constants.X_OK)))
  return paths[checks.findIndex(({ status }) => status === 'fulfilled')]
}
