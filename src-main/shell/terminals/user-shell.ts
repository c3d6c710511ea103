import { userInfo } from 'node:os'
import { basename, isAbsolute } from 'node:path'
import { LAUNCH_ID } from '../../launch-report'
import { VERSION } from '../../version'
import { withoutLoom } from '../environment'
import { findPowerShell, firstProgram } from '../shell'

export interface UserShell {
  name: string
  path: string
  args: string[]
  env: NodeJS.ProcessEnv
}

/** The user's login shell. It reads their profile itself, which brings back any key that they set there. */
export async function userShell(
  inherited: NodeJS.ProcessEnv,
  secrets: readonly string[],
): Promise<UserShell> {
  const env: NodeJS.ProcessEnv = {
    ...withoutLoom(inherited, [...secrets, LAUNCH_ID]),
    TERM: 'xterm-256color',
    COLORTERM: 'truecolor',
    TERM_PROGRAM: 'Loom',
    TERM_PROGRAM_VERSION: VERSION,
  }
  if (process.platform === 'win32')
    return { name: 'PowerShell', path: (await findPowerShell(env)).path, args: ['-NoLogo'], env }

  // An app that the desktop starts may get no locale, and the shell would then garble all but ASCII.
  if (!env.LANG && !env.LC_ALL && !env.LC_CTYPE)
    env.LANG = process.platform === 'darwin' ? 'en_US.UTF-8' : 'C.UTF-8'
  const wanted = (inherited.SHELL && (await usable([inherited.SHELL]))) || undefined
  const path = wanted ?? (await usable([accountShell(), '/bin/bash'])) ?? '/bin/sh'
  return { name: basename(path), path, args: ['-l'], env }
}

function usable(paths: string[]): Promise<string | undefined> {
  return firstProgram(paths.filter((path) => isAbsolute(path) && !/\/(nologin|false)$/.test(path)))
}

function accountShell(): string {
  try {
    return userInfo().shell ?? ''
  } catch {
    // A container may run Loom as a user who has no account.
    return ''
  }
}
